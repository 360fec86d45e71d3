package statblock

import (
	"slices"
	"strings"
	"unicode"
)

// An Excerpt is one monster's part of a text that holds many.
type Excerpt struct {
	Line int // counting from 1
	Name string
	Text string
}

// A textLine is one line of such a text.
type textLine struct {
	text    string
	heading phrase  // what stands before its first label
	labels  []label // empty unless it is a line of figures
}

// Cut parts a text into its stat blocks. No layout is assumed: a block ends where a label comes round again, or where a
// new name stands over more figures. What follows a block's figures stays with it, up to the next name.
func Cut(text string) []Excerpt {
	var lines []textLine
	for line := range strings.Lines(text) {
		lines = append(lines, readLine(line))
	}
	var excerpts []Excerpt
	var seen []label
	var starts, ends []int // of each block's figures, and of its text
	lastFigures := -1
	for i, line := range lines {
		if len(line.labels) == 0 {
			continue
		}
		nameAt, name := findName(lines, lastFigures+1, i)
		named := (nameAt < i || len(line.heading) > 0 && areWhole(line.labels)) && isBlank(lines, nameAt-1)
		if seen == nil || named && (areWhole(seen) || areWhole(line.labels) && slices.ContainsFunc(seen, isDefense)) || slices.ContainsFunc(line.labels, func(l label) bool { return slices.Contains(seen, l) }) {
			excerpts, starts, ends = append(excerpts, Excerpt{Line: nameAt + 1, Name: name}), append(starts, i), append(ends, nameAt)
			seen = nil
		}
		seen, lastFigures = append(seen, line.labels...), i
	}
	ends = append(ends, len(lines))
	for n := range excerpts {
		var b strings.Builder
		if ends[n] < starts[n] {
			b.WriteString(lines[ends[n]].text)
		}
		powers := "" // Of what stands between a name and its figures, only these and a class and level are kept.
		for _, line := range lines[min(ends[n]+1, starts[n]):starts[n]] {
			if readRanks(line.heading) != nil {
				b.WriteString(line.text)
			} else if tellsPower(line.text) {
				powers += "\n\n" + line.text
			}
		}
		for i, line := range lines[starts[n]:ends[n+1]] {
			if i > 0 && b.Len()+len(line.text) > MaxLength && len(line.labels) == 0 {
				break // Pages of description.
			}
			b.WriteString(line.text)
		}
		excerpts[n].Text = b.String() + powers
	}
	return excerpts
}

func isDefense(l label) bool { return l.field >= AC && l.field <= Level }

// areWhole reports whether labels give an AC, and hit dice or the like.
func areWhole(labels []label) bool {
	return slices.Contains(labels, label{field: AC}) && slices.ContainsFunc(labels, func(l label) bool { return l.field >= HD && l.field <= Level })
}

// tellsPower reports whether a line has a power in it, under a label or in prose.
func tellsPower(line string) bool {
	p := trimMarkup(scan(line[:min(len(line), MaxLength)]))
	l, length := longestLabel(p)
	var r reader
	r.readProse(p)
	return length > 0 && (l.field == Powers || l.field == Defenses) || length == 0 && r.Specials != nil
}

func isBlank(lines []textLine, i int) bool { return i < 0 || isBlankLine(lines[i].text) }

// readLine finds the labels of a line that starts with one, or that has too many figures to be a sentence.
func readLine(text string) textLine {
	heading, entries := part(scan(text[:min(len(text), MaxLength)]))
	line := textLine{text: text, heading: trimMarkup(heading)}
	figures, named := 0, heading.at(len(heading)-1).is(":")
	for _, e := range entries {
		// After a name and a colon, a faulty value must not hide the block.
		if e.field <= Damage && (e.value.trim().startsWithFigure() || named && figures > 0 && !e.common) {
			figures++
		}
	}
	const longestName = 12 // tokens
	if len(line.heading) > 0 && (figures < 2 || len(line.heading) > longestName && figures < 3) {
		return line
	}
	for _, e := range entries {
		switch {
		case e.field == Name || e.field > Class && e.field <= Damage || e.field <= HD || e.field < Class && e.value.trim().startsWithFigure():
			line.labels = append(line.labels, label{field: e.field})
		case e.field == Peaceful && e.key != "" && !e.common:
			line.labels = append(line.labels, label{field: Peaceful, key: e.key})
		}
	}
	return line
}

// findName returns the line that names the block whose figures start at a line, and the name. It is that line itself,
// or else a title among those before it: by choice, the last that opens a paragraph.
func findName(lines []textLine, from, figures int) (at int, name string) {
	own := lines[figures].heading
	if len(own) > 0 && isCapital(own[0]) || lines[figures].labels[0].field == Name {
		return figures, nameOf(own)
	}
	at = figures
	for i := figures - 1; i >= from; i-- {
		if !isTitle(lines[i]) {
			continue
		}
		if opens := isBlank(lines, i-1); opens || at == figures {
			if at = i; opens {
				break
			}
		}
	}
	return at, nameOf(lines[at].heading)
}

func isTitle(line textLine) bool {
	const longest = 9 // tokens
	text := strings.TrimRight(line.text, " \t\r\n*_")
	whole := trimMarkup(scan(text))
	if slices.Contains([]string{"stats", "statistics", "statblock", "description", "combat"}, whole.tight()) {
		return false // It heads a part of the entry.
	}
	return len(whole) > 0 && len(whole) <= longest && len(whole) == len(line.heading) &&
		!strings.ContainsAny(text[len(text)-1:], ".,;") && !whole.mentions(":") && (isCapital(whole[0]) || len(whole) <= 3)
}

func isCapital(t token) bool { return !unicode.IsLower([]rune(t.typed)[0]) }

func nameOf(heading phrase) string {
	var r reader
	r.readHeading(heading, nil)
	return r.Name
}
