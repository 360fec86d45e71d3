package statblock

import (
	"regexp"
	"slices"
)

var occasion = regexp.MustCompile(`^(?:(?:once|twice|thrice|\d+x?|\w+times)(?:/|per|a)day|saves?(?:vs\.?\pL+)?forhalf)$`)

// isOccasional reports whether an attack is no part of every round's blows, as "spit (2d6, 3/day)" is not.
func (a attack) isOccasional() bool {
	limited := slices.ContainsFunc(a.tokens, func(t token) bool {
		clauses := t.inner.cut(",", ";")
		return len(clauses) <= 2 && !isEffect(clauses[0]) && occasion.MatchString(clauses[len(clauses)-1].tight())
	})
	return limited || a.name.String() == "charge" || a.name.at(0).is("if", "when") || isConditional(a.tokens)
}

// isConditional reports whether such as "if both claws hit" or "only against one who is held" is said of a blow itself.
// It is not where it follows an effect or further dice, as in "bite 1d8 (hug for 2d8 if both claws hit)".
func isConditional(p phrase) bool { return isConditionalAfter(0, p) }

// isConditionalAfter is isConditional for a phrase that comes after so many runs of dice.
func isConditionalAfter(rolls int, p phrase) bool {
	for i, t := range p {
		if isHitCondition(p[i:]) || t.is("if", "vs", "against") && (p.at(i-1).is("only") || p[len(p)-1].is("only")) {
			before := p[:i].trim()
			for before.at(len(before)-1).is("only", "more", "damage", "dmg") {
				before = before[:len(before)-1].trim()
			}
			last := before.at(len(before) - 1)
			return last.kind == endToken || (last.isFigure() || last.inner.hasRoll()) && rolls+countRolls(before) == 1
		}
		if t.inner != nil && isConditionalAfter(rolls+countRolls(p[:i]), t.inner) {
			return true
		}
	}
	return false
}

func isHitCondition(p phrase) bool {
	return p[0].is("if", "after", "when") && p[len(p)-1].is("hit", "hits") && !p.mentions("it")
}

// countRolls returns how many runs of dice a phrase has. Those that slashes join are one run.
func countRolls(p phrase) int {
	n := 0
	for i, t := range p {
		if n += countRolls(t.inner); isRoll(p[i:]) && !p.at(i-1).is("/") {
			n++
		}
	}
	return n
}
