package statblock

import (
	"regexp"
	"slices"
)

var occasion = regexp.MustCompile(`^(?:(?:once|twice|thrice|\d+x?|\w+times)(?:/|per|a)day|saves?(?:vs\.?\pL+)?forhalf)$`)

// isOccasional reports whether an attack is no part of every round's blows, as "spit (2d6, 3/day)" is not.
func (a attack) isOccasional() bool {
	limits := func(clause phrase) bool { return occasion.MatchString(clause.tight()) && !clause.mentions("poison") }
	limited := slices.ContainsFunc(a.tokens, func(t token) bool {
		clauses := t.inner.cut(",", ";")
		first, last := clauses[0], clauses[len(clauses)-1]
		return len(clauses) <= 2 && (limits(last) && !isEffect(first) || limits(first) && isRoll(last))
	})
	return limited || a.name.at(0).is(asideNames...) && !isNatural(a.name) || a.name.at(0).is("if", "when") || isConditional(a.tokens)
}

// isOccasionalAfter is isOccasional for a later blow of a routine. What is said of one that is like the first, as in
// "1d4/1d4 (only against the living)", is said of them all.
func (s strike) isOccasionalAfter(first strike) bool {
	alike := s.harm.damage == first.harm.damage && s.attack.name.String() == first.attack.name.String()
	return (!alike || s.harm.tokens.mentions("hit", "hits")) && (s.attack.isOccasional() || isConditional(s.harm.tokens))
}

// isConditional reports whether such as "if both claws hit" or "only against one who is held" is said of a blow itself.
// It is not where it follows an effect, a bonus or further dice, as in "bite 1d8 (hug for 2d8 if both claws hit)".
func isConditional(p phrase) bool { return isConditionalAfter(0, p) }

// isConditionalAfter is isConditional for a phrase that comes after so many runs of dice.
func isConditionalAfter(earlier int, p phrase) bool {
	rolls := earlier
	for i, t := range p {
		onHit := isHitCondition(p[i:]) || i == 0 && rolls == 0 && isHitCondition(p.upTo(",", ";"))
		if onHit || t.is("if", "vs", "against") && (p.at(i-1).is("only") || p[len(p)-1].is("only")) {
			before := p[:i].trim()
			for before.at(len(before)-1).is("only", "more", "damage", "dmg") {
				before = before[:len(before)-1].trim()
			}
			return len(before) == 0 || earlier+countRolls(before) == 1 && endsInDice(before) && (onHit || !isSigned(before[max(0, len(before)-2):]))
		}
		if t.inner != nil && isConditionalAfter(rolls, t.inner) {
			return true
		}
		rolls += rollsAt(p, i)
	}
	return false
}

func isHitCondition(p phrase) bool {
	return p.at(0).is("if", "after", "when") && p[len(p)-1].is("hit", "hits") && !p.mentions("it")
}

func endsInDice(p phrase) bool {
	clauses, last := p.cut(",", ";"), p[len(p)-1]
	return last.isFigure() && clauses[len(clauses)-1].hasRoll() || last.inner.hasRoll()
}

// countRolls returns how many runs of dice a phrase has.
func countRolls(p phrase) (n int) {
	for i := range p {
		n += rollsAt(p, i)
	}
	return n
}

// rollsAt returns how many runs of dice start at a token, or within it. Those that slashes join are one run.
func rollsAt(p phrase, i int) int {
	if isRoll(p[i:]) && !p.at(i-1).is("/") {
		return 1
	}
	return countRolls(p[i].inner)
}
