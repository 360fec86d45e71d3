package statblock

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// These tests make up a routine or a whole block, write it down in one of the many ways that writers have, and expect to read it back.

// A madeAttack is so many like blows.
type madeAttack struct {
	count         int
	one, several  string
	dice, written string
	poisoned      bool
}

type writer struct{ *rand.Rand }

func (w writer) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

// routine returns one to three attacks with unlike names and dice, of which one may be poisoned.
func (w writer) routine() (attacks []madeAttack) {
	names := [][2]string{{"claw", "claws"}, {"bite", "bites"}, {"tail", "tails"}, {"spear", "spears"}, {"barbed tongue", "barbed tongues"}, {"frond", "fronds"}}
	dice := [][]string{{"1d4", "d4", "1-4"}, {"1d6+1", "2-7", "d6+1", "1d6 + 1"}, {"2d6", "2-12"}, {"1d8", "1-8", "1D8"}}
	nameOrder, diceOrder, n := w.Perm(len(names)), w.Perm(len(dice)), 1+w.IntN(3)
	poisoned := w.IntN(2 * n)
	for i := range n {
		name, forms := names[nameOrder[i]], dice[diceOrder[i]]
		attacks = append(attacks, madeAttack{1 + w.IntN(2), name[0], name[1], forms[0], w.pick(forms...), i == poisoned})
	}
	return attacks
}

// counted writes an attack's name with its number, in one of several styles.
func (a madeAttack) counted(style int) string {
	if a.count == 1 {
		return fmt.Sprintf([]string{"1 %s", "%s", "1 x %s", "1x %s", "%s", "one %s", "a %s"}[style], a.one)
	}
	return fmt.Sprintf([]string{"2 %[2]s", "2 %[2]s", "2 x %[1]s", "2x %[1]s", "%[1]s x2", "two %[2]s", "two %[2]s"}[style], a.one, a.several)
}

// Two of those styles give a single blow no number.
const uncountedStyle, suffixStyle, countStyles = 1, 4, 7

// ownDice writes attacks that each have their dice, with or without a bonus of 4.
func (w writer) ownDice(attacks []madeAttack, bonus bool) string {
	forms := []string{"%s (%s)", "%s [%s]", "%s %s", "%s for %s", "%s @ %s", "%s: %s"}
	if bonus {
		forms = []string{"%s +4 (%s)", "%s (+4, %s)", "%s (+4 to hit, %s)", "%s (near) +4 (%s)", "%s +4, %s", "%s, +4 to hit, %s", "%s at +4 for %s"}
	}
	form, style := w.pick(forms...), w.IntN(countStyles)
	riders := []string{" + poison", "+poison", " plus poison", " + poison (save or die)"}
	bracketed := strings.ContainsAny(form[len(form)-1:], ")]")
	if bracketed {
		riders = append(riders, ", poison", "; poison", " and poison", " & poison", " + poison, save or die")
	}
	var items []string
	for _, a := range attacks {
		harm := a.written
		if a.count > 1 {
			harm += w.pick("", "", " each", " damage each")
		} else {
			harm += w.pick("", "", "", " damage", " dmg", " hp", " points")
		}
		if a.poisoned {
			harm += w.pick(riders...)
		}
		if bracketed && !a.poisoned {
			harm += w.pick("", "", "", ", double on a charge", "; hug for 2d8 if both hit", " + 1d4/round", ", 10' reach", " + grab", "; 2d10 vs. large foes")
		}
		items = append(items, fmt.Sprintf(form, a.counted(style), harm))
	}
	other := w.pick("", "", ", hug for 2d8 if both hit", " + special", "; breath (3d6, 3/day)", " or by weapon", " or spell", " or breath", ", or 1 gaze", " or "+fmt.Sprintf(form, "1 bow", "1d10"), "; or "+fmt.Sprintf(form, "2 rocks", "1d10"))
	joints := []string{", ", " and ", "; ", " & ", ", and ", "/"}
	if bracketed || style != uncountedStyle && style != suffixStyle && !strings.Contains(form, ",") { // Otherwise a plus may bring an effect.
		joints = append(joints, " + ", " plus ")
	}
	return w.pick("Att ", "Attacks: ", "ATK ") + strings.Join(items, w.pick(joints...)) + other
}

// twoFields writes the attacks and their damage apart.
func (w writer) twoFields(attacks []madeAttack) string {
	var names, perBlow, perKind []string
	twice := w.pick(" (x2)", " x2", " each")
	style, kindForm := w.IntN(countStyles), w.pick("%[1]s", "%[1]s %[2]s", "%[2]s %[1]s", "%[1]s (%[2]s)", "%[1]s per %[2]s", "%[1]s%[3]s")
	for _, a := range attacks {
		names = append(names, a.counted(style))
		rider := ""
		if a.poisoned {
			rider = w.pick(" + poison", " plus poison", "+poison")
		}
		perBlow = append(perBlow, slices.Repeat([]string{a.written + rider}, a.count)...)
		times := ""
		if a.count > 1 {
			times = twice
		}
		perKind = append(perKind, fmt.Sprintf(kindForm, a.written, a.one, times)+rider)
	}
	joints := []string{", ", "/", " and ", " & "}
	if style != uncountedStyle && style != suffixStyle {
		joints = append(joints, " + ", " plus ")
	}
	list := strings.Join(names, w.pick(joints...))
	listed, harms := w.pick(list, fmt.Sprintf("%d (%s)", len(perBlow), strings.Join(names, ", "))), perKind
	if w.IntN(2) == 0 {
		listed, harms = w.pick(listed, fmt.Sprint(len(perBlow))), perBlow
	}
	other := [][2]string{{}, {}, {" or 1 bow", " or 1d10"}, {" or breath", " or special"}, {" or 1 weapon", " or by weapon"},
		{" + hug", " + 2d8 hug"}, {" or 2 rocks", " or 1d10 each"}, {" + gaze", ""}, {"", ", rake 1d10 if both hit"}, {" (see below)", ""}, {"", " (see below)"}}[w.IntN(11)]
	return w.pick("#AT ", "Attacks: ") + listed + other[0] + w.pick("; D ", ", Dmg ", "\nDamage: ") + strings.Join(harms, w.pick("/", ", ", " / ")) + other[1]
}

// blowsOf returns the dice of each blow, with a mark on those that are poisoned.
func blowsOf(attacks []madeAttack) (blows []string) {
	for _, a := range attacks {
		blow := a.dice
		if a.poisoned {
			blow += "!"
		}
		blows = append(blows, slices.Repeat([]string{blow}, a.count)...)
	}
	return blows
}

func blowsRead(b *Block) (blows []string) {
	for i, blow := range b.Routine {
		text := blow.String()
		if slices.ContainsFunc(b.Specials, func(s Special) bool { return strings.Contains(s.Text, "poison") && slices.Contains(s.Blows, i+1) }) {
			text += "!"
		}
		blows = append(blows, text)
	}
	return blows
}

func TestRoutinesAreReadBack(t *testing.T) {
	w := writer{rand.New(rand.NewPCG(5, 6))}
	for i := range 3000 {
		attacks, bonus := w.routine(), i%3 == 1
		field := w.ownDice(attacks, bonus)
		if i%3 == 2 {
			field = w.twoFields(attacks)
		}
		b, err := Parse("AC 14, HD 4, " + field + "; ML 8")
		if err != nil {
			t.Errorf("%q: %v", field, err)
		} else if got, want := blowsRead(b), blowsOf(attacks); !slices.Equal(got, want) || bonus != (b.AttackBonus != nil && *b.AttackBonus == 4) {
			t.Errorf("%q is read as %v, not %v", field, got, want)
		}
	}
}

// block writes the fields of a monster of AC 6, HD 3+1, 15 hp, THAC0 16 and morale 8 in any order, among others that change nothing.
func (w writer) block(attacks string) string {
	colon := w.pick(" ", ": ")
	field := func(labels, values string) string {
		return w.pick(strings.Split(labels, "|")...) + colon + w.pick(strings.Split(values, "|")...)
	}
	fields := []string{
		attacks,
		field("AC|Armor Class|A.C.", "6|6 [13]|6[13]|6 (leather and shield)|6 (4 with shield)|6 (8 from behind)|6/4|6 or 4|6 (hide, Dex +1)"),
		field("THAC0|THACO|To hit AC 0", "16|16 [+3]|16 (15 with bow)|16 (+3)"),
		field("ML|Morale", "8|8 (10 with leader)|8 (12 if cornered)"),
	}
	if dice := field("HD|Hit Dice|H.D.", "3+1|3+1*|3 + 1|3+1**"); w.IntN(2) == 0 {
		fields = append(fields, dice+w.pick(" (15 hp)", " (15hp)", " (hp 15)", " (15 hit points)", " [15 hp]"))
	} else {
		fields = append(fields, dice, field("hp|HP|Hit Points|H.P.", "15|15 each|15 (leader 20)"))
	}
	for _, other := range [][2]string{
		{"MV|Move|Movement", `120' (40')|12|9"/18"|40' Swim 30'|12, Fl 24 (C)|6 (fly 18)|90 ft|near (climb)|Nil`},
		{"Save|SV|Save As", "F3|14|D12 W13 P14 B15 S16 (3)|Fighter 3|13 (+2 vs. poison)"},
		{"AL|Alignment", "C|N|Chaotic|Neutral (evil)|Any"},
		{"XP|XP Value|CL/XP", "75|1,200|85 + 4/hp|4/120|75 each"},
		{"TT|Treasure|Treasure Type", "C|D|None|C, D|2d6 sp each|Q (x5), X"},
		{"NA|No. Appearing|No. Enc.", "1d6 (2d6)|2-12|1"},
		{"SA|Special|Special Attacks", "None|surprises on 1-3|+2 to hit from behind|breath 3d6|casts spells as a 5th level cleric|charge for double damage"},
		{"SD|Special Defenses", "Nil|immune to sleep and charm|half damage from arrows|+1 or better weapon to hit|regenerates 1 hp per round"},
		{"Int|Intelligence", "Low|Semi- (2-4)|Average (8-10)|7"},
	} {
		if w.IntN(2) == 0 {
			fields = append(fields, field(other[0], other[1]))
		}
	}
	w.Shuffle(len(fields), func(i, j int) { fields[i], fields[j] = fields[j], fields[i] })
	body := strings.Join(fields, w.pick(", ", "; ", "\n", "\n\n", " | ", "\n- "))
	name := w.pick("Reed Man", "Reed Men (4)", "4 reed men", "Man, Reed", "Damage Hound", "12. The Long Hall. Two reed men wait here")
	after := w.pick("", "", ".", "\n\nThey attack at night, and do 2d6 damage to boats.", "\nAmbush: They hide in 3' of water.", "\n\nTheir chief has 24 hp.")
	return fmt.Sprintf(w.pick("%s: %s", "%s\n%s", "%s (%s)", "**%s**\n\n%s", "%s - %s"), name, body) + after
}

func TestBlocksAreReadBack(t *testing.T) {
	w := writer{rand.New(rand.NewPCG(7, 8))}
	for i := range 2000 {
		attacks := w.routine()
		field := w.ownDice(attacks, false)
		if i%2 == 0 {
			field = w.twoFields(attacks)
		}
		text := w.block(field)
		b, err := Parse(text)
		if err != nil {
			t.Errorf("%q: %v", text, err)
			continue
		}
		got, want := b.String(), "AC 6, HD 3+1, hp 15, THAC0 16, damage "
		if blows := blowsRead(b); !strings.HasPrefix(got, want) || !strings.Contains(got, ", morale 8") || !slices.Equal(blows, blowsOf(attacks)) {
			t.Errorf("%q is read as %s, with %v for %v", text, got, blows, blowsOf(attacks))
		}
	}
}
