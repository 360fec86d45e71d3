package rulebook

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tohit-sim/tohit/internal/lang/notation"
	"github.com/tohit-sim/tohit/internal/lang/source"
	"github.com/tohit-sim/tohit/internal/lang/statblock"
	"github.com/tohit-sim/tohit/internal/lists"
)

// unnamedWeapon is what a blow does when a block leaves its weapon open, or says nothing of its damage.
const unnamedWeapon = "1d6"

// shotsColumn is the column of weapons that only a missile has.
const shotsColumn = "shots"

func (r *reading) takeRoutine(c *combatant) {
	n := len(r.Routine)
	switch {
	case c.Damage.Set:
		if len(c.Damage.Value) == 1 && n > 1 && !c.Attacks.Set && !r.listed {
			c.Damage.Value = slices.Repeat(c.Damage.Value, n)
		}
	case c.Weapon.Set && source.Fold(c.Weapon.Value.Name) != none:
		r.takeOtherWeapon(c)
		return
	case r.Rate != nil && r.Rate.Routines == 0:
		if r.natural = []notation.Damage{{}}; !r.listed {
			c.Damage = Give(r.natural, r.at) // even if a rule grants it a blow
		}
	case n == 0 && !r.listed:
		r.takeGear(c)
	case n > 0:
		r.takeBlows(c)
	}
	if r.Counted && (r.ranked || c.Weapon.Set && c.Weapon.At == r.at) {
		fallBack(&c.Attacks, &notation.Attacks{Routines: 1, Rounds: 1}, r.at)
	}
}

// takeOtherWeapon settles how often a block attacks with the weapon that a scenario gives it. A monster's dice may have
// been those of claws.
func (r *reading) takeOtherWeapon(c *combatant) {
	switch n := len(r.Routine); {
	case !slices.ContainsFunc(r.Routine, isRolled):
		r.wield(c)
	case n > 1 && r.ranked:
		fallBack(&c.Attacks, &notation.Attacks{Routines: n, Rounds: 1}, r.at)
	case n > 1 && !c.Attacks.Set && !r.listed:
		r.note("the weapon takes the place of all its %d blows; for as many with the weapon, add attacks: %[1]d", n)
	}
}

func isRolled(blow statblock.Blow) bool { return blow.Kind == statblock.Rolled }

// takeGear arms a block that gives no damage with the first weapon that it names, and one for melee if it can.
func (r *reading) takeGear(c *combatant) {
	weapons := slices.DeleteFunc(slices.Clone(r.Gear), func(blow statblock.Blow) bool {
		_, armed := c.rules.weaponOf(blow)
		return !armed
	})
	if len(weapons) == 0 || r.StrayDice != "" {
		r.note("it gives no damage, so the edition's usual one is used")
		return
	}
	melee := slices.IndexFunc(weapons, func(blow statblock.Blow) bool { return c.rules.missileOf(blow) == "" })
	blow := weapons[max(0, melee)]
	r.note("it gives no damage, so it fights with the %s that it names", blow.Words)
	r.Block = new(*r.Block)
	r.Routine = []statblock.Blow{blow}
	r.Specials = slices.DeleteFunc(slices.Clone(r.Specials), func(s statblock.Special) bool { return strings.Contains(s.Text, blow.Words) })
	r.takeBlows(c)
}

// wield gives a routine of a weapon's blows as so many attacks with it, with what the block adds to them.
func (r *reading) wield(c *combatant) {
	if len(r.Routine) > 1 {
		fallBack(&c.Attacks, &notation.Attacks{Routines: len(r.Routine), Rounds: 1}, r.at)
	}
	if len(r.Routine) > 0 {
		if d := r.Routine[0].Damage; d.Bonus != d.ToHit {
			c.DamageBonus = Give(c.DamageBonus.Value+d.Bonus-d.ToHit, r.at)
		}
	}
}

func (r *reading) takeBlows(c *combatant) {
	first := r.Routine[0]
	r.noteMissile(c)
	alike := lists.Uniform(r.Routine)
	weapon, armed := c.rules.weaponOf(first)
	open := first.Kind == statblock.ByWeapon || first.Kind == statblock.Unstated
	if alike && (armed || open && !r.listed && first.Damage.ToHit == 0) {
		if r.wield(c); armed {
			c.Weapon = Give(Item{weapon, first.Damage.ToHit}, r.at)
			r.noteWeapon(first, weapon)
		} else {
			r.guess(first, "the edition's usual damage")
		}
		return
	}
	routine := make([]notation.Damage, len(r.Routine))
	for i, blow := range r.Routine {
		routine[i] = r.damageOf(c, blow, i+1)
	}
	if r.listed && !r.ranked {
		r.natural = routine
	} else {
		c.Damage = Give(routine, r.at)
	}
}

// noteMissile warns of a missile weapon that is the first of a block's choices, or stands among other blows. It is kept,
// since a rule set that lacks the weapon must be given the same monster.
func (r *reading) noteMissile(c *combatant) {
	first := c.rules.missileOf(r.Routine[0])
	if first != "" && slices.ContainsFunc(r.LeftOut, func(text string) bool { return strings.HasPrefix(text, "or ") }) {
		r.note("it fights with the %s, a missile weapon, since that is its first choice; for another, delete that one", first)
	}
	for _, blow := range r.Routine[1:] {
		if weapon := c.rules.missileOf(blow); weapon != first {
			r.note(`it uses the %s, a missile weapon, in the same round as its other blows; if they are choices, part them with "or"`, cmp.Or(weapon, first))
		}
	}
}

// missileOf returns the missile weapon that a blow names, even beside dice, or "". A "bow" is one, as the "long bow" is.
func (s *Stack) missileOf(blow statblock.Blow) string {
	weapons := s.directories[Weapons]
	shoots := func(name string) bool {
		e, _ := weapons.find(name)
		shots := s.column(Weapons, e.row, shotsColumn)
		return shots != nil && shots.expr != nil
	}
	blow.Kind = statblock.Unstated
	if weapon, armed := s.weaponOf(blow); armed {
		if shoots(weapon) {
			return weapon
		}
		return ""
	}
	kind := blow.Name[strings.LastIndex(blow.Name, " ")+1:]
	if slices.ContainsFunc(weapons.rows, func(name string) bool { return strings.HasSuffix(name, " "+kind) && shoots(name) }) {
		return kind
	}
	return ""
}

// noteWeapon says which weapon a blow was given, where its words say more than that.
func (r *reading) noteWeapon(blow statblock.Blow, weapon string) {
	if words := cmp.Or(blow.Words, blow.Name); strings.TrimPrefix(words, "by ") != weapon && blow.Name != weapon {
		r.note("%q is taken as a plain %s", words, weapon)
	}
}

// guess says what stands in for the damage of a blow that has neither dice nor a weapon that the rules know.
func (r *reading) guess(blow statblock.Blow, used string) {
	r.guessed = true
	r.note("an attack has no dice and no known weapon, so %s is used; give it a weapon or damage", used)
	if blow.Words != "" {
		r.leaveOut(blow.Words)
	}
}

// weaponOf returns the weapon that a blow names in place of dice, if the rules have one of that name that does damage.
func (s *Stack) weaponOf(blow statblock.Blow) (string, bool) {
	if blow.Kind == statblock.Rolled || blow.Kind == statblock.Harmless {
		return "", false
	}
	words := strings.TrimPrefix(strings.TrimPrefix(blow.Words, "by "), "as ")
	names := []string{words}
	if blow.Kind != statblock.InWords {
		names = append(names, blow.Name)
	}
	for _, name := range names {
		// The weapon of "silver dagger" comes last, but "turn to stone" has none, and a figure may be mistyped dice.
		for words := strings.Fields(name); len(words) > 0; words = words[1:] {
			name := strings.Join(words, " ")
			if e, known := s.directories[Weapons].find(name); known && e.row.word != none {
				return name, true
			}
			if slices.Contains([]string{"to", "by", "with", "of"}, words[0]) || strings.ContainsAny(words[0], "0123456789") {
				break
			}
		}
	}
	return "", false
}

// damageOf returns the damage of one blow of a routine, and notes it in words.
func (r *reading) damageOf(c *combatant, blow statblock.Blow, number int) notation.Damage {
	d := blow.Damage
	weapon, armed := c.rules.weaponOf(blow)
	e, _ := c.rules.directories[Weapons].find(weapon)
	switch dice := c.rules.column(Weapons, e.row, damageColumn); {
	case armed && dice != nil && dice.expr != nil:
		r.noteWeapon(blow, weapon)
		d.Dice = fmt.Sprintf("%s[%s].%s", Weapons.table(), strconv.Quote(e.row.word), damageColumn)
		r.blows = append(r.blows, fmt.Sprintf("%s %v", e.row.text, notation.Damage{Dice: dice.text, Bonus: d.Bonus}))
		return d
	case blow.Kind == statblock.ByWeapon, blow.Kind == statblock.Unstated:
		d.Dice = unnamedWeapon
		r.guess(blow, unnamedWeapon)
	case blow.Kind == statblock.InWords:
		d.Bonus = 0
		r.Block = new(*r.Block)
		r.Specials = append(slices.Clip(r.Specials), statblock.Special{Text: blow.Words, Blows: []int{number}})
		if !slices.ContainsFunc(c.rules.wordings, func(w wording) bool { return w.blows != ofWeapon && w.fits(statblock.Special{Text: blow.Words}) }) {
			r.note("%q is neither dice nor a weapon, so that blow does no damage", blow.Words)
			if !blow.IsEffect() {
				r.unread = blow.Words
			}
		}
	}
	text := strings.TrimSpace(blow.Name + " " + strings.Replace(d.String(), none, "for no damage", 1))
	if d.ToHit != 0 {
		text += fmt.Sprintf(" at %+d to hit", d.ToHit)
	}
	r.blows = append(r.blows, text)
	return d
}
