package rulebook

import (
	"cmp"
	"slices"
	"sync"

	"github.com/tohit-sim/tohit/internal/lang/formula"
	"github.com/tohit-sim/tohit/internal/lang/source"
)

// This file gives the warnings that depend on who fights, one matchup at a time.

// Warnings returns what the rule files and the engine have to say about this matchup.
func (b *Binding) Warnings() source.Errors {
	for side := range b.sides {
		c := &b.sides[side]
		if c.AC.Set && c.Shield.Value && c.used[shieldKey] {
			b.warn(c.AC.At, "%v.ac is taken to have the shield in it already", c.side)
		}
		b.warnOfOwnNames(c.rules)
		b.warnOfUselessSpells(c)
		b.warnOfDroppedBonuses(c)
		b.warnOfRoutinesForBlows(c)
		b.warnings.Add(c.rules.unaskedSaves.Err())
		b.giveCautions(c)
		b.warnOfPartialRoll(c)
		b.warnOfMissingSize(c)
	}
	return b.warnings
}

// warnOfOwnNames warns where a user may have meant to steer targets, and has made a name of their own instead.
func (b *Binding) warnOfOwnNames(s *Stack) {
	for _, d := range s.own {
		if asked := slices.ContainsFunc(defaults(), func(of definition) bool { return of.name == d.name }); asked && !b.isDuel() && !d.trait && d.counter == nil {
			b.warn(d.at, "since your rules read %s, it is a name of their own, with no say in who strikes whom; "+
				"to give it one, rename it and write %[1]s: THE_NEW_NAME", d.name)
		}
	}
}

func (b *Binding) warnOfUselessSpells(c *combatant) {
	bounds := formula.Bounds{Input: func(in formula.Input) formula.Span {
		if in.Fact == formula.Census && b.countsNobody(in.Index) {
			return formula.Span{}
		}
		return b.Span(in)
	}}
	for spell, ofUse := range c.book.ofUse {
		if ofUse != nil && bounds.Of(ofUse).High == 0 {
			b.warnOf(c.Spell.At, "a spell that is of no use against its foe is not cast", c.book.spells[spell].text)
		}
	}
}

// countsNobody reports whether a call of allies or foes is 0 whoever is left.
func (r *Roster) countsNobody(census int) bool {
	return !slices.ContainsFunc(slices.Concat(r.Pairings...), func(b *Binding) bool {
		return census >= len(b.Censuses) || !never(b.Censuses[census].Counts)
	})
}

// findUnaskedSaves notes the house rules that change saving throws, where no rule asks for any. That matters to a fight,
// but not to a table of saves, so it is a [Binding] that warns of them.
func (s *Stack) findUnaskedSaves() {
	if s.asksForSaves || s.edition == len(s.files)-1 {
		return
	}
	ofSaves := s.newReach().followNames(Saved)
	ofFights := sync.OnceValue(s.reachOfFights)
	for i := s.edition + 1; i < len(s.files); i++ {
		f := s.files[i]
		var at source.Pos
		if n := slices.IndexFunc(ofSaves.layers, func(l *layer) bool { return l.file == i && l.supply == nil && !ofFights().seen[l] }); n >= 0 {
			at = ofSaves.layers[n].at
		} else if n := slices.IndexFunc(f.tables, func(t *tablePart) bool { return ofSaves.opened[t.name] && !ofFights().opened[t.name] }); n >= 0 {
			at = f.tables[n].at
		} else {
			continue
		}
		if f.builtin {
			at = source.Pos{}
		}
		s.unaskedSaves.Add(source.Errorf(at, "%s changes saving throws, but nothing in these rules asks for one; add +powers to the baseline", cmp.Or(f.Name, "this rule")))
	}
}

// warnOfMissingSize warns where the fight reads the size of a stat block that gives none, and whose name is that of a large monster.
func (b *Binding) warnOfMissingSize(c *combatant) {
	size := c.rules.names[sizeColumn]
	if c.reading == nil || c.reading.listed || size == nil || c.setting(sizeColumn) != nil || c.boundIn(c.rules)[size.index] == nil {
		return
	}
	if e, known := c.rules.directories[Monsters].find(c.reading.Name); known {
		if listed := c.rules.column(Monsters, e.row, sizeColumn); listed != nil && listed.text == "L" {
			b.warn(c.reading.at, "the stat line gives no size, and so is not large like the edition's %s; add SZ L if it is", e.row.text)
		}
	}
}

// warnOfRoutinesForBlows warns where attacks seems to count the blows of a routine, which it would multiply.
func (b *Binding) warnOfRoutinesForBlows(c *combatant) {
	routines := c.Attacks.Value
	if !c.used[attacksKey] || routines.Rounds > 1 || routines.Routines < 2 {
		return
	}
	if blows, settled := b.Answer(c.side, Blows).Constant(); settled && blows == routines.Routines {
		b.warn(c.Attacks.At, "%v.attacks counts whole routines, and each has %d blows here, which makes %d a round; for %[2]d, leave attacks out", c.side, blows, blows*blows)
	}
}
