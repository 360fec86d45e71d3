package statblock

import "slices"

// A plus between dice mostly adds them up. Here the list of attacks shows that it does not.

// takeLastDice gives a power the dice that end a sum, as the 2d8 of "1d6 + 2d8" is that of the hug in "1 bite + hug".
func (it *item) takeLastDice(h *harm) {
	it.tokens, h.damage = slices.Concat(it.tokens, h.extra), *h.bare
	it.tokens[len(it.tokens)-len(h.extra)].gap = space
}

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
