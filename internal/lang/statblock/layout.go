package statblock

import (
	"slices"
	"strings"
)

// undoLayout rewrites the values of a block whose layout is one of its own. Layouts are told by the hit dice and the AC,
// which are plain enough otherwise.
func (r *reader) undoLayout(fields []entry) {
	valueOf := func(f Field) phrase {
		if i := slices.IndexFunc(fields, func(e entry) bool { return e.field == f }); i >= 0 {
			return fields[i].value
		}
		return nil
	}
	hd := valueOf(HD)
	bracketed := func(p phrase) bool { return p.at(0).kind == groupToken && p[0].text == "[" }
	several := func(f Field) bool { return len(firstColumn(valueOf(f))) < len(valueOf(f)) }
	columns := several(AC) && (several(HD) || several(THAC0))
	if columns {
		r.note(severalMonsters)
	}
	for i, e := range fields {
		p := e.value
		switch {
		case bracketed(hd) && bracketed(p): // HD: [2] AC: [5]
			p = slices.Concat(p[0].inner, p[1:])
		case hd.at(0).is("-") && p.at(0).is("-"): // HD - 2; AC - 5
			p = p[1:]
		case columns && e.field > Name && e.field <= Damage:
			if e.field >= Morale && p.at(0).is("-") { // Dashes stand on both sides of a value that all columns share.
				p = p[1:]
			}
			others := p[len(firstColumn(p)):]
			if p = firstColumn(p); e.field == Attacks && valueOf(Damage) == nil && !p.hasRoll() {
				r.leave("", diceWithin(others)) // They may be the damage, whose label was not copied.
			}
		}
		if e.field == AC || e.field == HD || e.field == HP || e.field == Level || e.field == Attacks || e.field == Save {
			p = r.mendFigures(e, p)
		}
		fields[i].value = p
	}
}

// countDice makes "6d8" of a hit die such as "d8" that stands beside a level.
func (r *reader) countDice(fields []entry) {
	die := slices.IndexFunc(fields, func(e entry) bool { return e.field == HD && len(e.value) == 1 && e.value[0].kind == diceToken })
	level := slices.IndexFunc(fields, func(e entry) bool { return e.field == Level && isCount(e.value) && !e.value[0].is("0") })
	if die >= 0 && level >= 0 && strings.HasPrefix(fields[die].value[0].text, "d") {
		fields[die].value = scan(fields[level].value[0].text + fields[die].value[0].text)
		r.note("its level is taken as the number of its hit dice, which makes %v", fields[die].value)
	}
}

// rejoinWrapped gives the attacks or the damage of a block in two columns the end of their value, which has wrapped to
// beneath them, and so follows the field on their right. It warns of a value that still ends in a sign.
func (r *reader) rejoinWrapped(fields []entry) {
	for i, e := range fields {
		if !e.field.isBlows() || len(e.value) < 2 {
			continue
		}
		last := e.value[len(e.value)-1]
		if i+1 < len(fields) && !fields[i+1].startsLine && !last.isSeparator() && !fields[i+1].field.isBlows() && !fields[i+1].field.isText() {
			right := &fields[i+1]
			at := 1 + slices.IndexFunc(right.value[min(1, len(right.value)):], func(t token) bool { return t.gap == lineBreak })
			below := right.value[at:]
			if at > 0 && (isJoint(last) || isJoint(below[0]) && isOfBlows(below[1:]) || hasNoDice(right.label) && right.field != Save && isOfBlows(below)) {
				fields[i].value, right.value = slices.Concat(e.value, below), right.value[:at]
			}
		}
		if value := fields[i].value; breaksOff(value) {
			r.note("%q ends in %q, so some of it may be missing", shorten(value.String()), value[len(value)-1].text)
		}
	}
}

func isJoint(t token) bool { return t.is("/", "+", "&", "or", "and", "plus") }

// breaksOff reports whether attacks or damage end as "1-4/" or "bite (1d6) and 2" do. Neither "9+" nor a slash between fields does.
func breaksOff(p phrase) bool {
	last := p[len(p)-1]
	if last.kind == numberToken {
		return p[len(p)-2].is("and") && p.at(len(p)-3).inner.hasRoll()
	}
	glued := last.gap == noGap
	return isJoint(last) && (last.kind == wordToken || glued == last.is("/")) && p.has(token.isFigure)
}

// isOfBlows reports whether a phrase starts with dice, a part of the body, a weapon or an effect, perhaps after a count.
func isOfBlows(p phrase) bool {
	if isRoll(p) {
		return true
	}
	if p.at(0).kind == numberToken {
		p = p[1:]
	}
	name := p[:min(2, p.words())]
	return (isNatural(name) || isEffect(name) || name.mentions("weapon")) && !name.mentions(denials...)
}

// standApart reports whether a page's column of labels has been copied before its column of values, in whole or in part.
func standApart(fields []entry) bool {
	hasValue := func(e entry) bool { return len(e.value) > 0 && e.field != prose }
	if len(fields) >= fewestLabels && !slices.ContainsFunc(fields[:len(fields)-1], hasValue) {
		return true
	}
	for i := 0; i+fewestLabels < len(fields); i++ {
		run := fields[i : i+fewestLabels]
		if !slices.ContainsFunc(run, hasValue) && slices.ContainsFunc(run, func(e entry) bool { return e.field.isBlows() }) &&
			slices.ContainsFunc(fields[i:], func(e entry) bool { return e.field >= Peaceful && e.value.hasRoll() }) {
			return true
		}
	}
	return false
}

// firstColumn returns a value up to where another starts with nothing to join them, as in "1 bite 2 claws".
func firstColumn(p phrase) phrase {
	for i := 1; i < len(p); i++ {
		before, t := p[i-1], p[i]
		starts := t.isFigure() || t.is("-") && t.gap != noGap && p.at(i+1).gap == noGap || t.is("by") && !before.isFigure()
		joins := before.kind == signToken && !before.is("†", "‡") || before.is("or", "and", "plus", "x", "then") || before.is(functionWords...)
		if before.is("+") && before.gap == noGap && p.at(i-2).kind == numberToken { // 11+ 9
			joins = false
		}
		if t.is("|") || starts && !joins && t.gap != noGap && (points(p[i+1:]) == 0 || p.mentions("hp") && i > 1) {
			return p[:i]
		}
	}
	return p
}

// scanned are the letters that scanners make of figures.
var scanned = map[string]string{"i": "1", "l": "1", "o": "0"}

// mendFigures puts those figures back, as in "#AT I", "HD 3 + l" and "AC O".
func (r *reader) mendFigures(e entry, p phrase) phrase {
	for i, t := range p {
		placed := i == 0 && e.field != Save || i == 2 && p[1].is("+", "-") || e.field == Save && i == 1 && len(p) == 2
		if figure := scanned[t.text]; figure != "" && placed && (e.field != Level || len(p) == 1) {
			p = slices.Concat(p[:i], phrase{{kind: numberToken, text: figure, typed: figure, gap: t.gap}}, p[i+1:])
			r.note("the %s under %s is taken as a scanner's mistake for %s", t.typed, e.typed, figure)
		}
	}
	return p
}
