package statblock

import (
	"errors"
	"slices"
)

// pairFields makes a routine of the two fields, either of which may be missing. Of the readings whose numbers agree, it
// takes the first that gives like blows like dice, or else the first.
func (r *reader) pairFields(attacks []attack, harms []harm) (pairing, error) {
	if len(harms) == 0 || slices.ContainsFunc(attacks, attack.hasDice) {
		return pairTwice(attacks, harms)
	}
	var fits []pairing
	for _, reading := range readings(attacks, harms) {
		if p, err := pairChoice(reading.attacks, reading.harms); err == nil {
			fits = append(fits, p)
		}
	}
	if fits != nil {
		return fits[max(0, slices.IndexFunc(fits, func(p pairing) bool { return !p.hasUnlikeTwins() }))], nil
	}
	if p, ok := r.pairSome(choices(attacks), harms); ok {
		return p, nil
	}
	return pairBest(choices(attacks), harms) // It says what is wrong with the plainest reading.
}

// A reading is some ways to take the attacks, and the damage that they are to be paired with.
type reading struct {
	attacks []choice[attack]
	harms   choice[harm]
}

// readings lists the ways in which the two fields may go together, the likeliest first.
func readings(attacks []attack, harms []harm) (all []reading) {
	ways, offered, dealt := choices(attacks), routines(attacks), routines(harms)
	whole, parted := choice[harm]{used: harms}, choice[harm]{used: partedLike(attacks, harms)}
	if way, ok := counterpart(attacks, harms); ok {
		all = append(all, reading{[]choice[attack]{way}, whole})
	}
	if len(offered) > 1 && len(dealt) == len(offered) && attacks[0].isBreath() && dealt[1].hasDice() {
		all = append(all, reading{offered[1:2], dealt[1]})
	}
	if each := choices(harms)[1]; offersForEach(harms) && countBlows(attacks) == len(each.used) {
		all = append(all, reading{ways, each})
	}
	if areSingleChoices(attacks) || len(offered) == len(harms) && !slices.ContainsFunc(harms, func(h harm) bool { return !mayBeWeapon(h.name) }) {
		all = append(all, reading{ways, parted})
	}
	counted := slices.Clone(attacks)
	addUp(counted, len(spread(harms, false, true)))
	return append(all,
		reading{ways, whole},
		reading{offered, whole},          // "1 or 3" and "by weapon or 1-2/1-2/1-8"
		reading{ways, parted},            // "2 claws or 1 sting" and "1d4, 1d8"
		reading{choices(counted), whole}, // "claws and bite" and "1d4/1d4/1d8"
	)
}

// pairTwice makes a routine of attacks that carry their damage. A field of damage beside them must agree.
func pairTwice(attacks []attack, harms []harm) (pairing, error) {
	p, err := pairOwn(shareDamage(attacks))
	if err != nil || harms == nil {
		return p, err
	}
	if !slices.ContainsFunc(harms, harm.isRolled) {
		p.riders = append(p.riders, slices.DeleteFunc(harms, func(h harm) bool { return h.kind != InWords })...)
		return p, nil
	}
	again, err := pairBest(choices(attacks), harms)
	if err != nil || !slices.EqualFunc(p.strikes, again.strikes, func(a, b strike) bool { return a.harm.damage == b.harm.damage }) {
		return p, errors.New("the damage differs from that given with the attacks; keep one")
	}
	return p, nil
}

// counterpart returns the choice of attacks that goes with the first dice, where both fields offer as many choices and
// it is not the first.
func counterpart(attacks []attack, harms []harm) (way choice[attack], ok bool) {
	offered, dealt := routines(attacks), routines(harms)
	if len(offered) != len(dealt) {
		return way, false
	}
	rolled := slices.IndexFunc(dealt, choice[harm].hasDice)
	if rolled > 0 && harms[0].kind == InWords && isEffect(harms[0].tokens) { // "1 tongue or 2 bites" and "grab or 1d4"
		return offered[rolled], true
	}
	if len(attacks) != 2 || len(offered) != 2 {
		return way, false
	}
	// They may stand the other way round, as in "3 or 1" and "1d8 or 1d3/1d3/1d6".
	singleFirst := rolled == 0 && len(dealt[0].used) == 1 && harms[0].times == 0
	return offered[1], singleFirst && attacks[1].blows() == 1 && attacks[0].count > 1 && attacks[0].count == len(dealt[1].used)
}

// areSingleChoices reports whether attacks are such as "bite or sting", with one blow to each choice.
func areSingleChoices(attacks []attack) bool {
	return len(attacks) > 1 && len(routines(attacks)) == len(attacks) &&
		!slices.ContainsFunc(attacks, func(a attack) bool { return a.count > 0 || a.isSeveral() || a.isPower() || a.namesWeapon() })
}

// hasUnlikeTwins reports whether two blows of one name, such as those of "2 claws", were given different dice.
func (p *pairing) hasUnlikeTwins() bool {
	for i := 1; i < len(p.strikes); i++ {
		a, b := p.strikes[i-1], p.strikes[i]
		twins := a.attack.count > 1 && a.attack.tokens.String() == b.attack.tokens.String()
		if twins && a.attack.name != nil && !a.attack.namesWeapon() && a.harm.damage != b.harm.damage {
			return true
		}
	}
	return false
}

// partedLike gives a plain list of damage the "or"s of the attacks, as in "2 claws or 1 sting" and "1d4, 1d8". It must
// have a figure for each attack, or for each blow. Any other list comes back as it is.
func partedLike(attacks []attack, harms []harm) []harm {
	all, n := allOffered(attacks), len(harms)
	if last := harms[n-1]; last.isAlternative() && last.kind == ByWeapon && n != len(all) {
		n--
	}
	if n != len(all) && n != countBlows(all) {
		return harms
	}
	parted, at := slices.Clone(harms), 0
	for _, a := range all {
		if a.isAlternative() {
			parted[at].joint = a.joint
		}
		if at++; n != len(all) {
			at += a.blows() - 1
		}
	}
	return parted
}

// allOffered lists the attacks of every choice, with those in brackets in their places.
func allOffered(attacks []attack) (all []attack) {
	for _, a := range attacks {
		if len(a.parts) < 2 {
			all = append(all, a)
			continue
		}
		parts := allOffered(a.parts)
		parts[0].joint = a.joint
		all = append(all, parts...)
	}
	return all
}

// pairSome uses a part of the damage, where there is too much for the attacks: the one choice that has as many blows,
// or the first of several weapons.
func (r *reader) pairSome(ways []choice[attack], harms []harm) (pairing, bool) {
	blows := countBlows(flatten(ways[0].used, &pairing{}))
	offered := routines(harms)
	i := slices.IndexFunc(offered, func(c choice[harm]) bool { return len(c.used) == blows && c.used[0].kind != InWords })
	way := offered[max(i, 0)]
	if blows == 1 && listsWeapons(harms) {
		r.note("it has one attack and damage for several, so the first is used")
		way = choice[harm]{harms[:1], harms[1:]}
	} else if i < 0 {
		return pairing{}, false
	}
	p, err := pairChoice(ways, way)
	return p, err == nil
}

// pairChoice is pairBest for one way to take the damage.
func pairChoice(ways []choice[attack], way choice[harm]) (pairing, error) {
	p, err := pairBest(ways, way.used)
	for _, h := range way.unused {
		p.spare = append(p.spare, h.item)
	}
	return p, err
}

// offersForEach reports whether the first two blows each have a choice of dice, as in "1d4 or 1d6/1d4 or 1d6/1d8".
func offersForEach(harms []harm) bool {
	return len(harms) >= 4 && harms[1].isAlternative() && harms[2].joint.is("/") && harms[3].isAlternative() &&
		harms[0].isRolled() && harms[0].damage == harms[2].damage && harms[1].damage == harms[3].damage
}

// listsWeapons reports whether damage is that of weapons to choose from, as in "axe (1-8), dagger (1-4)", or of one weapon
// against foes of two sizes, as in "1d8/1d12 (sword)".
func listsWeapons(harms []harm) bool {
	if !harms[0].isRolled() {
		return false
	}
	secondArmed := len(harms) == 2 && (mayBeWeapon(harms[1].name) || harms[1].kind == ByWeapon)
	sized := len(harms) == 2 && harms[1].tokens.mentions("l", "large")
	return sized || mayBeWeapon(harms[0].name) || harms[0].tokens.mentions("weapon") || secondArmed
}
