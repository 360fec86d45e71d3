package statblock

import (
	"regexp"
	"slices"
	"strings"
)

// A block that is copied from a table or a PDF often has its labels in one place and its values in another. These are
// put together again, line by line, before the text is cut into tokens.

// fewestLabels is how many labels must stand together to be those of a table.
const fewestLabels = 3

const severalMonsters = "it has several monsters side by side, and the first is used"

// untable returns text with each value after its label, and a note if that took any choice.
func untable(text string) (untabled, note string) {
	lines := strings.Split(text, "\n")
	for _, undo := range []func([]string) ([]string, string){labelsAbove, labelsFirst, labelsBetween, firstMonster} {
		if undone, note := undo(lines); undone != nil {
			return strings.Join(undone, "\n"), note
		}
	}
	return text, ""
}

// labelIn returns the label that is all of a cell.
func labelIn(cell string) (label, bool) {
	l, known := labels[labelKey(strings.Trim(cell, " \t\r*_:"))]
	return l, known
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

// areHeadings reports whether cells are such as head the columns of a block: most are labels, among them those of its AC
// and of its hit dice or hit points, and none has a value.
func areHeadings(cells []string) bool {
	if len(cells) < fewestLabels {
		return false
	}
	var fields []Field
	for _, cell := range cells {
		if l, known := labelIn(cell); known {
			fields = append(fields, l.field)
		} else if hasDigit(cell) {
			return false
		}
	}
	has := func(first, last Field) bool {
		return slices.ContainsFunc(fields, func(f Field) bool { return f >= first && f <= last })
	}
	return 2*len(fields) > len(cells) && has(AC, AscendingAC) && has(HD, Level)
}

// labeled returns a line for each value, with its heading.
func labeled(headings, values []string) (lines []string) {
	for i, heading := range headings {
		switch heading, value := strings.Trim(heading, " \t\r:*_"), strings.TrimSpace(values[i]); {
		case heading == "" && i == 0: // The column of names.
			lines = append(lines, value)
		case strings.Trim(value, "-") != "":
			lines = append(lines, heading+": "+value)
		}
	}
	return lines
}

// These part a row into its cells.
var (
	byBars, byTabs, byTabRuns = regexp.MustCompile(`\|`), regexp.MustCompile(`\t`), regexp.MustCompile(`\t+`)
	byWideGaps, bySpaces      = regexp.MustCompile(` {2,}`), regexp.MustCompile(` +`)
)

// isTail reports whether a cell is the rest of the one before, as "[14]" is, so that the others are out of step.
func isTail(cell string) bool {
	p := scan(cell)
	return len(p) == 1 && p[0].inner.startsWithFigure()
}

func cellsOf(line string, parter *regexp.Regexp) []string {
	return parter.Split(strings.TrimSuffix(strings.TrimPrefix(strings.Trim(line, " \r"), "|"), "|"), -1)
}

func isBlankLine(line string) bool { return strings.Trim(line, " \t\r\n`") == "" }

// isRule reports whether a line is blank, or has only a table's rule.
func isRule(line string) bool { return isBlankLine(strings.Trim(line, " \t\r|-:=")) }

// labelsAbove undoes a row of labels over a row of values.
func labelsAbove(lines []string) (undone []string, note string) {
	for at, line := range lines {
		for _, parter := range []*regexp.Regexp{byBars, byTabs, byWideGaps, bySpaces} {
			headings := cellsOf(line, parter)
			if !areHeadings(headings) {
				continue
			}
			rest := lines[at+1:]
			for len(rest) > 0 && isRule(rest[0]) {
				rest = rest[1:]
			}
			if values, rows, several := firstRow(headings, rest, parter); rows > 0 {
				if several {
					note = "it has a row for each of several monsters, and the first is used"
				}
				return slices.Concat(lines[:at], labeled(headings, values), []string{""}, rest[rows:]), note
			}
		}
	}
	return nil, ""
}

// firstRow returns the first monster's values in the table that some lines start with, and how many rows that has. A row with
// no AC goes on from the one above.
func firstRow(headings, lines []string, parter *regexp.Regexp) (values []string, rows int, several bool) {
	ac := slices.IndexFunc(headings, func(cell string) bool {
		l, _ := labelIn(cell)
		return l.field == AC || l.field == AscendingAC
	})
	for ; rows < len(lines); rows++ {
		cells := cellsOf(lines[rows], parter)
		switch {
		case len(cells) != len(headings), parter == bySpaces && (slices.ContainsFunc(cells, isTail) || rows > 0 && !hasDigit(cells[ac])):
			return values, rows, several
		case rows == 0:
			values = cells
		case several || !isBlankLine(cells[ac]):
			several = true
		default:
			for i, cell := range cells {
				values[i] = strings.Trim(values[i]+", "+cell, ", ")
			}
		}
	}
	return values, rows, several
}

// labelsFirst undoes a column of labels that is followed by its column of values. A value that has wrapped would put the
// rest out of step, so the last must end the text, or the paragraph that holds them all.
func labelsFirst(lines []string) (undone []string, note string) {
	isHeading := func(line string) bool {
		_, known := labelIn(line)
		return known || strings.HasSuffix(strings.TrimRight(line, " \t\r*_"), ":") && !hasDigit(line)
	}
	for start := 0; start < len(lines); start++ {
		end := start
		for end < len(lines) && (isHeading(lines[end]) || end > start && isBlankLine(lines[end])) {
			end++
		}
		headings := slices.DeleteFunc(slices.Clone(lines[start:end]), isBlankLine)
		if !areHeadings(headings) {
			start = max(start, end-1)
			continue
		}
		values, after := lines[end:], []string(nil)
		if blank := slices.IndexFunc(values, isBlankLine); blank == len(headings) {
			values, after = values[:blank], values[blank:]
		}
		if values = slices.DeleteFunc(slices.Clone(values), isBlankLine); len(values) != len(headings) || slices.ContainsFunc(values, isTail) {
			return nil, ""
		}
		return slices.Concat(lines[:start], labeled(headings, values), after), ""
	}
	return nil, ""
}

// labelsBetween undoes a list whose lines are a label and its value by turns, in which a word such as "Special" is a label too.
func labelsBetween(lines []string) (undone []string, note string) {
	isLabel := func(line string) bool {
		_, known := labelIn(line)
		return known && !strings.Contains(line, ":") && !strings.Contains(line, "..")
	}
	start := max(0, slices.IndexFunc(lines, isLabel))
	var headings, values []string
	end := start
	for ; end+1 < len(lines) && isLabel(lines[end]); end += 2 {
		headings, values = append(headings, lines[end]), append(values, lines[end+1])
	}
	if !areHeadings(headings) || slices.ContainsFunc(values, isBlankLine) || isLabel(values[0]) {
		return nil, ""
	}
	return slices.Concat(lines[:start], labeled(headings, values), lines[end:]), ""
}

// firstMonster keeps the first of several monsters whose columns are parted by bars or tabs. A cell may run on in the next line.
func firstMonster(lines []string) (undone []string, note string) {
	for _, parter := range []*regexp.Regexp{byBars, byTabRuns} {
		var headings []string
		for _, line := range lines {
			cells := cellsOf(strings.TrimRight(line, " \t\r|"), parter)
			if len(cells) > 2 && !slices.ContainsFunc(cells[1:], func(cell string) bool { return !scan(cell).startsWithFigure() }) {
				headings = append(headings, cells[0])
			}
		}
		if !areHeadings(headings) {
			continue
		}
		for _, line := range slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return isRule(line) && !isBlankLine(line) }) {
			cells := cellsOf(line, parter)
			if _, known := labelIn(cells[0]); known && len(cells) > 1 {
				undone = append(undone, labeled(cells[:1], cells[1:])...)
			} else {
				undone = append(undone, strings.Join(cells[:min(2, len(cells))], " "))
			}
		}
		return undone, severalMonsters
	}
	return nil, ""
}
