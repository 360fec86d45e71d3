package statblock

import (
	"fmt"
	"strings"
	"testing"
)

func TestTablesAreUndone(t *testing.T) {
	const want = "AC 6, HD 3+1, damage 1d4/1d4/1d8, morale 9"
	for name, text := range map[string]string{
		"a row in Markdown":     "Heron\n| AC | HD | Attacks | Damage | Lair | ML |\n|---|:-:|---|---|---|---|\n| 6 | 3+1 | 3 | 1d4/1d4/1d8 | - | 9 |",
		"a row with tabs":       "\tArmor Class\tHit Dice\thp\tDamage\tMorale\nHeron\t6\t3+1\t\t1d4/1d4/1d8\t9",
		"a row with spaces":     "Heron\nAC HD #AT Dmg ML\n6 3+1 3 1-4/1-4/1-8 9",
		"a row with wide gaps":  "Name    Armor Class  Hit Dice  Attacks                     ML\nHeron   6            3+1       2 claws (1d4), bite (1d8)   9",
		"labels first":          "Heron\nArmor Class:\nHit Dice:\nNo. of Attacks:\nDamage:\nNest:\nMorale:\n\n6\n3+1\n2 claws, 1 bite\n1d4 claw, 1d8 bite\n-\n9\n\nIt wades.",
		"labels first, spaced":  "Heron\n\nAC\n\nHD\n\nDamage\n\nML\n\n6\n\n3+1\n\n1d4/1d4/1d8\n\n9\n",
		"a label to a line":     "Heron\nArmor Class\n6\nHit Dice\n3+1\nAttacks\nFeet (1d4/1d4) and beak (1d8)\nSpecial\nBreath\nMorale\n9",
		"columns that wrap":     "\tHeron\tEgret\nAC:\t6\t7\nHD:\t3+1\t1\n#AT:\t3\t1\nDamage:\t1-4x2/\t1-3 or\n\t1-8\t1-2\nMorale:\t9\t5",
		"columns in Markdown":   "| | Heron | Egret |\n|---|---|---|\n| **AC** | 6 | 7 |\n<!-- page 3 -->\n| HD | 3+1 | 1 |\n| #AT | 3 | 1 |\n| Damage | 1d4/1d4/1d8 | 1d2 |\n| ML | 9 | 5 |",
		"two fields to a line":  "Heron\nAC:\t6\tMorale:\t9\nHD:\t3+1\tMove:\t90'\nAttacks:\t3\tDamage:\t1d4/1d4/1d8",
		"tabs that pad":         "Armor Class:\t6\t3\nHit Dice:\t3+1\t4\nAttacks:\t3\t1\nDamage:\t\t1d4/1d4/1d8\t2d6\nMorale:\t\t9\t10",
		"a row that goes on":    "| AC | HD | Att | Dmg | ML |\n|---|---|---|---|---|\n| 6 | 3+1 | 2 claws | 1d4 | 9 |\n| | | 1 bite | 1d8 | |",
		"damage wraps":          "Heron\nAC: 6 Morale: 9\nHD: 3+1 Move: 90'\nAttacks: 2 claws/1 bite Treasure Type: C\nDamage: 1-4/1-4/ Alignment: Neutral\n1-8",
		"attacks wrap":          "Heron\nAC: 6 Morale: 9\nHD: 3+1 Move: 90'\nAttacks: 2 claws Treasure Type: C\n+ 1 bite\nDamage: 1-4/1-4/1-8 Alignment: Neutral",
		"the right field wraps": "Heron\nAC: 6 Morale: 9\nHD: 3+1 Move: 90'\nAttacks: 3 Alignment: Lawful\nor Neutral\nDamage: 1-4/1-4/1-8 Treasure: C\n1d6 gems",
	} {
		for _, text := range []string{text, strings.ReplaceAll(text, "\n", "\r\n")} {
			if got := figures(text); got != want {
				t.Errorf("%s: %q\n got %s\nwant %s", name, text, got, want)
			}
		}
	}
}

func TestTablesInDoubtAreReported(t *testing.T) {
	for text, want := range map[string]string{
		"AC:\nHD:\nAttacks:\nDamage:\n\n6\n3\n2 claws,\n1 bite\n1d4/1d4/1d8":         "cannot be matched",
		"AC:\nHD:\nAttacks:\nDamage:\n\n6\n3\n1d8":                                   "cannot be matched",
		"AC:\nHD:\nMove:\nAttacks:\nDamage:\n6\n3\n120'\n(40')\n2":                   "cannot be matched",
		"AC HD Att Dmg\n6 [13] 2 1d8":                                                "is not an armor class",
		"AC HD Dmg\n6 2 1d8\nSpecial: paralyzing touch":                              "[] [paralyzing touch]",
		"| AC | HD | Dmg |\n| 6 | 3 | 1d8 |\n| 7 | 1 | 1d4 |":                        "a row for each of several monsters",
		"AC:\t6\t7\nHD:\t3\t1\n#AT:\t1\t1\nD:\t1d8\t1d4":                             "side by side",
		"AC 6, HD 3, #AT 2 claws/1 bite, D 1-4/1-8/":                                 `ends in "/"`,
		"AC 16, HP 60, ATK 2 arm +8 (1d8) and 1\n\npage 47\n\nbeak +8 (2d10), LV 13": `ends in "1"`,
		"AC\n6\nHD\n3\nAttacks\nBite\nSpecial\nStony gaze":                           "[stony gaze]",
		"AC: 6\nHD: 3\nDamage: 1-6 Alignment: Neutral\n+ poison":                     "poison",
	} {
		got := ""
		if b, err := Parse(text); err != nil {
			got = err.Error()
		} else {
			got = fmt.Sprint(b.Notes, b.Specials)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestPowersOfAnotherColumnAreNotTaken(t *testing.T) {
	const text = "| AC | 6 | 7 |\n| HD | 3 | 1 |\n| #AT | 1 | 1 |\n| Damage | 1d8 | 1d2 |\n| Special Attacks | Hug | Poison |"
	if got, want := summary(text), "AC 6, HD 3, damage 1d8 + hug"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLineOfHitPointsForEach(t *testing.T) {
	if got, want := figures("3 Goats: AC 7, HD 2, D 1d6\nHP 7 ☐☐☐☐☐ ☐☐\nHP 7 ☐☐☐☐☐ ☐☐\nHP 3 ☐☐☐"), "AC 7, HD 2, hp 7/7/3, damage 1d6"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestBestiaryOfTables(t *testing.T) {
	const text = "Heron\nArmor Class:\nHit Dice:\nDamage:\nSave As:\n\n6\n3\n1d8\nFighter: 3\n\nEgret\nArmor Class:\nHit Dice:\nDamage:\nSave As:\n\n7\n1\n1d4\nNormal Man\n"
	var got []string
	for _, e := range Cut(text) {
		got = append(got, e.Name+": "+figures(e.Text))
	}
	if want := "[Heron: AC 6, HD 3, damage 1d8, saves as fighter 3 Egret: AC 7, HD 1, damage 1d4, saves as normal man]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}
