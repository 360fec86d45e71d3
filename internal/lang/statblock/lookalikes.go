package statblock

import "slices"

// These are the places where a label's spelling is something else, whatever follows it.

// inSentence reports whether the label at a token is only a word in passing, as in "against AC 5" or "10/hp".
func (s *splitter) inSentence(i, length int) bool {
	before := s.tokens.at(i - 1)
	byWeapon := before.is("by") || before.is("weapon") && s.tokens[i].is("type") && !s.tokens.at(i+1).is(":")
	if byWeapon && s.current() != nil && s.current().field == Damage {
		return true
	}
	if s.tokens[i].is("damage") && length == 2 && s.tokens[i+1].gap >= lineBreak && before.kind == wordToken && s.tokens[i].gap < lineBreak {
		return true // It ends a line, as in "for double damage", and the next starts with "Attacks".
	}
	if s.current() == nil || s.tokens.at(i+length).is(":") && s.tokens[i].gap != noGap {
		return false
	}
	if l, _ := longestLabel(s.tokens[i:]); s.repeats(l) && before.is("and", "or", "but", "otherwise", "becomes") { // Its chief has 16 hp and AC 4.
		return true
	}
	glued := s.tokens[i].gap == noGap
	return glued && (before.is("/") && s.current().field == Peaceful || before.isFigure() && s.tokens[i].is("d")) || before.is(functionWords...)
}

// isUnit tells the "dmg" of "bite 1d8 dmg and claw 1d4" from a label.
func (s *splitter) isUnit(i int, l label) bool {
	current, next := s.current(), s.tokens.at(i+1)
	if current == nil || !current.field.isBlows() || l.field != Damage && l.field != HP || !s.tokens.at(i-1).isFigure() {
		return false
	}
	ends := next.kind == endToken || next.gap == paragraph && next.kind == wordToken || next.is(",", ";", "|", "each") || isJoint(next) || next.is("-") && next.gap >= lineBreak && s.tokens.at(i+2).kind != numberToken
	return ends && current.value.hasRoll() && (isJoint(next) || current.value.has(func(t token) bool { return t.kind == wordToken }))
}

// isClass tells the D of "AC 4; D 6; hp 37; D 1-8", which is a dwarf, from that of damage.
func (s *splitter) isClass(i int) bool {
	rest := s.tokens[i:]
	if !rest[0].is("d") || rest.at(1).kind != numberToken || !rest.at(2).isSeparator() || s.seen[HD] || s.seen[Attacks] {
		return false
	}
	return slices.ContainsFunc(rest[2:min(len(rest), 4*maxClauseTokens)].cut(",", ";"), func(clause phrase) bool {
		l, length := longestLabel(clause)
		return length > 0 && l.field == Damage
	})
}

// isAbilityScore tells the D of "W 9, D 14, C 12", or of a save against death, from that of damage.
func (s *splitter) isAbilityScore(i int) bool {
	if s.tokens[i].is("d") && s.tokens.at(i+1).is(":") && !s.tokens.at(i+3).is("-", "/", "+") && s.tokens.hasScore("w") && s.tokens.hasScore("s") {
		return s.tokens.at(i+2).kind == numberToken // They stand in a column, beside other fields.
	}
	if !s.tokens[i].is("d") || s.tokens.at(i+1).kind != numberToken {
		return false
	}
	next := s.tokens[i+2:].trimStart()
	return next.at(0).is("w", "c", "cn", "co", "con") && next.at(1).kind == numberToken
}
