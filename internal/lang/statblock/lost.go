package statblock

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/tohit-sim/tohit/internal/lang/notation"
)

// No list of labels is complete. So where a block seems to lack a figure, what was not read is searched for it, lest a
// default stand in for something that the block gives.

var mistypedAC = regexp.MustCompile(`^\pL?ac\pL?:? ?-?\d`)

// checkNothingLost returns an error if a figure that decides a fight is missing, and unread text seems to give it.
func (r *reader) checkNothingLost(tokens phrase, fields []entry) error {
	hasAC := r.AC != nil || r.Armor != ""
	if !hasAC && (tokens.hasPlainLabel(AC) || slices.ContainsFunc(r.LeftOut, mistypedAC.MatchString)) {
		return errors.New("the stat line speaks of an AC, but none could be read; give it a clause of its own, as in AC 5")
	}
	hasBonus := r.THAC0 != nil || r.AttackBonus != nil
	for _, figure := range []struct {
		given         bool
		fields        []Field
		name, example string
	}{
		{hasAC, []Field{AC, AscendingAC}, "AC", "AC 5"},
		{r.HD != nil || r.Ranks != nil, []Field{HD}, "hit dice", "HD 3"},
		{hasBonus, []Field{THAC0, AttackBonus}, "THAC0 or attack bonus", "THAC0 17 or AB +2"},
	} {
		if found := underLongerLabel(fields, figure.fields); found != nil && !figure.given {
			return fmt.Errorf("%q may give its %s, under a label that is not known; write it like %s, or delete it", shorten(found.typed()), figure.name, figure.example)
		}
	}
	if found := underLongerLabel(fields, []Field{HP}); found != nil && r.HP == nil {
		r.note("%q is taken to give its hit points", shorten(found.String()))
		if _, err := r.readHP(found[len(found.upTo(":"))+1:]); err != nil {
			return err
		}
	}
	if labeledAttacks(tokens) > 1 {
		return errors.New(`the stat line gives each attack a label of its own; list them under one, as in Att 2 claws (1d4), bite (1d8), with "or" between choices`)
	}
	for _, s := range r.Specials {
		if slices.ContainsFunc(r.Routine, s.givesDiceOf) {
			return fmt.Errorf("the dice of %q stand apart from its attack; put them with it, as in Att 1 bite (1d6)", s.Text)
		}
	}
	if r.mayCountFromZero(fields) {
		r.note("AC %d is taken to run as the edition's do; write AAC %d if it counts up from 0, as in some games whose morale is a bonus",
			r.AC.Value, r.AC.Value+notation.WorstArmorType)
	}
	return nil
}

// underLongerLabel returns the first clause of prose that seems to give one of these fields, or nil.
func underLongerLabel(fields []entry, kinds []Field) phrase {
	for _, e := range fields {
		for i, t := range e.value {
			opens := i == 0 || t.gap >= lineBreak || e.value[i-1].isSeparator()
			if e.field == prose && opens && hasLongerLabel(e.value[i:], kinds) {
				return e.value[i:].upTo(",", ";")
			}
		}
	}
	return nil
}

// hasLongerLabel reports whether a phrase starts with a figure under a field's label and other words, as in "Starting HP: 12".
func hasLongerLabel(p phrase, kinds []Field) bool {
	n := p[:min(len(p), shortestSentence)].words()
	if !p.at(n).is(":") || !p[n+1:].startsWithFigure() || p[:n].mentions("per", "vs") {
		return false
	}
	for i := range n {
		if l, length := longestLabel(p[i:n]); length > 0 && slices.Contains(kinds, l.field) && (!l.common || length > 1) {
			return true
		}
	}
	return false
}

// labeledAttacks counts the attacks with dice that stand under such labels as "Attack:", "Attack 2:" and "Secondary attack:".
func labeledAttacks(p phrase) int {
	n := 0
	for i, t := range p {
		before, value := p.at(i-1), p[i+1:]
		if value.at(0).kind == numberToken {
			value = value[1:]
		}
		plain := before.kind != wordToken || before.is("primary", "secondary", "first", "second", "third")
		if t.is("attack", "atk", "att") && plain && value.at(0).is(":") && isAttack(value[1:]) {
			n++
		}
	}
	return n
}

// givesDiceOf reports whether a power, such as "Horn: 1d8 damage", has the dice that a blow lacks.
func (s Special) givesDiceOf(b Blow) bool {
	title := scan(s.Text)
	named := namesAttack(title, attack{name: scan(b.Name + " " + b.Words)})
	return b.Kind != Rolled && named && !isEffect(title) && isRoll(scan(s.Detail))
}

// mayCountFromZero reports whether a plain AC stands beside a morale such as -1 or +2, with nothing to say how it runs.
func (r *reader) mayCountFromZero(fields []entry) bool {
	if r.AC == nil || !r.AC.Plain || r.AC.Value < 0 || r.AC.Value >= notation.WorstArmorType {
		return false
	}
	return slices.ContainsFunc(fields, func(e entry) bool {
		_, signed := e.value.signed()
		return e.field == Morale && signed > 0 && !e.value.mentions("%")
	})
}

// findStrayDice keeps the unread text that may be the damage, in a block that seems to give none.
func (r *reader) findStrayDice(fields []entry) {
	if len(r.Routine) == 0 && r.Rate == nil || slices.ContainsFunc(r.Routine, func(b Blow) bool { return b.Kind == Unstated }) {
		r.StrayDice = r.strayDice(fields)
	}
	if len(r.Routine) == 0 && r.attacks != nil && r.attacks.value.at(0).is("see") { // It has attacks, but they are told elsewhere.
		r.Rate, r.StrayDice = nil, r.attacks.value.String()
	}
	for i, blow := range r.Routine {
		if blow.Kind == InWords && (blow.Words == "variable" || blow.Words == "varies") {
			r.Routine[i].Kind, r.StrayDice = Unstated, blow.Words
		}
	}
}

func (r *reader) strayDice(fields []entry) string {
	unread := append([]string{r.Name}, r.LeftOut...)
	for _, s := range r.Specials {
		if r.attacks == nil || isRoll(scan(s.Detail)) && !isEffect(scan(s.Text)) {
			unread = append(unread, s.String())
		}
	}
	if r.attacks == nil {
		for _, e := range fields { // What is left out is cut short, and some fields are skipped.
			if e.field == prose || e.field == Unused || hasNoDice(e.label) || e.key == "description" && e.value.mentions("damage", "dmg") {
				unread = append(unread, diceWithin(e.value).String())
			}
		}
	}
	unread = slices.DeleteFunc(unread, func(text string) bool {
		return !scan(text).hasRoll() || isOfPower(scan(text)) || chance.MatchString(text)
	})
	if len(unread) == 0 {
		return ""
	}
	likeliest := slices.IndexFunc(unread, func(text string) bool { return scan(text).mentions("damage", "dmg") })
	return shorten(unread[max(0, likeliest)])
}

// chance matches text whose only figures are those of such as "surprises on a 1-4".
var chance = regexp.MustCompile(`^\D* on (?:a )?1-\d(?: in \d+)?\D*$`)

// hasNoDice reports whether dice would be out of place in a field that is otherwise skipped.
func hasNoDice(l label) bool {
	return l.field == Save || slices.Contains(shortFields, l.key) && l.key != "tt"
}

// isOfPower reports whether dice are plainly no blow's, as in "breath 3d6" and "regenerates 1d4".
func isOfPower(p phrase) bool {
	name := p[:p.words()]
	return len(name) == 1 && (isEffect(name) || name.mentions("regenerates", "regeneration")) && isRoll(p[1:].trimStart().unwrap())
}
