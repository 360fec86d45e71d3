package statblock

import (
	"slices"
	"strings"
)

// joinRolls gives an attack back the dice that were cut from it: those after the slashes of "3 claws 1d3/1d3/1d6", and
// after the comma of "bite, 1d6". So too the bonus of "bite, +2, 1d6" or "bite, +2 (1d6)".
func joinRolls(list []item) (joined []item) {
	for _, it := range list {
		var last phrase
		_, signed := bonusToHit(it.tokens)
		bonus := signed > 0 && it.joint.is(",") && (signed == len(it.tokens) || isRoll(it.tokens[signed].inner))
		if len(joined) > 0 && (isRoll(it.tokens) || bonus) && !isRoll(joined[len(joined)-1].tokens) {
			last = joined[len(joined)-1].tokens
		}
		end := last.at(len(last) - 1)
		awaits := end.kind == wordToken || last.at(len(last)-2).is("+", "-", "x") || bonus && (end.kind == groupToken || it.tokens.mentions("hit"))
		switch bare := slices.ContainsFunc(last, func(t token) bool { return t.kind == diceToken || t.is("-") }); {
		case it.joint.is("/") && bare:
			joined[len(joined)-1].tokens = slices.Concat(last, phrase{it.joint}, it.tokens)
		case it.joint.is(",") && awaits && !last.hasRoll() && !isEffect(last):
			joined[len(joined)-1].tokens = slices.Concat(last, it.tokens)
		default:
			joined = append(joined, it)
		}
	}
	return joined
}

// splitAtPlus parts "1 bite + gaze" and "1 bite + 2 claws", but not "bite +2 (1d6)" or "bite 1d6 + poison".
func splitAtPlus(p phrase) []phrase {
	if len(p) == 3 && (p[0].kind == numberToken || p[0].kind == rateToken) && p[1].is("+") && p[2].kind == numberToken {
		return []phrase{p[:1], p[2:]}
	}
	rolled := false
	for i, t := range p {
		next := p[i+1:]
		if rolled = rolled || isRoll(p[i:]); rolled {
			if t.is("+", "plus") && shapeOf(next).isPlain() {
				return append([]phrase{p[:i]}, splitAtPlus(next)...)
			}
			continue
		}
		if lacksComma(p[:i+1], next) {
			return append([]phrase{p[:i+1]}, splitAtPlus(next)...)
		}
		if i > 0 && t.is("+", "plus") && startsAnother(p[:i], next) {
			return append([]phrase{p[:i]}, splitAtPlus(next)...)
		}
	}
	return []phrase{p}
}

// lacksComma reports whether an attack ends with its damage in brackets, and another with its own follows at once.
func lacksComma(p, next phrase) bool {
	name, inner := p[:len(p)-1], p[len(p)-1].inner
	// In "bite (1) kick (1d4)" the 1 is damage, but the 2 of "claws (2)" may be a count.
	fixed := isCount(inner) && isNatural(name) && !isPlural(name) && isNatural(next[:next.words()])
	starts := next.at(0).kind == numberToken || next.words() > 0 && !next[0].is("plus", "each", "x") && !next[0].is(functionWords...)
	isDamage := func(t token) bool { return isRoll(t.inner) || t.inner.tight() == "byweapon" }
	return (inner.hasRoll() || fixed) && starts && slices.ContainsFunc(next, isDamage)
}

// startsAnother reports whether a plus stands between two attacks, and is no sign of a bonus.
func startsAnother(before, next phrase) bool {
	last := before[len(before)-1]
	if len(before) == 2 && before[0].kind == numberToken && last.inner.words() > 0 { // 2 (claws) + 1 (bite)
		if next.at(0).kind == numberToken && next.at(1).inner.words() > 0 {
			return true
		}
	}
	if last.inner.hasRoll() && countsThings(next) && next.hasRoll() { // 1 sword (1d8) + 1 parrying dagger (1d4)
		return true
	}
	named := before.has(func(t token) bool { return t.kind == wordToken && !t.is("x") })
	named = named || isCount(before) && (isNatural(next) || next.mentions("off", "off-hand")) && !next.hasRoll() // 1 + 1 tail
	return next.at(0).kind == wordToken || named && !last.is(functionWords...) && startsCounted(next)
}

// startsCounted tells the "2 claws" that may follow a plus from a bonus, as in "+2 to hit" or "+2 doing 1d6".
func startsCounted(p phrase) bool {
	name := p[sum(p, "-"):]
	name = name[:name.words()]
	switch {
	case p.at(0).kind != numberToken, len(name) == 0, name[0].is(functionWords...), name[0].is("melee", "ranged", "missile", "damage", "dmg", "vs"):
		return false
	case name[0].is("x"), isNatural(name), isPlural(name):
		return true
	}
	stem, isParticiple := strings.CutSuffix(name[0].text, "ing")
	return p[0].is("1") && (!isParticiple || !strings.ContainsAny(stem, "aeiou")) // A sling is none.
}
