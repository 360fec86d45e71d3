package statblock

import (
	"fmt"
	"testing"
)

func TestRanksUnderNoLabel(t *testing.T) {
	for text, want := range map[string]string{
		"AC 5; F3/MU2; hp 12":                                "[F 3 MU 2]",
		"AC 5; MV 12; C/T 2/4; hp 12":                        "[C 2 T 4]",
		"AC 5; Hero (F4); chain mail; hp 20":                 "[F 4]",
		"AC 5; Veterans (F1s); hp 5":                         "[F 1]",
		"Sentries, hm F2 (3): AC 5; hp 9":                    "[hm f 2]",
		"Level 3/4 Cleric/Thief, AC 5; hp 12":                "[cleric 3 thief 4]",
		"AC: 5\nClass: Thief/Mage (5th, 4th)":                "[thief 5 mage 4]",
		"AC: 5\nClass: Thief/Mage\nLevel: 5/4":               "[thief 5 mage 4]",
		"AC: 5\nClass: Mage (of no school), 7th":             "[mage 7]",
		"Odo\n8th-Level Human Cleric\nLawful Neutral\nAC: 2": "[human cleric 8]",
		"Odo - Level 6 Cleric of the Deep Sea\nSTR 9\nAC: 2": "[cleric 6]",
		"AC 5, MV 9, 7th level fighter, hp 30":               "[fighter 7]",
		"Odo, 5th/4th level fighter/thief (AC 3; hp 33)":     "[fighter 5 thief 4]",
		"Odo, seventh-level fighter (AC 3; hp 33)":           "[fighter 7]",
		"Odo, 7th lvl. fighter (AC 3; hp 33)":                "[fighter 7]",
		"Odo: AC 4; D 6; hp 37; #AT 1; D 1-8":                "[D 6]",
		"Guard, F2 (area C7): AC 3; hp 9":                    "[F 2]",
		"AC 13; LV NM; hp 2":                                 "[NM]",
		"AC 9; NM; hp 2":                                     "[NM]",
		"AC 9; HD NM; hp 2":                                  "[NM]",
		"Eel (Ftr2): AC 5; HD 2; MV 3, swim 9":               "[]",
	} {
		b, err := Parse(text)
		if err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := fmt.Sprint(b.Ranks); got != want {
			t.Errorf("%s: the ranks are %s, want %s", text, got, want)
		}
	}
}
