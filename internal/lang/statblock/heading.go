package statblock

import (
	"slices"
	"strings"

	"github.com/tohit-sim/tohit/internal/lang/notation"
)

// readHeading reads what stands before the first label: a name, perhaps with a number, a class or a line of
// description. It returns the hit dice and hit points that only the heading gives, as in "Troll, 6 HD".
func (r *reader) readHeading(heading phrase, fields []entry) []entry {
	heading = trimMarkup(heading)
	r.heading = heading
	var more []entry
	lacks := func(f Field) bool {
		return !slices.ContainsFunc(slices.Concat(fields, more), func(e entry) bool { return e.field == f })
	}
	clauses := headingClauses(heading)
	for i, clause := range clauses {
		if last := len(clause) - 1; i > 0 && last > 0 && clause[last].kind == groupToken { // Guards, F1 (6)
			clause = clause[:last]
		}
		if e, length := figureFirst(clause); length > 0 && e.field != Damage && lacks(e.field) {
			more = append(more, e)
		} else if i > 0 {
			r.Ranks = append(r.Ranks, readRanks(clause)...)
		}
	}

	if level := bareLevel(clauses); level != nil && r.Ranks == nil && lacks(Level) && lacks(HD) {
		more = append(more, entry{label: label{field: Level, key: "level"}, typed: "level", value: level})
	}

	name := heading.firstLine()
	if below := heading[len(name):]; len(below) > 0 {
		name = name.trim()
		if _, length := figureFirst(below); below[length:].has(token.isFigure) && r.Ranks == nil {
			r.leave("", below)
		} else {
			r.Remarks = append(r.Remarks, shorten(below.String()))
		}
	}
	if name.at(0).kind == numberToken && name.at(1).is(".") { // Its number in a list.
		name = name[2:]
	}
	n := sum(name, "-", "+")
	if count := numberListed(name[:n]); count != "" && name.at(n).kind == wordToken && !name[n].is("level", "hit", "hd", "hp", "st", "nd", "rd", "th", "headed") && !strings.HasSuffix(name[n].text, "-level") {
		r.Number, name = count, name[n:]
		if name[0].is("x") {
			name = name[1:]
		}
	}
	for i, t := range name {
		if count := numberListed(t.inner); count != "" && r.Number == "" {
			r.Number, name = count, slices.Concat(name[:i], name[i+1:])
			break
		}
	}
	if last := len(name) - 2; last > 0 && name[last].is("x") && r.Number == "" && numberListed(name[last:]) != "" { // Wolves x4
		r.Number, name = numberListed(name[last:]), name[:last]
	}
	parts := name.cut(";")
	r.Name = parts[0].trim().typed()
	for _, more := range parts[1:] {
		if _, length := figureFirst(more); more.has(token.isFigure) && length == 0 && (readRanks(more) == nil || !lacks(HD)) {
			r.leave("", more)
		}
	}
	return more
}

// maxClauseTokens is more than any class and level takes.
const maxClauseTokens = 16

// headingClauses returns each part of a heading that may be a class and level, or hit dice. The first is the name.
func headingClauses(heading phrase) []phrase {
	clauses := heading.cut(",", ";", ":")
	for i, t := range heading {
		if readRanks(t.inner) != nil {
			clauses = append(clauses, t.inner)
		} else {
			clauses = append(clauses, t.inner.cut(",", ";", "/")...)
		}
		before, rest := heading.at(i-1), heading[i:min(len(heading), i+maxClauseTokens)].upTo(",", ";", ":")
		switch {
		case i > 0 && t.gap >= lineBreak && readRanks(rest) == nil:
			clauses = append(clauses, rest.upTo("/"))
			if line := rest.firstLine(); len(line) < len(rest) && len(line) > 2 { // Its class, over its alignment.
				clauses = append(clauses, line)
			}
		case i > 0 && t.gap >= lineBreak,
			before.kind == groupToken && t.kind == wordToken,                                                                       // Guards (4) fighter 1
			(before.kind == wordToken || before.is("-", ".")) && t.kind == numberToken && strings.Contains(rest.String(), "level"), // Orm 8th level fighter
			before.is("-") && before.gap != noGap && t.gap != noGap:                                                                // Orm - 5 HD
			clauses = append(clauses, rest)
		}
	}
	return clauses
}

// trimMarkup drops the marks of a title or a bullet, and punctuation.
func trimMarkup(p phrase) phrase {
	for p.at(0).is("#", "-", "=") || p.at(0).isSeparator() {
		p = p[1:]
	}
	return p.trim()
}

// numberListed returns the number or dice that a phrase is, or "".
func numberListed(p phrase) string {
	if p.at(0).is("x") {
		p = p[1:]
	}
	if len(p) == 0 || slices.ContainsFunc(p, func(t token) bool { return !t.isFigure() && !t.is("+", "-") }) {
		return ""
	}
	count, _ := notation.ParseHP(p.tight()) // They are written alike. What is neither stays part of the name.
	return count
}
