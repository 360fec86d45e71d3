package rulebook

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tohit-sim/tohit/internal/lang/source"
	"github.com/tohit-sim/tohit/internal/lang/statblock"
	"github.com/tohit-sim/tohit/internal/lists"
)

// read finds the monsters. A text may have stat blocks before a table, and between and after those in Markdown.
func (b *Bestiary) read() error {
	lines := strings.Split(b.Text, "\n")
	extension := strings.ToLower(path.Ext(b.Path))
	isSheet := extension == ".csv" || extension == ".tsv"
	if !isSheet && b.readMarkdown(lines) {
		return nil
	}
	rows, err := b.tableIn(b.Text)
	if err != nil && isSheet {
		return err
	}
	if rows != nil {
		lines = lines[:rows[0][0].Pos.Line-1]
	}
	b.readText(lines, 0)
	b.readRows(rows)
	return nil
}

// readMarkdown reads a text that has tables in Markdown, and reports whether it has.
func (b *Bestiary) readMarkdown(lines []string) bool {
	rows, _ := b.tableIn(onlyBarred(lines)) // With a fault, it is no table.
	if rows == nil {
		return false
	}
	b.readRows(rows)
	from := 0
	for _, row := range rows {
		b.readText(lines[from:max(from, row[0].Pos.Line-1)], from)
		from = row[0].Pos.Line
	}
	b.readText(lines[from:], from)
	slices.SortStableFunc(b.Monsters, func(x, y Monster) int { return x.At.Line - y.At.Line })
	return true
}

// tableIn returns the rows of a text from the first header of monsters on, or nil if it has none.
func (b *Bestiary) tableIn(text string) ([][]*source.Node, error) {
	records, err := source.ParseRaggedCSV(b.Path, text)
	if header := slices.IndexFunc(records, isMonsterHeader); header >= 0 {
		return records[header:], nil
	}
	return nil, err
}

// onlyBarred returns a text with all its lines blank but those of tables in Markdown.
func onlyBarred(lines []string) string {
	return strings.Join(lists.Map(lines, func(line string) string {
		if strings.Count(line, "|") > 1 {
			return line
		}
		return ""
	}), "\n")
}

// isMonsterHeader reports whether a row heads a table of monsters: it has several cells that are labels and no more.
func isMonsterHeader(row []*source.Node) bool {
	var fields []statblock.Field
	for _, n := range row {
		if field, known := statblock.FieldOf(n.Text); known && field <= statblock.Damage {
			fields = append(fields, field)
		}
	}
	return len(fields) >= 2 && slices.ContainsFunc(fields, func(f statblock.Field) bool { return f >= statblock.AC && f <= statblock.HP })
}

// columnOf returns the first column that a header gives to a field, or -1.
func columnOf(header []*source.Node, wanted statblock.Field) int {
	return slices.IndexFunc(header, func(n *source.Node) bool {
		field, known := statblock.FieldOf(n.Text)
		return known && field == wanted
	})
}

// readRows reads the tables that start with the first of some records. Each goes on until another header.
func (b *Bestiary) readRows(records [][]*source.Node) {
	var header, headers []*source.Node
	names := -1
	for _, record := range records {
		if isMonsterHeader(record) && (header == nil || !slices.ContainsFunc(record, isNumber)) {
			if !slices.EqualFunc(record, header, func(x, y *source.Node) bool { return x.Text == y.Text }) { // It may stand at the top of each printed page.
				header, names = record, namesUnder(record)
				headers = without(header, names)
				b.headers = append(b.headers, headers...)
			}
			continue
		}
		for len(record) < len(header) { // A title of two cells has set the table's width.
			record = append(record, &source.Node{Pos: source.Pos{File: b.Path, Line: record[0].Pos.Line}})
		}
		m := Monster{At: record[0].Pos, headers: headers, cells: without(record, names)}
		if names >= 0 {
			m.Name, m.At = strings.Trim(record[names].Text, `\* `), record[names].Pos
		}
		err := source.TooLong(record, header)
		if err == nil {
			m.Block, err = readMonsterRow(headers, m.cells, m.At)
			b.warnOfUnnamedColumns(header, record, names)
		}
		b.add(m, err)
	}
}

func isNumber(cell *source.Node) bool { return wholeNumber.MatchString(cell.Text) }

// namesUnder returns the column that a header gives to names, or else the first that may be theirs, or -1.
func namesUnder(header []*source.Node) int {
	if names := columnOf(header, statblock.Name); names >= 0 {
		return names
	}
	return slices.IndexFunc(header, func(n *source.Node) bool {
		field, known := statblock.FieldOf(n.Text)
		return !known || field == statblock.Peaceful && n == header[0] // such as Type
	})
}

// without returns a row without one of its cells, or whole for -1.
func without(row []*source.Node, column int) []*source.Node {
	if column < 0 {
		return row
	}
	return slices.Delete(slices.Clone(row), column, column+1)
}

// warnOfUnnamedColumns warns of cells that stand under no heading, or under a sign. The first may number the rows, and
// so may be followed by the names.
func (b *Bestiary) warnOfUnnamedColumns(header, record []*source.Node, names int) {
	for i, heading := range header {
		if source.Fold(heading.Text) == "" && record[i].Text != "" && i > 0 && i != names {
			b.Warnings.Add(source.Errorf(heading.Pos, "a column with no name is left out; name it, or put its figures in with the last, as in 4+1 or 1d3/1d6"))
		}
	}
}

// readText reads the stat blocks in some lines, which follow so many others.
func (b *Bestiary) readText(lines []string, before int) {
	for _, excerpt := range statblock.Cut(strings.Join(lines, "\n")) {
		m := Monster{Name: excerpt.Name, At: source.Pos{File: b.Path, Line: before + excerpt.Line, Column: 1}}
		var err error
		if m.Block, err = statblock.Parse(excerpt.Text); err == nil {
			m.Name = cmp.Or(m.Name, m.Block.Name)
		}
		b.add(m, err)
	}
}
