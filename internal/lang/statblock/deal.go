package statblock

import (
	"slices"

	"github.com/tohit-sim/tohit/internal/lang/notation"
)

// deal returns the blows, or nil if the numbers do not agree.
func deal(attacks []attack, harms []harm, loosely bool) []strike {
	counted := slices.ContainsFunc(attacks, func(a attack) bool { return a.count > 0 }) || len(attacks) > 1
	var each []attack
	for _, a := range attacks {
		each = append(each, slices.Repeat([]attack{a}, a.blows())...)
	}
	var strikes []strike
	for _, multiply := range []bool{false, true} {
		dealt := spread(harms, multiply, counted)
		strikes = nil
		switch {
		case !counted:
			for _, h := range dealt {
				strikes = append(strikes, strike{append(attacks, attack{})[0], h})
			}
		case len(dealt) == len(each) && !misplaced(each, dealt):
			for i, h := range dealt {
				strikes = append(strikes, strike{each[i], h})
			}
		case len(dealt) > len(attacks) && len(byName(attacks, dealt)) == len(each) && !misplaced(each, byName(attacks, dealt)):
			for i, h := range byName(attacks, dealt) {
				strikes = append(strikes, strike{each[i], h})
			}
		case loosely && len(dealt) > 1 && len(dealt) < len(each) && len(attacks) == 1:
			for i, h := range fill(dealt, len(each)) {
				strikes = append(strikes, strike{each[i], h})
			}
		case loosely && len(dealt) == 1 && !misplaced(each, slices.Repeat(dealt, len(each))):
			for _, a := range each {
				strikes = append(strikes, strike{a, dealt[0]})
			}
		case loosely && (len(dealt) == len(attacks) || len(dealt) == len(joinAlike(attacks))):
			kinds := attacks
			if len(dealt) < len(kinds) {
				kinds = joinAlike(attacks)
			}
			for i, h := range inOrderOf(kinds, dealt) {
				strikes = append(strikes, slices.Repeat([]strike{{kinds[i], h}}, kinds[i].blows())...)
			}
		}
		if strikes != nil {
			break
		}
	}
	return strikes
}

// inOrderOf moves each harm to the place of the attack that it names, unless it stands against one that it names already.
func inOrderOf(attacks []attack, harms []harm) []harm {
	harms = slices.Clone(harms)
	for i, a := range attacks {
		for j, h := range harms {
			if !namesAttack(harms[i].name, a) && namesAttack(h.name, a) && !namesAttack(h.name, attacks[j]) {
				harms[i], harms[j] = h, harms[i]
			}
		}
	}
	return harms
}

// joinAlike makes "claw/claw/bite" into two claws and a bite.
func joinAlike(attacks []attack) (kinds []attack) {
	for _, a := range attacks {
		if last := len(kinds) - 1; last >= 0 && a.name != nil && a.name.String() == kinds[last].name.String() {
			kinds[last].count = kinds[last].blows() + a.blows()
		} else {
			kinds = append(kinds, a)
		}
	}
	return kinds
}

// byName repeats each harm for all the blows of the attack that it names, as in "2 claws, 2 heads" with "1d4 claw, 1d6 goat, 1d8 lion".
func byName(attacks []attack, harms []harm) (all []harm) {
	for _, h := range harms {
		times := 1
		if named := slices.IndexFunc(attacks, func(a attack) bool { return namesAttack(h.name, a) }); named >= 0 {
			times = attacks[named].blows()
		}
		all = append(all, slices.Repeat([]harm{h}, times)...)
	}
	return all
}

// fill returns damage for so many blows, if one of the harms is plainly for several, as in "1-3 (claws), 1-6 (bite)".
func fill(harms []harm, blows int) []harm {
	several := blows - len(harms) + 1
	var all []harm
	for _, h := range harms {
		switch {
		case h.maybeTimes == several:
			h.effects = slices.DeleteFunc(slices.Clone(h.effects), isCount)
		case !h.each && (!isNatural(h.name) || !isPlural(h.name)):
			all = append(all, h)
			continue
		}
		all = append(all, slices.Repeat([]harm{h}, several)...)
	}
	if len(all) != blows {
		return nil
	}
	return all
}

// misplaced reports whether some damage is named for another attack than the one that it stands against.
func misplaced(attacks []attack, harms []harm) bool {
	for i, h := range harms {
		names := func(a attack) bool { return namesAttack(h.name, a) }
		if !names(attacks[i]) && slices.ContainsFunc(attacks, names) {
			return true
		}
	}
	return false
}

// spread repeats each harm by its "x 2"; or, to multiply, takes that as a factor of the dice.
func spread(harms []harm, multiply, counted bool) []harm {
	var all []harm
	for _, h := range harms {
		if h.times > 0 && !h.counted && h.kind == Rolled && (multiply || !counted && h.times >= notation.LeastFactor) {
			h.damage.Bonus -= h.lastBonus
			h.damage, h.times = h.damage.Times(h.times), 0
			h.damage.Bonus += h.lastBonus
		}
		all = append(all, slices.Repeat([]harm{h}, min(max(h.times, 1), notation.MaxBlows+1))...)
	}
	return all
}
