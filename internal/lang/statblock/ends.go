package statblock

import "unicode"

// shortestSentence is the fewest words in a row that make a sentence.
const shortestSentence = 4

// startsProse reports whether a paragraph, a sentence or an unknown label starts at a token.
func (s *splitter) startsProse(i int, around setting) bool {
	rest, before, field := s.tokens[i:], s.tokens.at(i-1), s.current().field
	opens := before.is(";", "|", ".") || around.startsLine && !before.is(",", "/", "+", "by", "x")
	switch l, length := longestLabel(rest); {
	case field == THAC0 && length > 0 && l.field <= HP && l.field != Name:
		return false
	case field < Powers && goesOn(field, before, rest[0]):
		return false // The value goes on, even past an empty line.
	case field == Attacks && before.inner.hasRoll() && listsAttack(rest):
		return false // So does a list with an attack to a paragraph.
	case rest[0].gap == paragraph, opens && s.startsLeader(rest), (opens || field == Damage && (before.isFigure() || before.kind == groupToken)) && s.hasUnknownLabel(rest):
		return true
	case rest[0].kind != wordToken:
		return false
	case around.startsLine && opens && titleLength(rest) > 0 && (field >= Powers || field == Level):
		return true
	case field == prose:
		return false
	case before.is("."):
		return !s.tokens.at(i-2).is("vs", "ft", "no", "pts", "pt", "approx", "max", "min")
	case before.is("|"):
		return before.gap >= lineBreak // A table's row, under an unknown label.
	}
	// A line may wrap anywhere, or not at all, so a sentence is told by following something whole.
	return field.isBlows() && (before.isFigure() && len(s.current().value) > 1 || before.kind == diceToken || before.kind == groupToken) &&
		isSentence(rest)
}

// goesOn reports whether two tokens of a field are plainly of one value.
func goesOn(field Field, before, next token) bool {
	listed := before.is(",") || next.is("or", "and", "+", "/")
	return before.is("/", "+", "or", "and") || next.kind == groupToken || field.isBlows() && listed
}

// listsAttack reports whether a phrase starts with such as "2 x horn (1d6)", and no sentence or description follows that.
func listsAttack(p phrase) bool {
	if p.at(0).kind == numberToken {
		p = p[1:]
	}
	n := p.words()
	if !isRoll(p.at(n).inner) || !isAttack(p) {
		return false
	}
	after := p[n+1:]
	return len(after) == 0 || after[0].gap >= lineBreak || after.words() > 0 && after.at(after.words()).kind == groupToken
}

// isSentence reports whether a phrase starts with a capital or a pronoun, and with several words that do not carry on from a value.
func isSentence(p phrase) bool {
	typed := []rune(p[0].typed)
	capital := unicode.IsUpper(typed[0]) && (len(typed) == 1 || unicode.IsLower(typed[1]))
	return p.words() >= shortestSentence && (p[0].is("they", "these", "this", "it", "he", "she") ||
		capital && !p[0].is("or", "and", "plus", "by", "each", "per", "with", "for"))
}

// titleLength returns the length of the name that starts a power in prose, as in "Blood Drain. It ..." or
// "Blood drain: It ...", or 0.
func titleLength(p phrase) int {
	n := p.words()
	if n == 0 || n > shortestSentence || !isCapital(p[0]) {
		return 0
	}
	if p.at(n).kind == groupToken {
		n++
	}
	if !p.at(n).is(".", ":") || n+1 == len(p) || p[n].is(".") && p[n+1].gap != space {
		return 0
	}
	return n
}

// hasUnknownLabel reports whether a phrase starts with a few words and a colon, which are not the end of a value and
// the next label.
func (s *splitter) hasUnknownLabel(p phrase) bool {
	const longest = 4
	if isOrdinal(p) && p.at(2).is("level") && p.at(3).is(":") {
		return !p[4:].startsWithFigure()
	}
	words := p[:min(len(p), longest+1)].words()
	if aside := p.at(words); words > 0 && aside.kind == groupToken && p.at(words+1).is(":") && !isNatural(p[:words]) {
		return !aside.inner.hasRoll() && !isRoll(p[words+2:]) // Spells (cleric): 2/1
	}
	if words == 1 && p.at(1).is("/") && p.at(1).gap == noGap {
		words += 1 + p[2:min(len(p), longest+1)].words()
	}
	if words == 0 || words > longest || p[0].is("x") || isJoint(p[0]) || !p.at(words).is(":") || p[words-1].is("of") {
		return false
	}
	if l, length := longestLabel(p[words+1:]); length > 0 && !l.common && l.field < Powers && !s.seen[l.field] {
		return false // The colon only parts two fields, as in "hp 5 each: #AT 1".
	}
	for i := 1; i < words; i++ {
		if p[i].gap >= lineBreak && p[0].gap < lineBreak && !isCapital(p[0]) {
			return false // The label starts with the next line.
		}
		if l, length := longestLabel(p[i:]); i+length == words && (!s.seen[l.field] || l.field >= Powers) {
			return false
		}
	}
	// An attack may be named before its damage, as in "Damage: claw: 1d4; bite: 1d8".
	field := s.current().field
	return !field.isBlows() || !isRoll(p[words+1:]) || p[0].gap >= lineBreak
}

// endsBlows reports whether the clause after a separator is no part of the attacks or the damage before it.
func endsBlows(separator token, p phrase) bool {
	clause := p.upTo(",", ";")
	switch {
	case clause.words() == 0, clause[0].is("or", "and", "plus", "then", "by"), isNatural(clause[:clause.words()]), diceAfter(clause) > 0, isAttack(clause),
		separator.is(";") && shapeOf(p).whole:
		return false
	case separator.is(";"):
		return !isEffect(clause) || clause.words() > maxNameWords
	}
	return len(clause[0].text) <= 2 && !clause[0].is("x") && clause.at(1).kind == numberToken // Such as a score, or a class and level.
}
