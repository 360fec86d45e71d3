package statblock

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// readCount reads the number that an attack starts with, and returns the rest.
func (r *reader) readCount(a *attack, p phrase) (phrase, error) {
	for p.at(0).is("either", "a", "an") && len(p) > 1 {
		p = p[1:]
	}
	if isCount(p.at(0).inner) && len(p) > 1 { // (2) claws
		p = slices.Concat(p[0].inner, p[1:])
	}
	if p.at(0).is("pair") && p.at(1).is("of") {
		p = slices.Concat(scan("2"), p[2:])
	}
	if name := p[:p.words()]; p.at(0).is("both") && isPlural(name) && !name.mentions("hands") {
		p = slices.Concat(scan("2"), p[1:])
	}
	if p.at(0).is("up") && p.at(1).is("to") {
		r.note("it has %v attacks, and makes them all", p[:min(3, len(p))])
		p = p[2:]
	}
	if r.countsAttacks(p) {
		dice, _, _ := strings.Cut(p[0].text, "d")
		p = slices.Concat(scan(cmp.Or(dice, "1")), p[1:])
		r.note("the number of attacks varies, and the lowest, %s, is used", p[0].text)
	}
	n, ok := p.at(0).count()
	if !ok || p.at(1).is("handed") {
		return p, nil
	}
	rest := p[1:]
	if unit := feet(rest); unit > 0 { // The length of a 10' pole.
		r.Remarks = appendRemark(r.Remarks, p[:1+unit])
		return rest[unit:].trimStart(), nil
	}
	if rest.at(0).is("-", "to") && rest.at(1).kind == numberToken {
		if rest = rest[2:]; len(rest) == 0 && r.damage == nil {
			if a.joint.is("/") || len(items(r.attacks.value)) > 1 {
				return p, nil // One of a routine, as in 1-3/1-3/1-6.
			}
			return nil, fmt.Errorf("%q may be damage or a number of attacks that varies; write one number, or 1 (%[1]s)", p.String())
		}
		if r.damage == nil && !rest.has(token.isFigure) {
			return p, nil
		}
		r.note("the number of attacks varies, and the lowest, %d, is used", n)
	} else if rest.at(0).is("-") && rest.at(1).is("handed") {
		return rest[2:], nil
	}
	if n == 0 {
		a.harms = []harm{{kind: Harmless}}
	}
	if a.count = n; rest.at(0).is("x", ":") {
		rest = rest[1:]
	}
	return rest, nil
}

// settleCount warns of a part of the body that has no count and may be several. With dice for "each", a plural is two.
func (r *reader) settleCount(a *attack) {
	if a.count > 0 || a.name == nil || len(a.harms) != 1 || a.harms[0].times > 0 {
		return
	}
	switch each := a.harms[0].each; {
	case each && a.isSeveral() && (isNatural(a.name) || a.name.mentions(pairWords...)):
		a.count = 2
		r.note("it does not say how many %v, so it is given two", a.name)
	case !isNatural(a.name):
	case each && a.joint.kind == endToken, // After others, it may be their damage too.
		a.name.mentions(pairWords...):
		r.note(uncounted, shorten(a.tokens.String()))
	}
}

// notePlurals warns of such as the claws of "claws (1d4), bite (1d8)", which make one blow among others.
func (r *reader) notePlurals(strikes []strike) {
	for i, s := range strikes {
		a := s.attack
		same := func(other strike) bool { return other.attack.name.String() == a.name.String() }
		alone := !slices.ContainsFunc(strikes[:i], same) && !slices.ContainsFunc(strikes[i+1:], same)
		if len(strikes) > 1 && alone && a.isSeveral() && isNatural(a.name) && a.hasDice() {
			r.note(uncounted, shorten(a.tokens.String()))
		}
	}
}

const uncounted = "%q does not say how many, so it is given one; write the number before it"

// feet returns the length of the "ft" or "-foot" that a phrase starts with, or 0.
func feet(p phrase) int {
	switch {
	case p.at(0).is("'", "ft", "foot"):
		return 1
	case p.at(0).is("-") && p.at(1).is("ft", "foot"):
		return 2
	}
	return 0
}

// countsAttacks reports whether a phrase starts with dice for a number of attacks, as in "1d4 arms (1d6)".
func (r *reader) countsAttacks(p phrase) bool {
	if p.at(0).kind != diceToken {
		return false
	}
	if r.hasDamageDice() && len(items(r.attacks.value)) == 1 {
		return !r.damage.value.mentions(p[0].text)
	}
	name := p[1:].words()
	if p.at(1).is("x") && p.at(2).kind == wordToken {
		return true
	}
	if r.byLevel && r.damage == nil && name > 0 && points(p[1:]) == 0 && !p[1].is("damage", "dmg", "or", "plus") {
		return true // Such games put damage in brackets.
	}
	return name > 0 && isPlural(p[:name+1]) && !p[1].is("plus", "points", "pts") &&
		(isRoll(diceWithin(p[1:])) || r.damage != nil || isEffect(p.at(name+1).inner))
}
