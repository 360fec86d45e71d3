package statblock

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tohit-sim/tohit/internal/lang/notation"
)

type blockCase struct{ text, want, fault string }

func blockCases(t testing.TB) []blockCase {
	t.Helper()
	data, err := os.ReadFile("testdata/blocks.txt")
	if err != nil {
		t.Fatal(err)
	}
	var cases []blockCase
	for paragraph := range strings.SplitSeq(strings.TrimSpace(string(data)), "\n\n") {
		if strings.HasPrefix(paragraph, "# ") {
			continue
		}
		var c blockCase
		c.text, c.want, _ = strings.Cut(paragraph, "\n=> ")
		c.text, c.fault, _ = strings.Cut(c.text, "\n!! ")
		cases = append(cases, c)
	}
	return cases
}

func summary(text string) string {
	b, err := Parse(text)
	if err != nil {
		return "error: " + err.Error()
	}
	s := b.Under(false).String()
	for _, special := range b.Specials {
		s += strings.TrimSuffix(fmt.Sprint(" + ", special.Text, " ", special.Blows), " []")
	}
	for _, text := range b.LeftOut {
		s += " - " + text
	}
	return s
}

func TestBlocks(t *testing.T) {
	for _, c := range blockCases(t) {
		got := summary(c.text)
		if c.fault == "" && got != c.want || c.fault != "" && (!strings.HasPrefix(got, "error") || !strings.Contains(got, c.fault)) {
			t.Errorf("%s\n got %s\nwant %s%s", c.text, got, c.want, c.fault)
		}
	}
}

// figures is the part of a reading that decides a duel.
func figures(text string) string {
	b, err := Parse(text)
	if err != nil {
		return "error: " + err.Error()
	}
	return b.Under(false).String()
}

func TestLayoutChangesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range blockCases(t) {
		if c.fault != "" {
			continue
		}
		variants := []string{
			strings.ToUpper(c.text), strings.ToLower(c.text), strings.ReplaceAll(c.text, " ", "  "), strings.ReplaceAll(c.text, " ", "\u00a0"),
			strings.ReplaceAll(c.text, "\n", "\r\n"), strings.NewReplacer(", ", ",", "; ", ";", ": ", ":").Replace(c.text),
			strings.NewReplacer(",", " ,", "(", "( ", "/", " / ", "+", " + ").Replace(c.text),
		}
		for i := range c.text {
			if c.text[i] == ' ' {
				variants = append(variants, c.text[:i]+"\n"+c.text[i+1:])
			}
		}
		for range 5 {
			variants = append(variants, strings.Map(func(r rune) rune {
				if r == ' ' && random.IntN(3) == 0 {
					return '\n'
				}
				return r
			}, c.text))
		}
		want := figures(c.text)
		for _, variant := range variants {
			if got := figures(variant); got != want {
				t.Errorf("%q\n got %s\nwant %s", variant, got, want)
			}
		}
	}
}

func TestOrderOfFieldsChangesNothing(t *testing.T) {
	const want = "AC 4, HD 3+1, hp 15, THAC0 16, damage 1d4/1d4/2d4, morale 9, size L, saves as F 3"
	fields := []string{
		"AC 4 [15]", "HD 3+1", "hp 15", "#AT 2 claws, 1 bite", "D 1-4/1-4/2-8", "THAC0 16", "ML 9", "SZ L", "Save F3", "MV 120' (40')",
		"AL C", "XP 75", "SA poison", "NA 1d6",
	}
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 300 {
		random.Shuffle(len(fields), func(a, b int) { fields[a], fields[b] = fields[b], fields[a] })
		if text := strings.Join(fields, []string{", ", "; ", "\n"}[i%3]); figures(text) != want {
			t.Fatalf("%q\n got %s\nwant %s", text, figures(text), want)
		}
	}
}

// A word that the grammar has never heard of, put anywhere in a field that decides a fight, must come out again.
func TestNoWordIsLost(t *testing.T) {
	const word = "zyx"
	holds := func(e entry) bool {
		return (e.field > Name && e.field < Save || e.field.isBlows()) && e.value.mentions(word)
	}
	tried := 0
	for _, c := range blockCases(t) {
		for _, at := range regexp.MustCompile(`[ ),;]|$`).FindAllStringIndex(c.text, -1) {
			changed := c.text[:at[0]] + " " + word + " " + c.text[at[0]:]
			b, err := Parse(changed)
			if _, fields := part(scan(changed)); err != nil || !slices.ContainsFunc(fields, holds) {
				continue
			}
			said := fmt.Sprint(b.Armor, b.Ranks, b.AttacksAs, b.Specials, b.LeftOut, b.Remarks, b.Notes, blowNames(b))
			// A long text is quoted in part, and one note stands for all of another monster's column.
			if tried++; !strings.Contains(strings.ToLower(said), word) && !strings.Contains(said, "...") && !strings.Contains(said, "side by side") {
				t.Errorf("%q is read as %v, with no word of %q", changed, b, word)
			}
		}
	}
	if tried == 0 {
		t.Error("no field was found to hold the word")
	}
}

func blowNames(b *Block) (names []string) {
	for _, blow := range b.Routine {
		names = append(names, blow.Name, blow.Words)
	}
	return names
}

func TestUncountedPartsGetANote(t *testing.T) {
	for attacks, want := range map[string]bool{
		"double claw (1d6)": true, "claws (1d4), bite (1d8)": true, "claws (1d6)": false, "2 claws (1d4), bite (1d8)": false,
		"claws (1d4/1d4), bite (1d8)": false, "double axe (1d10)": false,
	} {
		b, err := Parse("AC 5, HD 2, Att " + attacks)
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Contains(fmt.Sprint(b.Notes), "does not say how many"); got != want {
			t.Errorf("%q has the notes %q", attacks, b.Notes)
		}
	}
}

func TestMarkupChangesNothing(t *testing.T) {
	const want = "AC 6, HD 3, THAC0 17, damage 1d4/1d4"
	for _, text := range []string{
		"[b]AC[/b]&nbsp;6, HD 3, Att 2 &times; horn (1--4), THACØ 17",
		`<p class="stats"><b>AC</b> 6<br/>HD 3<br>THAC0 17<br>D 1d4\1d4</p>`,
		"Ar-\nmor Class: 6; Hit Dice: 3; THAC0: 17; At-\ntacks: 2; Dam-\nage: <1-4>",
		"AC 6, HD 3, Att 1 horn\n\n(1d4),\n\n1 hoof (1d4), THAC0 17",
		"AC: 6\nHD: 3\nTHAC0: 17\nAttacks:\n- 1 horn (1d4)\n- 1 hoof (1d4)",
		"AC: 6\n\nHD: 3\n\nTHAC0: 17\n\nAttacks: Horn (1d4)\n\nHoof (1d4)",
		"AC: 6\n\nHD: 3\n\nTHAC0: 17\n\nAttacks: Horn (1d4)\n\n1x Hoof (1d4)",
		"[Armor Class](https://example.org/ac) 6, [[HD]] 3, [THAC0](#thac0) 17, [[Attack|Att]] 2 [horns](horn.md) (1d4)",
		"{{Monster\n|ac = 6\n|hitdice = 3\n|thac0 = 17\n|attacks = 2 horns (1d4)\n}}",
		"* '''Armor Class:''' 6\n* '''Hit Dice:''' 3\n* '''THAC0:''' 17\n* '''Attacks:''' 2 horns (1d4)",
		"Ram - 3 HD • AC 6 • THAC0 17 • Att 2 horns (1d4)",
		"Armor Class6\nHit Dice3\nTHAC0 17\nAttacksHorns (1d4/1d4)",
		"| Armor class | 6 |\n|---|---|\n| Magic resistance | Nil |\n| Intelligence | Low |\n| Hit dice | 3 |\n| THAC0 | 17 |\n| Damage | 1d4/1d4 |",
	} {
		if got := summary(text); got != want {
			t.Errorf("%q\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestPowerAfterAttacksIsNoBlow(t *testing.T) {
	for _, power := range []string{"Tail Sweep (2d6): once a day.", "Sting (2d6). Only when cornered."} {
		if got, want := figures("AC 6, HD 3, Attacks: Horn (1d4)\n\n"+power), "AC 6, HD 3, damage 1d4"; got != want {
			t.Errorf("with %q, got %s, want %s", power, got, want)
		}
	}
}

func TestOthersFiguresAreNotTaken(t *testing.T) {
	const block = "Armor Class: 5\nHit Dice: 3\nDamage: 1d6\n"
	for _, text := range []string{
		"Gax\nThey are led by a chief (hp 30).\n" + block,
		"Gax\nShamans have THAC0 14.\nIts belly is soft (AC 9).\n" + block,
		"Armor Class: 5\nUnderside: AC 7\nHit Dice: 3\nDamage: 1d6",
		block + "Chief\nhp 30",
		block + "Leader - hp 30, THAC0 14",
		block + "Tentacles:\n- hp 6 each",
		block + "\nElder Gax\nHit Dice: 6\nHit Points: 40\nTHAC0: 13",
	} {
		if got, want := summary(text), "AC 5, HD 3, damage 1d6 "; !strings.HasPrefix(got, want) { // What follows is left out.
			t.Errorf("%q\n got %s\nwant %s...", text, got, want)
		}
	}
}

func TestStrayDice(t *testing.T) {
	for text, want := range map[string]string{
		"AC 4; HD 2; Special: surprises on a 1-4":                                         "",
		"AC 4; HD 2; Special: spits for 1-4":                                              "spits for 1-4",
		"AC 4; HD 2; Description: It bites for 1d8 damage":                                "1d8 damage",
		"Eel, 2 HD: AC 4; hp 9; Spells: " + strings.Repeat("light, ", 10) + "sword (1d6)": "1d6",
	} {
		if b, err := Parse(text); err != nil {
			t.Error(err)
		} else if b.StrayDice != want {
			t.Errorf("in %q, the stray dice are %q, want %q", text, b.StrayDice, want)
		}
	}
}

func TestOverlongDamageIsRefused(t *testing.T) {
	if got := figures("AC 5, HD 2, D " + strings.Repeat("1d6 or ", 200) + "1d4"); !strings.Contains(got, "limit of 1000 characters") {
		t.Errorf("got %s", got)
	}
}

func TestHeading(t *testing.T) {
	for text, want := range map[string]string{
		"Orcs (12): AC 6; HD 1; NA 2d4":                 "Orcs|12|2d4|[]",
		"3. Bandits (2-8) - AC 6, HD 1":                 "Bandits|2d4||[]",
		"6 Reavers. AL LE; AC 6; HD 1":                  "Reavers|6||[]",
		"Guard (Ftr2): HP 11; AC 5":                     "Guard (Ftr2)|||[FTR 2]",
		"Odo\nS: 15 I: 12 W: 17\nAC: 2 Level: 8 Cleric": "Odo|||[cleric 8]",
		"Odo - 4th level Cleric, AC 2, hp 20":           "Odo - 4th level Cleric|||[cleric 4]",
		"Odo the Grim\n4th Level Cleric\nAC 2, hp 20":   "Odo the Grim|||[cleric 4]",
		"AC 5; MV 12; F3; hp 17; S 16, W 9, D 14, C 9":  "|||[F 3]",
	} {
		b, err := Parse(text)
		if err != nil {
			t.Errorf("%q: %v", text, err)
		} else if got := fmt.Sprintf("%s|%s|%s|%v", b.Name, b.Number, b.Appearing, b.Ranks); got != want || b.Routine != nil {
			t.Errorf("%q gives %s and %v, want %s", text, got, b.Routine, want)
		}
	}
}

func TestCut(t *testing.T) {
	const text = `Beasts of the Fen

Mire Rat: AC 7, HD 1, D 1-3
Mire Dog: AC 6, HD 2, #AT 1,
D 1-6

## Reed Man

Tall folk who stand very still. Their chief has AC 2.

Armor Class: 5
Hit Dice: 3

Damage: 1d8

They are fond of eels.

EEL, GIANT
A long, gray thing
with teeth.
AC 12, HP 9, ATK 1 bite +2 (1d6), LV 2
Slippery. Hard to hold.

Heron
Frequency: Rare
Armor Class: 8
Hit Dice: 1
`
	want := []string{
		"3 Mire Rat: AC 7, HD 1, damage 1d3", "4 Mire Dog: AC 6, HD 2, damage 1d6", "7 Reed Man: AC 5, HD 3, damage 1d8",
		"18 EEL, GIANT: AAC 12, HD 2, hp 9, attack bonus +2, damage 1d6", "24 Heron: AC 8, HD 1",
	}
	var got []string
	for _, e := range Cut(text) {
		got = append(got, fmt.Sprintf("%d %s: %s", e.Line, e.Name, figures(e.Text)))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range blockCases(f) {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		Cut(text)
		if _, err := ParseRow([]Cell{{"AC", text}, {"Attacks", text}}); err != nil && err.Error() == "" {
			t.Errorf("%q gives an empty error", text)
		}
		b, err := Parse(text)
		if err != nil {
			return
		}
		if len(b.Routine) > notation.MaxBlows {
			t.Errorf("%q has %d blows", text, len(b.Routine))
		}
		for _, blow := range b.Routine {
			if (blow.Kind == Rolled) != (blow.Damage.Dice != "") {
				t.Errorf("%q has a blow of kind %d with the dice %q", text, blow.Kind, blow.Damage.Dice)
			}
		}
	})
}
