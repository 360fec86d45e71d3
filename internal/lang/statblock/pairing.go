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

// A leeway says which of the items that may be no blows are taken as blows.
type leeway struct {
	powers, optional bool // among the attacks: "breath", and the gaze of "1 + gaze"
	words, asides    bool // among the damage: "poison", and "hug 2-8"
}

var leeways = []leeway{
	{}, {asides: true}, {words: true}, {powers: true}, {powers: true, asides: true}, {powers: true, words: true},
	{optional: true}, {true, true, true, true},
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
			special := &trial.specials[len(trial.specials)-1]
			special.tokens, last.damage = slices.Concat(special.tokens, last.extra), *last.bare
			special.tokens[len(special.tokens)-len(last.extra)].gap = space
		} else {
			dealt = splitSums(kept, dealt)
		}
		if loosely {
			kept = trial.keepPlainBlows(kept, dealt)
		}
		trial.strikes = deal(kept, dealt, loosely)
		// The last of "2 claws + bite" is a blow, if the claws would otherwise differ, or take its dice.
		lacksBlow := !keep.optional && slices.ContainsFunc(attacks, func(a attack) bool {
			takesDice := func(s strike) bool { return namesAttack(s.harm.name, a) && !namesAttack(s.harm.name, s.attack) }
			return a.optional && (isNatural(a.name) && trial.hasUnlikeTwins() || !a.isPower() && slices.ContainsFunc(trial.strikes, takesDice))
		})
		// Nor may the blows of "2 claws, bite, hug" or "bite, breath" share out the dice of the power.
		setAside := slices.ContainsFunc(attacks, func(a attack) bool { return a.isPower() && !a.optional }) && !keep.powers
		overflows := trial.hasUnlikeTwins() || len(kept) == 1 && kept[0].count == 0 && !kept[0].isSeveral()
		if trial.strikes != nil && !lacksBlow && (!setAside || len(dealt) != len(attacks) || len(kept) == len(attacks) || !overflows) {
			p.add(trial)
			return true
		}
	}
	return false
}

// keepAttacks returns the attacks that are blows, and lists the rest as powers.
func (p *pairing) keepAttacks(attacks []attack, keep leeway) (kept []attack) {
	for _, a := range attacks {
		if len(attacks) > 1 && (a.optional && !keep.optional || !a.optional && a.isPower() && !keep.powers) {
			p.specials = append(p.specials, a.item)
		} else {
			kept = append(kept, a)
		}
	}
	return kept
}

// keepPlainBlows is keepAttacks where there is no more damage than the first attack needs. Nothing then shows that the
// last of "1 spear, thrown", "1 sword and shield" or "2 claws, 1 roar" is a blow.
func (p *pairing) keepPlainBlows(attacks []attack, harms []harm) (kept []attack) {
	unlike := func(h harm) bool { return h.each || h.damage != harms[0].damage }
	if len(attacks) == 0 || slices.ContainsFunc(harms, unlike) || len(harms) > 1 && len(harms) != attacks[0].count {
		return attacks
	}
	for i, a := range attacks {
		uncounted := a.count == 0 && (a.joint.isSeparator() || harms[0].isRolled() && (attacks[0].count > 0 || a.joint.is("+")))
		isPlus := a.joint.is("+") && a.tokens[0].is("1") && a.tokens[0].gap == noGap // sword +1 flame tongue
		doubtful := uncounted || a.mayBeEffect() || a.name != nil && (isPlus || len(harms) > 1)
		if i > 0 && doubtful && !isNatural(a.name) && !a.namesWeapon() {
			p.specials = append(p.specials, a.item)
		} else {
			kept = append(kept, a)
		}
	}
	return kept
}

// keepHarms returns the harms that are of blows, and lists the rest as powers and effects.
func (p *pairing) keepHarms(harms []harm, attacks []attack, uncounted bool, keep leeway) (dealt []harm) {
	aside := false
	for i, h := range harms {
		// Words between slashes hold the place of a blow, and others are an effect of the last.
		ridesOnAll := len(attacks) == 1 && attacks[0].name != nil && harms[0].isRolled() && !h.joint.is("/") // 2 fangs (1d4, poison)
		holdsPlace := keep.words && !ridesOnAll || h.kind != InWords || i == 0 || uncounted && h.joint.is("/")
		switch {
		case i > 0 && (!keep.asides && (h.isAside(attacks) || aside && h.joint.is("/")) || h.isOfNoAttack(attacks)):
			aside = true
			p.specials = append(p.specials, h.item)
		case holdsPlace && (!h.each || h.kind != InWords):
			dealt = append(dealt, h)
			aside = aside || slices.ContainsFunc(h.effects, func(effect phrase) bool { return isRake(effect) && effect.hasRoll() })
		default:
			p.riders = append(p.riders, h)
		}
	}
	return dealt
}

func isRake(name phrase) bool { return name.mentions("rear", "hind") }

// splitSums makes a blow of each of the dice of a sum, where the attacks call for that. A plus or an "and" must join them too,
// as in "2 claws + 1 bite" with "1d3 + 1d6", or else a bare count must be that of the dice.
func splitSums(attacks []attack, harms []harm) []harm {
	var terms []harm
	for _, h := range harms {
		terms = append(terms, h.terms()...)
	}
	if len(terms) == len(harms) {
		return harms
	}
	split := pairing{strikes: deal(attacks, terms, false)}
	joined := slices.ContainsFunc(attacks, func(a attack) bool { return a.joint.is("+", "and", "&") && !a.optional && !a.mayBeEffect() })
	switch {
	case len(attacks) == 1 && attacks[0].name == nil && attacks[0].count > 1 && split.strikes != nil && !harms[len(harms)-1].each:
		terms[len(terms)-1].doubt = "the dice of a sum are taken as those of different blows; write it once for each blow if all do the sum"
		return terms
	case joined && (len(terms) == len(attacks) || split.strikes != nil && !split.hasUnlikeTwins()):
		return terms
	}
	return harms
}

// terms returns a harm for each of the dice of a sum. Its effects go with the last.
func (h harm) terms() []harm {
	var first, last harm
	if h.bare == nil {
		return []harm{h}
	}
	_, errFirst := first.readRoll(scan(h.bare.String()))
	if _, errLast := last.readRoll(h.extra); errFirst != nil || errLast != nil {
		return []harm{h}
	}
	h.damage, h.bare, h.extra = first.damage, first.bare, first.extra
	h.effects, last.effects = nil, h.effects
	return append(h.terms(), last)
}

// isAside reports whether dice after a comma are named as something other than a blow, as in "1-6, hug 2-8".
func (h harm) isAside(attacks []attack) bool {
	recurs := h.perTime || h.tokens.mentions("round")
	apart := h.joint.is(",", ";") || h.joint.is("then") && recurs
	other := (h.name != nil || recurs || h.tokens.mentions(conditionWords...)) && (!isNatural(h.name) || isRake(h.name))
	names := func(a attack) bool { return namesAttack(h.name, a) && !a.optional && isRake(h.name) == isRake(a.name) }
	return h.isRolled() && apart && other && !slices.ContainsFunc(attacks, names)
}

// isOfNoAttack reports whether a harm after a comma is such as "rake 1d6 if both hit", where the attacks have names and that is none.
func (h harm) isOfNoAttack(attacks []attack) bool {
	name := h.tokens[:h.tokens.words()]
	mayBe := func(a attack) bool { return a.name == nil || namesAttack(name, a) && !a.optional }
	return h.joint.is(",", ";") && len(name) > 0 && isConditional(h.tokens) && len(attacks) > 0 && !slices.ContainsFunc(attacks, mayBe)
}
