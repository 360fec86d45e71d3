package statblock

import (
	"fmt"
	"slices"
)

// pairBest tries the readings of attacks and damage, the likeliest first, until their numbers agree.
func pairBest(ways []choice[attack], harms []harm) (pairing, error) {
	harmWays := choices(harms)
	for _, loosely := range []bool{false, true} {
		for _, harmWay := range harmWays {
			for _, way := range ways {
				var p pairing
				if used := flatten(way.used, &p); p.match(used, p.without(way.unused, used, harmWay.used), loosely) {
					for _, a := range way.unused {
						p.setAside(a)
					}
					for _, h := range harmWay.unused {
						if h.kind != ByWeapon || len(h.effects) > 0 || h.damage.Bonus != 0 {
							p.spare = append(p.spare, h.item)
						}
					}
					return p, nil
				}
			}
			if len(harmWay.used) == 1 && !loosely && (len(harms) < 3 || harms[len(harms)-1].kind != ByWeapon) {
				break // One figure serves for any number of attacks, so no other reading is called for.
			}
		}
	}
	return pairing{}, fmt.Errorf("the number of attacks is %d, but there is damage for %d; give one figure for each, like 1d3/1d3/1d6",
		countBlows(flatten(ways[0].used, &pairing{})), len(spread(harmWays[0].used, false, true)))
}

// without sets aside the damage that is named only for attacks which were not chosen, and returns the rest. A power
// stands in for one blow alone, so what follows it may yet be chosen.
func (p *pairing) without(unused, used []attack, harms []harm) (rest []harm) {
	for i, h := range harms {
		names := func(a attack) bool { return namesAttack(h.name, a) }
		namesUsed := func(other harm) bool { return len(used) > 0 && namesAttack(other.name, used[0]) }
		if (i > 0 || slices.ContainsFunc(harms, namesUsed)) && slices.ContainsFunc(unused, names) && !unused[0].isPower() && !slices.ContainsFunc(used, names) {
			p.spare = append(p.spare, h.item)
		} else {
			rest = append(rest, h)
		}
	}
	return rest
}

// match pairs attacks with harms one for one; or, loosely, gives a harm to each kind of attack or one to all. It tries
// them under each leeway.
func (p *pairing) match(attacks []attack, harms []harm, loosely bool) bool {
	for _, keep := range leeways {
		var trial pairing
		kept := trial.keepAttacks(attacks, keep)
		dealt := trial.keepHarms(harms, attacks, kept == nil, keep)
		// Words between slashes, in a list that has an item for each attack, hold the place of a blow.
		placed := len(kept) == len(harms) && slices.ContainsFunc(trial.riders, func(h harm) bool { return h.joint.is("/") })
		if len(dealt) == 0 || loosely && !keep.words && placed {
			continue
		}
		if last := &dealt[len(dealt)-1]; last.bare != nil && len(attacks) > 1 && attacks[len(attacks)-1].optional && !keep.optional {
			trial.specials[len(trial.specials)-1].takeLastDice(last)
		} else {
			dealt = splitSums(kept, dealt)
		}
		if loosely {
			kept = trial.keepPlainBlows(kept, dealt)
		}
		trial.strikes = deal(kept, dealt, loosely)
		wanting := !keep.optional && trial.lacksOptional(attacks) || !keep.powers && len(dealt) == len(attacks) && trial.hasDiceOfPower(attacks, kept)
		if trial.strikes != nil && !wanting {
			p.add(trial)
			return true
		}
	}
	return false
}

// lacksOptional reports whether the last of "2 claws + bite" must be a blow, since the claws would otherwise differ, or take its dice.
func (p *pairing) lacksOptional(attacks []attack) bool {
	return slices.ContainsFunc(attacks, func(a attack) bool {
		takesDice := func(s strike) bool { return namesAttack(s.harm.name, a) && !namesAttack(s.harm.name, s.attack) }
		return a.optional && (isNatural(a.name) && p.hasUnlikeTwins() || !a.isPower() && slices.ContainsFunc(p.strikes, takesDice))
	})
}

// hasDiceOfPower reports whether the blows of "2 claws, bite, hug" or "bite, breath" have shared out a figure for each attack.
func (p *pairing) hasDiceOfPower(attacks, kept []attack) bool {
	hasPower := len(kept) < len(attacks) && slices.ContainsFunc(attacks, func(a attack) bool { return a.isPower() && !a.optional })
	return hasPower && (p.hasUnlikeTwins() || len(kept) == 1 && kept[0].count == 0 && !kept[0].isSeveral())
}
