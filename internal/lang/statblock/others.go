package statblock

import "slices"

// The text around a block may give the figures of others, such as a leader or a captive. They are not the monster's.

// withoutPreface takes out the sentences with figures that stand between a name and a block of many lines, and returns them too.
func withoutPreface(p phrase) (rest, preface phrase) {
	startsField := func(i int) bool {
		_, length := longestLabel(p[i:])
		return p[i].gap >= lineBreak && length > 0
	}
	start, end := len(p.firstLine()), 0
	for end < len(p) && !startsField(end) {
		end++
	}
	const fewestWords = 3
	if end <= start || end == len(p) || !p[end-1].is(".") || p[start:].words() < fewestWords || !p[start:end].has(token.isFigure) ||
		p[:start].hasPlainLabel(AC) || !p[end:].hasPlainLabel(AC) || !p[end:].hasPlainLabel(HD) {
		return p, nil
	}
	return slices.Concat(p[:start], p[end:]), p[start:end]
}

// holdsOtherHP reports whether brackets hold only hit points, in a block that goes on to give its own, as in "Riders, on
// horses (hp 11): AC 4; hp 6".
func (s *splitter) holdsOtherHP(i int) bool {
	inner := s.tokens[i].inner
	return inner.hasPlainLabel(HP) && !inner.hasPlainLabel(AC) && slices.ContainsFunc(s.tokens[i+1:].upTo(".").cut(",", ";"), func(clause phrase) bool {
		l, length := longestLabel(clause)
		return length > 0 && l.field == HP && clause[length:].trimStart().startsWithFigure()
	})
}

// isWhole reports whether the entries so far give an AC, hit dice or hit points, and damage.
func (s *splitter) isWhole() bool {
	return s.seen[AC] && (s.seen[HD] || s.seen[HP]) &&
		(s.seen[Damage] || slices.ContainsFunc(s.entries, func(e entry) bool { return e.field == Attacks && e.value.hasRoll() }))
}

// startsLeader reports whether such as "leader hp 30" follows a whole block.
func (s *splitter) startsLeader(p phrase) bool {
	if !p[0].is(leaders...) {
		return false
	}
	if p = p[1:].trimStart(); p.at(0).is("-") {
		p = p[1:]
	}
	l, length := longestLabel(p)
	return length > 0 && l.field <= Damage && s.isWhole()
}

// tellsOfAnother reports whether the prose so far has begun a sentence or another block, as in "One in ten is a leader,
// hp 15" and "Leader: hp 15, THAC0 17". A label that is set like those of a list ends only the sentence.
func (s *splitter) tellsOfAnother(around setting) bool {
	text := s.current().value
	switch {
	case !s.isWhole():
		return false
	case text.at(0).is(leaders...) && text.words() <= 2:
		return true
	case around.startsLine && around.colon:
		return false
	}
	if name := text.upTo(":"); len(name) < len(text) {
		after := trimMarkup(text[len(name)+1:])
		next, length := longestLabel(after)
		return len(after) == 0 || length > 0 && next.field <= Damage
	}
	sentences := text.cut(".", ";", "|")
	return sentences[len(sentences)-1].words() >= shortestSentence
}

// startsSecondBlock reports whether a label gives the AC or the hit dice again, after a name. Nothing that follows is the first block's.
func (s *splitter) startsSecondBlock(i int) bool {
	current := s.current()
	if current == nil || current.field != prose || len(current.value) >= maxClauseTokens || current.value.words() == 0 {
		return false
	}
	l, length := longestLabel(s.tokens[i:])
	opens := s.tokens[i].gap >= lineBreak || s.tokens[i-1].is(":")
	if !opens || l.common || !s.repeats(l) || !s.tokens[i+length:].trimStart().startsWithFigure() {
		return false
	}
	// An AC alone may be that of another part or form.
	return l.field == HD && s.isWhole() || l.field == AC && s.seen[HD] && s.tokens[i:min(len(s.tokens), i+2*maxClauseTokens)].hasPlainLabel(HD)
}
