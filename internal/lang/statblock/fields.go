package statblock

import (
	"fmt"
	"slices"
	"strings"
)

// An entry is a label with all that follows it, up to the next label.
type entry struct {
	label
	typed      string
	value      phrase
	startsLine bool
}

// A splitter parts a block into entries. Labels are ordinary words too, and a line may wrap anywhere, so it goes by
// what stands on both sides of a word, and by the field that the word would end.
type splitter struct {
	tokens  phrase
	heading phrase
	entries []entry
	seen    [prose + 1]bool
}

// part returns what stands before the first label, and the entries.
func part(tokens phrase) (heading phrase, entries []entry) {
	s := splitter{tokens: tokens}
	for i := 0; i < len(s.tokens); {
		if s.startsSecondBlock(i) {
			s.current().field, s.current().value = Unused, slices.Concat(s.current().value, s.tokens[i:])
			break
		}
		if s.unwraps(i) {
			continue
		}
		if length := s.repeatedLabel(i); length > 0 {
			i += length
			continue
		}
		if e, length := s.entryAt(i); length > 0 || e.field >= loose {
			e.startsLine = s.tokens[i].gap >= lineBreak
			s.entries, s.seen[e.field] = append(s.entries, e), true
			if i += length; length > 0 {
				continue
			}
		}
		if current := s.current(); current != nil {
			current.value = append(current.value, s.tokens[i])
		} else {
			s.heading = append(s.heading, s.tokens[i])
		}
		i++
	}
	return s.heading, s.entries
}

// withoutRepeats trims the entries' values, and drops an entry that only repeats another.
func withoutRepeats(all []entry) (entries []entry, err error) {
	var given [Powers]string
	for _, e := range all {
		e.value = e.value.trim()
		if e.field < Powers {
			if text := e.value.String(); given[e.field] == "" {
				given[e.field] = text
			} else if last := &entries[len(entries)-1]; e.field == HP && last.field == HP && last.key == e.key && e.startsLine { // A line for each of a group.
				last.value = slices.Concat(last.value, scan(","), e.value)
				continue
			} else if given[e.field] == text {
				continue
			} else {
				return nil, fmt.Errorf("the stat line gives %s twice", strings.ToUpper(e.typed))
			}
		}
		entries = append(entries, e)
	}
	return entries, nil
}

func (s *splitter) current() *entry {
	if len(s.entries) == 0 {
		return nil
	}
	return &s.entries[len(s.entries)-1]
}

// repeatedLabel returns the length of a label that only says the last one again, as in "Armor Class: AC 5", or 0.
func (s *splitter) repeatedLabel(i int) int {
	current := s.current()
	if current == nil || current.field >= Powers || len(current.value.trim()) > 0 {
		return 0
	}
	l, length := longestLabel(s.tokens[i:])
	if length == 0 || l.common || l.field != current.field || l.key == "dac" {
		return 0
	}
	return length
}

// unwraps takes the brackets off a block that follows a name, as in "Goblin (AC 6; HD 1-1)".
func (s *splitter) unwraps(i int) bool {
	group := s.tokens[i]
	if group.kind != groupToken {
		return false
	}
	if s.holdsOnlyAC(group.inner) {
		s.tokens = slices.Concat(s.tokens[:i], scan(";"), group.inner, s.tokens[i+1:])
		return true
	}
	holdsBlock := s.endsWithHitPoints(i) || s.holdsFields(group.inner) && !s.holdsOtherHP(i)
	if holdsBlock {
		s.tokens = slices.Concat(s.tokens[:i], phrase{{kind: signToken, text: ";", typed: ";"}}, group.inner,
			phrase{{kind: signToken, text: ";", typed: ";", gap: paragraph}}, s.tokens[i+1:])
	}
	return holdsBlock
}

// holdsFields reports whether brackets hold the block's figures. After the first field they must have a list of them, as
// those of "MV 12 (AC 5 in flight)" do not.
func (s *splitter) holdsFields(inner phrase) bool {
	if s.seen[AC] || s.seen[HD] {
		return false
	}
	for at := range inner {
		if l, length := longestLabel(inner[at:]); length > 0 && (!l.common || length > 1) && l.field <= HP && inner[at+length:].trim().startsWithFigure() {
			return len(s.entries) == 0 || len(inner.cut(",", ";")) > 2
		}
	}
	return false
}

// holdsOnlyAC reports whether brackets hold an AC and no more, in a block that has no other, as in "HD 7 (AC 3)".
func (s *splitter) holdsOnlyAC(inner phrase) bool {
	l, length := longestLabel(inner)
	value := inner[length:].trimStart()
	_, figure := value.integer()
	return length > 0 && l.field == AC && figure > 0 && figure == len(value) && !s.tokens.hasPlainLabel(AC)
}

// endsWithHitPoints reports whether a token is the last, with the hit points that the block lacks, as in "There are two [hp: 9, 12]".
func (s *splitter) endsWithHitPoints(i int) bool {
	inner := s.tokens[i].inner
	first, n := longestLabel(inner)
	labeled := n > 0 && first.field == HP && inner.at(n).is(":") && inner[n+1:].startsWithFigure()
	return labeled && !s.seen[HP] && i == len(s.tokens)-1 && s.current() != nil && s.current().field == prose
}

// entryAt returns the entry that starts at a token, and the length of its label. Prose starts with no label.
func (s *splitter) entryAt(i int) (entry, int) {
	around := s.settingAt(i)
	if e, length := s.labeledAt(i, around); length > 0 {
		return e, length
	}
	if s.current() == nil || s.awaitsValue() {
		return entry{}, 0
	}
	return s.unlabeledAt(i, around)
}

// awaitsValue reports whether the last label has nothing after it yet.
func (s *splitter) awaitsValue() bool {
	current := s.current()
	return current != nil && current.field != prose && len(current.value.trim()) == 0
}

// labeledAt returns the entry whose label starts at a token, and the label's length with its colon, or 0.
func (s *splitter) labeledAt(i int, around setting) (entry, int) {
	rest, before := s.tokens[i:], s.tokens.at(i-1)
	l, length := longestLabel(rest)
	if length == 0 || s.inSentence(i, length) || s.isUnit(i, l) || s.isAbilityScore(i) || s.isClass(i) {
		return entry{}, 0
	}
	typed := rest[:length].typed()
	if gloss := rest.at(length).inner; rest.at(length+1).is(":") && len(gloss) > 0 && gloss.isLabel() { // Attack (Damage):
		length++
	}
	if rest.at(length).is(".") && (!l.common || rest.at(length+1).is(":")) {
		length++
	}
	if around.colon = rest.at(length).is(":", "=") || l.field.isText() && rest.at(length).is("-") && around.punctuated; around.colon {
		length++
	}
	if before.is("|") && before.gap >= lineBreak && rest.at(length).is("|") { // The first cell of a table's row.
		around.colon = true
	}
	value := rest[length:]
	for value.at(0).is("|") {
		value = value[1:]
	}
	around.figure = value.startsWithFigure()
	if _, signed := value.signed(); signed > 0 && l.key == "d" {
		return entry{label: label{field: Peaceful}}, length // Dexterity, whose bonus is in the other figures already.
	}
	// The first word of a value is no label, as in "Attacks: special" and "HD CL1", unless the field was left blank.
	mayEndBlank := around.colon || !l.common && around.figure && l.key != "cl" || around.punctuated && !before.is("|")
	if s.awaitsValue() && !mayEndBlank || !s.accepts(l, around, value) {
		return entry{}, 0
	}
	return entry{label: l, typed: typed}, length
}

// unlabeledAt is entryAt where no label starts at the token.
func (s *splitter) unlabeledAt(i int, around setting) (entry, int) {
	rest, field := s.tokens[i:], s.current().field
	if _, signed := rest[1:].signed(); signed > 0 && !field.isText() &&
		(around.punctuated && rest[0].is("s", "c", "i", "w", "ch") || rest[0].is("s") && rest.at(3).is("d")) {
		return entry{label: label{field: Peaceful}}, 1 // An ability's bonus.
	}
	if around.punctuated && !field.isText() {
		if e, length := figureFirst(rest); length > 0 && s.awaits(e.field, rest) && (rest[0].gap != noGap || field != Peaceful) {
			return e, length
		}
		if length := s.bareBonus(rest); length > 0 {
			return entry{label: label{field: AttackBonus, key: bareBonusKey}, typed: "bonus", value: slices.Clone(rest[:length])}, length
		}
	}
	switch {
	case s.startsProse(i, around):
		return entry{label: label{field: prose}}, 0
	case field.isBlows() && around.punctuated && endsBlows(s.tokens[i-1], rest):
		return entry{label: label{field: loose}}, 0
	}
	return entry{}, 0
}

// bareBonusKey marks a bonus that has no label, and so counts as one beside each attack does.
const bareBonusKey = "+"

// bareBonus returns the length of a "+3 to hit" that is a whole clause among the block's figures, or 0.
func (s *splitter) bareBonus(p phrase) int {
	_, length := bonusToHit(p)
	whole := p[:length].mentions("hit") && (len(p) == length || p[length].isSeparator())
	if !whole || s.current().field > Morale || s.seen[AttackBonus] || s.tokens.hasPlainLabel(AttackBonus) || s.tokens.hasPlainLabel(THAC0) {
		return 0
	}
	return length
}

// awaits reports whether a figure before its label may give a field. Dice after an attack or a clause in words are that
// one's, as in "bursts when slain, 2d6 damage".
func (s *splitter) awaits(field Field, p phrase) bool {
	current := s.current()
	clauses := current.value.trim().cut(",", ";")
	last := clauses[len(clauses)-1]
	claimed := s.seen[Attacks] || p[len(p.upTo(",", ";")):].hasPlainLabel(Damage) || current.field == loose || len(clauses) > 1
	_, bonus := bonusToHit(last)
	aimed := current.field == Attacks && (bonus > 0 && bonus == len(last) || isSigned(last[max(0, len(last)-2):])) // bite +2, 1-4 hp
	return !s.seen[field] && (field != Damage || !claimed) && (field != HP || !aimed || !isRoll(p))
}
