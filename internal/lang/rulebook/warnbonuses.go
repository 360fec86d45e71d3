package rulebook

import (
	"slices"

	"github.com/tohit-sim/tohit/internal/lang/formula"
	"github.com/tohit-sim/tohit/internal/lang/source"
)

// This file warns of formulas that take a bonus from a combatant. A stack finds them once, and each matchup asks who loses by them.

// The names of core to which Strength, magic and a scenario's own figures add.
const (
	bonusName   = "bonus"
	damageBonus = "damage_bonus"
)

// findReplacedBonuses notes the users' house rules that give a bonus a formula with nothing of the one beneath. A plain 0
// can only be meant to do away with that, and a number with a sign is warned of already.
func (s *Stack) findReplacedBonuses() {
	for _, name := range []string{bonusName, damageBonus} {
		for l := s.names[name]; l != nil && l.beneath != nil; l = l.beneath {
			if !l.custom || l.expr == nil || l.file <= s.edition || l.expr.Signed() || !l.trait && l.expr.Form == formula.NumberForm && l.expr.Number == 0 {
				continue
			}
			own, replaced := s.newReach().follow(site{l.expr, l}), s.newReach()
			replaced.follow(replaced.add(l.beneath)...)
			isKept := func(part *layer) bool { return replaced.seen[part] && isBonusPart(part.name) }
			if !own.seen[l.beneath] && !slices.ContainsFunc(own.layers, isKept) {
				s.replacedBonuses = append(s.replacedBonuses, l)
			}
		}
	}
}

// isBonusPart reports whether a name is one by which a rule would put a bonus together again.
func isBonusPart(name string) bool {
	return slices.Contains([]string{"str", "dex", "main_plus", "natural_bonus"}, name)
}

// warnOfDroppedBonuses warns where one of those formulas, or a number under a scenario's set, takes from a combatant a
// bonus that it had.
func (b *Binding) warnOfDroppedBonuses(c *combatant) {
	warn := func(at source.Pos, replaced *layer) {
		if b.mayAdd(replaced, c) {
			b.warn(at, "this replaces %s altogether, and so drops what Strength, magic or an earlier rule had added; to keep that, start with previous +", replaced.name)
		}
	}
	for _, l := range c.rules.replacedBonuses {
		if c.boundIn(c.rules)[l.index] != nil {
			warn(l.at, l.beneath)
		}
	}
	for _, s := range c.settings {
		if (s.Name == bonusName || s.Name == damageBonus) && s.used && s.Value != "0" && wholeNumber.MatchString(s.Value) && c.rules.Defines(s.Name) {
			warn(s.At, c.rules.names[s.Name])
		}
	}
}

// hitReads says what a user's hit reads, of the things that an attack roll is made of. It is zero for a built-in one.
type hitReads struct {
	at                      source.Pos
	skill, modifiers, armor bool
}

func (s *Stack) findHitReads() {
	hit := s.names[Hit].written()
	if hit == nil || !hit.custom || !s.Defines(bonusName) {
		return
	}
	layers := s.newReach().followNames(Hit).layers
	reads := func(names ...string) bool {
		return slices.ContainsFunc(layers, func(l *layer) bool { return slices.Contains(names, l.name) })
	}
	s.hitReads = hitReads{
		at:        hit.at,
		skill:     reads(AttackBonus, THAC0, "class_thac0", "monster_thac0", "class_attack_bonus") || usersRead(layers, "level", "attack_level", "hd", "hd_rounded_up"),
		modifiers: reads(bonusName, "str_to_hit", "weapon_plus") || usersRead(layers[:1], "str"),
		armor:     reads(AC),
	}
}

// warnOfPartialRoll warns where a user's hit reads one of the attack bonus and the modifiers, and passes over the other.
func (b *Binding) warnOfPartialRoll(c *combatant) {
	if hit := c.rules.hitReads; !hit.skill && hit.modifiers && hit.armor {
		b.warn(hit.at, "this reads neither attack_bonus nor needs, so every level hits alike")
	} else if hit.skill && !hit.modifiers && b.mayAdd(c.rules.names[bonusName], c) {
		b.warn(hit.at, "this reads neither modifiers nor needs, and so drops what Strength or magic adds to the roll")
	}
}

// usersRead reports whether any user's formula among some layers has one of these names in it.
func usersRead(layers []*layer, names ...string) (read bool) {
	for _, l := range layers {
		if l.custom && l.expr != nil {
			l.expr.Walk(func(e *formula.Expr) bool {
				read = read || e.Form == formula.NameForm && slices.Contains(names, e.Text)
				return true
			})
		}
	}
	return read
}

// mayAdd reports whether a bonus that the fight does not read would be anything but 0.
func (b *Binding) mayAdd(bonus *layer, c *combatant) bool {
	// What the fight does not need may have faults, which are no concern of this binding.
	other := (&Roster{lineups: b.lineups}).pair(b.fighters, b.Kinds, new(source.Errors))
	n := other.layer(bonus, c.scope())
	value, settled := n.Constant()
	return n.Fault() == nil && (!settled || value != 0)
}
