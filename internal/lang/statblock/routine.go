package statblock

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tohit-sim/tohit/internal/lang/notation"
)

// A strike is an attack with its harm: one blow, before it is written into the Block.
type strike struct {
	attack attack
	harm   harm
}

// A pairing is a routine, with the attacks and harms that found no place in it.
type pairing struct {
	strikes []strike
	spare   []item
	// specials are the powers listed among the attacks, and riders the effects listed among the damage.
	specials []item
	riders   []harm
}

// settleRoutine reads the attacks and the damage, and gives each attack its own.
func (r *reader) settleRoutine() error {
	var attacks []attack
	var harms []harm
	var err error
	r.useUnlabeled()
	r.countHeads()
	for _, e := range []*entry{r.attacks, r.damage, r.weapon} {
		if e == nil {
			continue
		}
		if len(e.value.typed()) > maxRoutineLength {
			return &FieldError{e.field, e.typed, fmt.Errorf("the text is longer than the limit of %d characters", maxRoutineLength)}
		}
		e.value = r.withWholeDice(e.value)
	}
	if r.attacks != nil {
		if attacks, err = r.readAttackField(); err != nil {
			return &FieldError{Attacks, r.attacks.typed, err}
		}
	}
	named := slices.ContainsFunc(attacks, func(a attack) bool { return a.harms != nil })
	if w := r.weapon; w != nil && !named && (r.damage == nil || slices.Contains([]string{"weapon", "byweapon"}, r.damage.value.tight())) {
		r.damage = w
	} else if w != nil && !w.value.isNone() {
		r.Remarks = appendRemark(r.Remarks, w.value)
	}
	blame := r.attacks
	if r.damage != nil {
		blame = r.damage
		harms, err = readHarms(r.damage.value)
	}
	if slices.ContainsFunc(harms, harm.isRolled) {
		attacks = r.withoutPowers(attacks)
	}
	harms = r.dropOtherKinds(attacks, harms)
	var p pairing
	if err == nil && (r.Rate == nil || r.Rate.Routines > 0) {
		p, err = r.pairFields(attacks, harms)
	} else if r.damage != nil && !r.damage.value.isNone() {
		r.leave(strings.ToLower(r.damage.typed), r.damage.value)
	}
	if err == nil && len(p.strikes) > notation.MaxBlows {
		err = fmt.Errorf("a routine has more than the limit of %d blows", notation.MaxBlows)
	}
	if err == nil {
		err = r.write(p)
	}
	if err != nil {
		return &FieldError{blame.field, blame.typed, err}
	}
	return nil
}

// withoutPowers takes out the powers that have dice of their own, as "breath (3d6)" has, where no other attack does.
func (r *reader) withoutPowers(attacks []attack) []attack {
	rolled := func(a attack) bool { return a.isPower() && a.hasDice() }
	blows := slices.DeleteFunc(slices.Clone(attacks), rolled)
	if len(blows) == 0 || len(blows) == len(attacks) || slices.ContainsFunc(blows, attack.hasDice) {
		return attacks
	}
	for _, a := range attacks {
		if rolled(a) {
			r.special(a.tokens, 0)
		}
	}
	blows[0].joint = token{}
	return blows
}

// shareDamage gives an attack with no damage that of the next, where the two are choices, or one attack with two bonuses.
func shareDamage(attacks []attack) []attack {
	attacks = slices.Clone(attacks)
	for i := len(attacks) - 2; i >= 0; i-- {
		a, next := attacks[i], attacks[i+1]
		bare, offered := a.harms == nil && a.parts == nil && !a.tokens.hasRoll(), routines(next.harms)
		armed := next.joint.is("/") && len(attacks) <= 3 && a.namesWeapon() && !isNatural(next.name) // weapon/spear (1d6)
		switch {
		case bare && next.joint.is("/") && a.bonus != nil && next.bonus != nil && (a.name == nil || next.name == nil): // claws +3/+3 (1d6)
			name := slices.Concat(a.name, next.name)
			attacks[i].name, attacks[i+1].name, attacks[i].harms = name, name, next.harms
		case !next.isAlternative() && !armed:
		case bare && !a.isPower() && next.count == 0 && next.hasDice(): // 1 x claw or peck (1d2)
			attacks = slices.Replace(attacks, i, i+2, eitherName(a, next))
		case !next.isAlternative():
		case a.count > 0 && len(a.tokens) == 1 && next.count > 0 && len(choices(next.harms)[0].used) == 1: // 2 or 4 x claw (1d4)
			attacks[i].name, attacks[i].harms, attacks[i].bonus = next.name, next.harms, next.bonus
		case bare && len(offered) == 2 && offered[0].hasDice() && offered[1].hasDice(): // 2 claws or 1 bite (1d4 or 1d8)
			attacks[i].harms, attacks[i+1].harms = offered[0].used, offered[1].used
		}
	}
	return attacks
}

// eitherName makes one attack of two, with the count of the first and the damage of the second.
func eitherName(a, next attack) attack {
	or := phrase{{kind: wordToken, text: "or", typed: "or", gap: space}}
	next.remarks = slices.Concat(a.remarks, next.remarks)
	next.item, next.count = item{a.joint, slices.Concat(a.tokens, or, next.tokens)}, a.count
	if next.name = slices.Concat(a.name, or, next.name); len(next.name) > len(a.name)+1 {
		next.name[len(a.name)+1].gap = space
	}
	return next
}

// pairOwn makes a routine of attacks that carry their own damage, or none.
func pairOwn(attacks []attack) (pairing, error) {
	var p pairing
	way := choices(attacks)[0]
	if offered := routines(attacks); len(offered) > 1 && len(offered[0].used) == 1 && (attacks[0].isBreath() || attacks[0].isOccasional()) && offered[1].hasDice() {
		way = offered[1]
	}
	for _, a := range way.unused {
		p.setAside(a)
	}
	used := flatten(way.used, &p)
	someHarm := slices.ContainsFunc(used, func(a attack) bool { return a.harms != nil })
	var waiting []attack // those that the next one's damage may cover, as in "claw/claw/bite (1d4/1d4/1d6)"
	for i, a := range used {
		switch {
		case a.optional, a.isPower() && !a.hasDice(), len(used) > 1 && (a.isBreath() || a.name.mentions("hug")), i > 0 && a.isOccasional():
			p.specials = append(p.specials, a.item)
		case a.harms == nil && someHarm && !a.namesWeapon():
			waiting = append(waiting, a)
		case a.harms == nil:
			p.strikes = append(p.strikes, slices.Repeat([]strike{{attack: a}}, a.blows())...)
		default:
			group := []attack{a}
			if len(waiting) > 0 && a.covers(waiting) {
				group, waiting = slices.Concat(waiting, group), nil
			}
			own, err := pairBest([]choice[attack]{{used: group}}, a.harms)
			if err != nil {
				return p, fmt.Errorf("%q has damage for %d blows; give one figure for each attack", a.tokens.String(), len(choices(a.harms)[0].used))
			}
			own.keepRiders()
			p.add(own)
		}
	}
	for _, a := range waiting {
		p.specials = append(p.specials, a.item)
	}
	return p, nil
}

// covers reports whether an attack's damage is also that of the attacks before it, which have none.
func (a attack) covers(waiting []attack) bool {
	summed := a.joint.is("and", "&") && len(a.harms[0].terms()) == len(waiting)+1 // sword and dagger (1d8 + 1d4)
	repeated := len(joinAlike(waiting)) < len(waiting)                            // claw/claw/bite (1d6)
	return summed || repeated && a.hasDice() || a.harms[0].each || a.hasDice() && countPlaces(choices(a.harms)[0].used) > a.blows()
}

// flatten puts the parts of a bracketed routine in its place.
func flatten(attacks []attack, p *pairing) []attack {
	var flat []attack
	for _, a := range attacks {
		if a.parts == nil {
			flat = append(flat, a)
			continue
		}
		way := choices(shareDamage(a.parts))[0]
		var within pairing
		parts := flatten(way.used, &within)
		if a.name != nil { // It follows the brackets, as in "3 (2 claws, bite) with poison".
			p.specials, a.name = append(p.specials, item{tokens: a.name}), nil
		}
		switch {
		case (a.count > 0 || a.isSingle()) && len(parts) == 1:
			parts[0].count = a.blows()
			flat = append(flat, parts...)
		case a.count == 0:
			flat = append(flat, parts...)
		case addUp(parts, a.count):
			for _, part := range parts {
				part.count = part.blows() // The count shows that each is a blow.
				flat = append(flat, part)
			}
		case a.hasDice():
			flat = append(flat, parts...)
			if a.count > 1 {
				p.spare = append(p.spare, item{tokens: scan(fmt.Sprintf("the count of %d, which its list does not have", a.count))})
			}
		default: // The list does not add up, as in "4 (claws, horns)", so it only names the blows.
			for _, part := range parts {
				a.name = append(a.name, part.name...)
			}
			a.parts = nil
			flat = append(flat, a)
		}
		for _, unused := range way.unused {
			p.setAside(unused)
		}
		for _, remark := range a.remarks {
			p.spare = append(p.spare, item{tokens: remark})
		}
		p.add(within)
	}
	return flat
}

// addUp reports whether attacks come to so many blows. The only plural among them takes what is left over, as in
// "3 (claws, bite)".
func addUp(parts []attack, blows int) bool {
	missing := blows - countBlows(parts)
	i := slices.IndexFunc(parts, attack.isSeveral)
	if missing > 0 && i >= 0 && !slices.ContainsFunc(parts[i+1:], attack.isSeveral) {
		parts[i].count, missing = 1+missing, 0
	}
	return missing == 0
}

// countPlaces returns how many harms may each be that of a blow. Words after a comma are not.
func countPlaces(harms []harm) int {
	return len(slices.DeleteFunc(slices.Clone(harms), func(h harm) bool { return h.kind == InWords && h.joint.is(",", ";") }))
}

func countBlows(attacks []attack) int {
	n := 0
	for _, a := range attacks {
		n += a.blows()
	}
	return n
}

// keepRiders puts the effects in one attack's brackets on its own blows, before those of other attacks join them.
func (p *pairing) keepRiders() {
	last := len(p.strikes) - 1
	p.riders = slices.DeleteFunc(p.riders, func(h harm) bool {
		if h.damage.Bonus != 0 || last < 0 {
			return false
		}
		for i, s := range p.strikes {
			if h.each || s.harm.damage == p.strikes[last].harm.damage {
				p.strikes[i].harm.effects = slices.Concat(s.harm.effects, []phrase{scan(h.words)}, h.effects)
			}
		}
		return true
	})
}

func (p *pairing) setAside(a attack) {
	if a.isPower() {
		p.specials = append(p.specials, a.item)
	} else {
		p.spare = append(p.spare, a.item)
	}
}

func (p *pairing) add(more pairing) {
	p.strikes, p.spare = append(p.strikes, more.strikes...), append(p.spare, more.spare...)
	p.specials, p.riders = append(p.specials, more.specials...), append(p.riders, more.riders...)
}
