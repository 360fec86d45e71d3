package statblock

import "slices"

// A leeway says which of the items that may be no blows are taken as blows.
type leeway struct {
	powers, optional bool // among the attacks: "breath", and the gaze of "1 + gaze"
	words, asides    bool // among the damage: "poison", and "hug 2-8"
}

var leeways = []leeway{
	{}, {asides: true}, {words: true}, {powers: true}, {powers: true, asides: true}, {powers: true, words: true},
	{optional: true}, {true, true, true, true},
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
