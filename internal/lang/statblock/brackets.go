package statblock

import "slices"

// readBrackets reads an attack's damage, the list of the blows that it counts, or a remark.
func (r *reader) readBrackets(a *attack, inner phrase) error {
	if times, ok := inner.at(1).number(); ok && len(inner) == 2 && inner[0].is("x") && a.count <= 1 {
		a.count = times
		return nil
	}
	if a.name == nil && r.damage != nil && isOtherCount(inner) {
		r.leave("attacks", inner)
		return nil
	}
	inner = withoutBonusLabel(inner)
	if bonus, length := bonusToHit(inner); a.bonus == nil && startsWithBonus(inner) {
		a.bonus = &bonus
		if inner = inner[length:].trim(); len(inner) == 0 {
			return nil
		}
	}
	if a.name == nil && a.harms == nil && a.parts == nil && r.listsBlows(inner) {
		var err error
		if a.parts, err = r.readAttacks(inner); a.isSingle() {
			offerEach(a.parts)
		}
		return err
	}
	harms, err := readHarms(inner)
	rolled := slices.ContainsFunc(harms, harm.isRolled)
	if dice := slices.IndexFunc(harms, func(h harm) bool { return h.kind == ByWeapon || h.isRolled() && h.tokens.hasRoll() }); rolled && dice > 0 && harms[dice].joint.is(",", ";") {
		for _, words := range harms[:dice] { // Those before the dice, as in (long reach, 1d6), are no blows.
			a.remarks = append(a.remarks, words.tokens)
		}
		harms = harms[dice:]
		harms[0].joint = token{}
	}
	switch {
	case err != nil:
		return err
	case rolled && !inner.hasRoll() && inner.mentions("per", "/") && r.hasDamageDice(): // How often, as in (1/day).
		a.remarks = append(a.remarks, inner)
	case (!rolled || inner.at(1).is("x") && !inner.hasRoll()) && inner.mentions("close", "near", "far", "range", "ranged", "reach", "melee", "missile", "thrown", "'"):
		r.Remarks = appendRemark(r.Remarks, inner)
	case a.harms == nil, rolled && !a.hasDice(), inner.hasRoll() && slices.ContainsFunc(a.harms, harm.isShare):
		a.replaceHarms(harms)
	default:
		a.remarks = append(a.remarks, inner)
	}
	return nil
}

// isOtherCount reports whether brackets hold another number of attacks, as in "3 (5)" or "1 (3/2 with a sword)".
func isOtherCount(inner phrase) bool {
	if inner.at(0).is("or") {
		inner = inner[1:]
	}
	isRate := sum(inner, "/") == 3 && !inner.at(3).is("-", "/")
	return inner.at(0).kind == numberToken && (len(inner) == 1 || isRate || inner[1].is("with", "if", "when"))
}

// withoutBonusLabel drops the label of "AB +3" or "to hit: +3", where a phrase starts so.
func withoutBonusLabel(p phrase) phrase {
	l, length := longestLabel(p)
	if value := p[length:].trimStart(); (l.field == THAC0 || l.field == AttackBonus) && startsWithBonus(value) {
		return value
	}
	return p
}

// startsWithBonus reports whether the first clause in brackets is a bonus to hit.
func startsWithBonus(inner phrase) bool {
	_, length := inner.signed()
	rest := inner[length:]
	return length > 0 && (len(rest) == 0 || rest[0].is(",", ";") || rest.upTo(",", ";").tight() == "tohit")
}

// listsBlows reports whether the brackets after a bare count name its blows, as in "3 (2 claws, bite)".
func (r *reader) listsBlows(inner phrase) bool {
	counted := inner.at(0).kind == numberToken && inner.at(1).kind == wordToken && points(inner[1:]) == 0
	return (counted || inner.at(0).kind == wordToken) && (r.damage != nil || len(items(inner)) > 1 && inner.has(token.isFigure))
}
