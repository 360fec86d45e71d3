package statblock

import "slices"

// Some writers put a figure before its label.

// figureFirst reads "4 hp each", "2+1 HD (9 hp)", "8 morale" or "1d6 damage" where that is the whole of a clause, and "2 attacks".
func figureFirst(p phrase) (entry, int) {
	n := 0
	for p.at(n).isFigure() || n > 0 && p.at(n).is("+", "-", "/") {
		n++
	}
	if e, length := damageFirst(p, n); length > 0 {
		return e, length
	}
	l, length := longestLabel(p[n:])
	attacks := p.at(1).is("attack", "attacks") || p.at(1).is("att", "atts", "atk", "atks") && p.at(2).is(",", ";")
	if n == 1 && p[0].kind == numberToken && attacks && length == 1 {
		return entry{label: l, typed: p[1].typed, value: slices.Clone(p[:1])}, 2
	}
	follows := l.field == HD || l.field == HP || l.field == THAC0 || l.field == Morale
	if !p.at(n-1).isFigure() || length == 0 || !follows || isOrdinal(p) {
		return entry{}, 0
	}
	e, end := entry{label: l, typed: p[n : n+length].typed(), value: slices.Clone(p[:n])}, n+length
	if tail := p.at(end); l.field == HP && tail.is("each", "ea") || l.field == HD && tail.inner.mentions("hp") {
		e.value, end = append(e.value, tail), end+1
	}
	after := p.at(end)
	if after.is(":", ".") && p[end:].trimStart().startsWithFigure() && p[n].gap >= lineBreak { // The figure ends the line before.
		return entry{}, 0
	}
	another := l.field == HP && isAttack(p[end:]) || l.field == Morale && p[end:].words() >= shortestSentence
	if after.kind == endToken || after.isSeparator() || after.is(":") || another {
		return e, end
	}
	return entry{}, 0
}

// damageFirst reads "1d6 damage" or "1d6 fire damage" where that ends a clause, or has only an effect after it. The dice
// are so many tokens long.
func damageFirst(p phrase, dice int) (entry, int) {
	if !isRoll(p) || !p.at(dice-1).isFigure() {
		return entry{}, 0
	}
	for at := dice; at < dice+min(maxNameWords, p[dice:].words()); at++ {
		l, length := longestLabel(p[at:])
		after := p.at(at + 1)
		ends := after.kind == endToken || after.isSeparator() || after.is("+", "plus") && p.at(at+2).kind == wordToken ||
			after.is(":") && !p[at+1:].trimStart().startsWithFigure()
		if l.field == Damage && length == 1 && ends && (at == dice || len(l.key) > 1) {
			return entry{label: l, typed: p[at].typed, value: slices.Clone(p[:at])}, at + 1
		}
	}
	return entry{}, 0
}
