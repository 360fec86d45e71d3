package statblock

import (
	"slices"
	"strings"

	"github.com/tohit-sim/tohit/internal/lang/notation"
)

var (
	ordinalWords   = strings.Fields("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth")
	ordinalEndings = strings.Fields("st nd rd th st-level nd-level rd-level th-level d-level")
)

// readRank reads "F4", "Fighter: 4", "Ftr-4", "level 4 fighter" or "4th-level fighter", and nothing more.
func readRank(p phrase) (Rank, bool) {
	var rank Rank
	var class []string
	levels := 0
	for _, t := range p {
		n, isNumber := t.number()
		if spelled := slices.Index(ordinalWords, strings.TrimSuffix(t.text, "-level")); spelled >= 0 && strings.Contains(p.tight(), "level") {
			n, isNumber = spelled+1, true
		}
		if t.is("of") && levels == 1 && class != nil && p.mentions("level") { // level 6 cleric of the sea
			break
		}
		switch {
		case isNumber:
			rank.Level = n
			levels++
		case t.kind == diceToken && len(p) == 1 && t.text[0] == 'd' && strings.Trim(t.text[1:], "0123456789") == "":
			// D4 is a dwarf here.
			rank.Level, _ = token{kind: numberToken, text: t.text[1:]}.number()
			class, levels = []string{"d"}, 1
		case t.is(":", "-", "level", "lvl", "lv"), t.is("l") && class != nil, t.is(".") && p.mentions("lvl"), levels > 0 && t.is(ordinalEndings...):
		case t.kind == wordToken:
			class = append(class, t.text)
		default:
			return rank, false
		}
	}
	if rank.Class = strings.Join(class, " "); levels == 1 && rank.Level == 0 && p.mentions("human", "humans", "man", "men") {
		rank.Class = "nm"
	}
	alignment := len(class) == 1 && p.mentions("lawful", "neutral", "chaotic")
	return rank, levels == 1 && len(class) > 0 && !alignment && len(class) <= 3 && rank.Level <= notation.MaxLevel && !p.mentions("hd", "hp", "x", "as", "room", "area")
}

// readRanks reads a clause that is only classes and levels: one as for [readRank], "F3/MU2", "F/MU 3/2", "NM", or any
// of those in brackets after a title, as in "Warrior (F2)".
func readRanks(p phrase) []Rank {
	if n := p.words(); n == len(p)-1 && p[n].kind == groupToken {
		return readRanks(p[n].inner)
	}
	if slices.Contains([]string{"nm", "nh", "normalman", "normalmen", "normalhuman", "0-level", "0level", "0th-level", "0thlevel", "zero-level", "zerolevel"}, p.tight()) {
		return []Rank{{Class: "nm"}}
	}
	if len(p) == 3 && p[2].is("s") && p[2].gap == noGap { // F1s
		p = p[:2]
	}
	if isOrdinal(p) && p.at(2).is("/") { // 5th/4th level
		p = slices.DeleteFunc(slices.Clone(p), func(t token) bool { return t.is("level") || t.is(ordinalEndings...) })
	}
	parts := p.cut("/")
	// The classes may stand together, and so may their levels, before or after them.
	if turn := slices.IndexFunc(p, func(t token) bool { return t.kind != signToken && t.kind != p[0].kind }); turn > 0 {
		if first, second := p[:turn].cut("/"), p[turn:].cut("/"); len(first) > 1 && len(first) == len(second) {
			parts = nil
			for i := range first {
				parts = append(parts, slices.Concat(first[i], second[i]))
			}
		}
	}
	var ranks []Rank
	for _, part := range parts {
		rank, ok := readRank(part)
		if !ok {
			return nil
		}
		ranks = append(ranks, rank)
	}
	return ranks
}

// readClass reads a field of classes, whose levels may stand anywhere in it, as in "Fighter/Mage (5th, 4th)", or in a field of their own.
func (r *reader) readClass(p phrase) phrase {
	if ranks := readRanks(p); ranks != nil {
		r.Ranks = append(r.Ranks, ranks...)
		return nil
	}
	var classes, levels, rest phrase
	for _, t := range p {
		switch {
		case t.kind == groupToken && (!t.inner.has(token.isFigure) || countsThings(t.inner) && !isOrdinal(t.inner)):
			rest = append(rest, t)
		case t.kind == groupToken:
			levels = append(levels, t.inner...)
		case t.kind == numberToken || levels != nil:
			levels = append(levels, t)
		default:
			classes = append(classes, t)
		}
	}
	if levels == nil {
		levels = r.levels
	}
	names, figures := classes.trim().cut("/"), levels.cut("/", ",")
	var ranks []Rank
	for i := range min(len(names), len(figures)) {
		if rank, ok := readRank(slices.Concat(names[i], figures[i])); ok {
			ranks = append(ranks, rank)
		}
	}
	if len(ranks) != max(len(names), len(figures)) {
		r.class = p.String()
		r.leave("levels", r.levels)
		return nil
	}
	if r.Ranks = append(r.Ranks, ranks...); r.levels != nil {
		r.level, r.byLevel = nil, false
	}
	return rest
}

// takeRanks returns a value without the class and level that may follow it under no label, as in "MV 12; F3".
func (r *reader) takeRanks(e entry) phrase {
	if r.has(HD) || r.has(Level) && e.field != Peaceful {
		return e.value
	}
	if e.field == loose {
		e.value = slices.Concat(scan(";"), e.value)
	}
	clauses := e.value.cut(";")
	if len(clauses) == 1 && e.field < Save {
		clauses = e.value.cut(",")
	} else if len(clauses) == 1 && e.field == Peaceful {
		// Mostly these are such as "swim 6", so they count only if a rule set knows the class.
		for _, clause := range e.value.cut(",")[1:] {
			if clause.at(0).kind == wordToken || isOrdinal(clause) {
				r.Ranks = append(r.Ranks, readRanks(clause)...)
			}
		}
	}
	end := len(e.value)
	for _, clause := range slices.Backward(clauses[1:]) {
		start := end - len(clause) - 1 // at its separator
		if ranks := readRanks(clause); ranks != nil {
			r.Ranks = append(r.Ranks, ranks...)
			return slices.Concat(e.value[:start], e.value[end:]).trim()
		}
		if end = start; e.field.isBlows() {
			break // Their own clauses, such as "bite 2", look the same.
		}
	}
	return e.value
}
