package statblock

import (
	"slices"
	"strings"
)

// Some writers give their attacks or their damage no label, and put them after any other field.

// takeUnlabeled keeps the attacks or the dice that stand in what a field has left unread, and returns the rest.
func (r *reader) takeUnlabeled(e entry, rest phrase) phrase {
	switch {
	case r.attacks != nil || e.field.isText():
		return rest
	case r.unlabeled == nil && isAttack(rest.trim()):
		r.unlabeled = &entry{label: label{field: Attacks}, typed: "attack", value: rest.trim()}
		return nil
	case r.unlabeled == nil && laterAttack(rest) > 0:
		r.unlabeled = &entry{label: label{field: Attacks}, typed: "attack", value: rest[laterAttack(rest):].trim()}
		return rest[:laterAttack(rest)]
	case r.unlabeled != nil && startsNaturalAttack(rest.trim()):
		r.unlabeled.value = slices.Concat(r.unlabeled.value, scan(","), rest.trim())
		return nil
	case r.has(Attacks) || r.has(Damage) || r.isRow:
		return rest
	case e.key == "equipment" && r.unlabeled == nil:
		gear := e.value.cut(",", ";")
		if i := slices.IndexFunc(gear, func(p phrase) bool { return isAttack(p) && isRoll(p[len(p)-1].inner) }); i >= 0 {
			r.unlabeled = &entry{label: label{field: Attacks}, typed: "attack", value: gear[i]}
		}
		return rest
	case e.field == Peaceful || e.field == Save:
		own := e.value[:len(e.value)-len(rest)]
		at := slices.IndexFunc(own, func(t token) bool { return t.kind == diceToken })
		if at > 0 && hasNoDice(e.label) && !own[at-1].is("act") { // Action dice are no damage.
			r.takeDice(own[at:])
		}
		return rest
	case e.field == Appearing, (e.field == HD || e.field == HP) && strings.HasSuffix(rest.trim().at(0).text, "d8"): // These may be hit dice.
		return rest
	}
	return r.takeDice(rest)
}

// laterAttack returns where a clause such as "bite 1d6" starts, after others, or 0.
func laterAttack(p phrase) int {
	for i, t := range p {
		if t.is(",", ";", "|") && startsNaturalAttack(p[i+1:]) && p.trim().words() > 0 && !p[:i].hasRoll() {
			return i + 1
		}
	}
	return 0
}

// takeDice keeps the dice that a phrase starts with, if it does, with their effect, and returns the rest.
func (r *reader) takeDice(p phrase) phrase {
	dice := p.trim()
	if dice.at(0).kind != diceToken || !isRoll(dice) {
		return p
	}
	n := sum(dice, "+", "-", "/")
	if isElement(dice.at(n)) {
		n++
	}
	if dice.at(n).is("+", "plus") && isEffect(dice[n+1:min(n+2, len(dice))]) {
		n += 2
	}
	if dice.at(n).is("per") && isNatural(dice[n+1:min(n+2, len(dice))]) {
		n += 2
	}
	r.bareDice = append(r.bareDice, dice[:n])
	if save, ok := readRank(dice[n:]); ok && len(dice) == n+2 && len(save.Class) <= 2 && r.has(HD) && !r.has(Save) { // HD 2 AC 6 1d8 F2
		r.SaveAs = &save
		return nil
	}
	return dice[n:]
}

// useUnlabeled lets what has no label stand in for the attacks or the damage, where neither is given. Of several
// runs of dice, none can be told to be the damage.
func (r *reader) useUnlabeled() {
	switch {
	case r.attacks != nil || r.damage != nil:
		if r.unlabeled != nil {
			r.leave("", r.unlabeled.value)
		}
	case r.unlabeled != nil:
		r.attacks = r.unlabeled
		r.note("%q has no label, and is taken as all its attacks", shorten(r.attacks.value.String()))
	case len(r.bareDice) == 1 && r.weapon == nil:
		r.damage, r.bareDice = &entry{label: label{field: Damage}, typed: "damage", value: r.bareDice[0]}, nil
		r.note("%q has no label, and is taken as its damage", shorten(r.damage.value.String()))
	}
	for _, dice := range r.bareDice {
		r.leave("", dice)
	}
}

// isAttack reports whether a phrase starts as "bite 1d6", "1d6 bite", "2 axes (1d4)", "claw/bite 1d3/1d6" or "4 x arm (poison)" does.
func isAttack(p phrase) bool {
	p = p[:min(len(p), 2*maxClauseTokens)] // It is asked at each token of a long text.
	counted := p.at(0).kind == numberToken
	if counted {
		p = p[1:]
	}
	if counted && points(p) > 0 {
		return false
	}
	if n := p.words(); n > 1 && p[n-1].is("x") && p.at(n).kind == numberToken && isNatural(p[:n-1]) { // claws x2 1d3
		p = slices.Concat(p[:n-1], p[n+1:])
	}
	if p.at(1).is("/") && isNatural(p[:1]) {
		return isAttack(p[2:])
	}
	if words := p.words(); words > 0 {
		if isAttackWithoutDice(p[:words], p[words:], counted) {
			return true
		}
		_, plus := p[words:].signed()
		p = slices.Concat(p[:words], p[words+plus:])
	}
	n := diceAfter(p)
	if n == 0 {
		return p.at(0).kind == diceToken && isNatural(p[sum(p, "+", "-"):].upTo(",", ";"))
	}
	name, after := p[:n].trim(), p.at(n+max(1, sum(p[n:], "+", "-")))
	armed := n <= 2 && !isEffect(name) && !name.mentions("lair", "wild", "regenerates", "takes", "heals", "carries", "potion")
	ends := after.kind != wordToken || after.is("or", "and", "plus", "each", "x", "damage", "dmg")
	return isNatural(name) || armed && ends && p[n:n+1].has(func(t token) bool { return t.kind == diceToken })
}

// startsNaturalAttack reports whether a phrase starts as "bite 1d6" or "2 claws (1d4)" does.
func startsNaturalAttack(p phrase) bool {
	name := p[:min(1, len(p))]
	if p.at(0).kind == numberToken && len(p) > 1 && isPlural(p[1:2]) {
		name = p[1:2]
	}
	return isNatural(name) && isAttack(p)
}

// isAttackWithoutDice knows "4 x arm (poison)", "2 claws (paralysis)" and "bite (1) + ...".
func isAttackWithoutDice(name, rest phrase, counted bool) bool {
	harm := rest.at(0).inner
	if counted && name[0].is("x") && harm != nil {
		return true
	}
	return isNatural(name) && (isCount(harm) && rest.at(1).is("+") || counted && isEffect(harm))
}
