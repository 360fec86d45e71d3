package rulebook

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tohit-sim/tohit/internal/lang/notation"
	"github.com/tohit-sim/tohit/internal/lang/prose"
	"github.com/tohit-sim/tohit/internal/lang/source"
	"github.com/tohit-sim/tohit/internal/lang/statblock"
	"github.com/tohit-sim/tohit/internal/lists"
)

// maxBestiary is the most monsters that a bestiary may have.
const maxBestiary = 10_000

// A Bestiary is a file of monsters: a spreadsheet, or a text of stat blocks. In a stack they are rows of the table
// monsters, each of which wholly replaces any built-in one of its name.
type Bestiary struct {
	Path, Text string
	Monsters   []Monster
	// Warnings name the entries that could not be read, which are not among Monsters.
	Warnings source.Errors
	Unread   int // how many those are

	headers []*source.Node // of all its tables, but for those of names
	taken   map[string]int // how many entries have each folded name
}

// A Monster is one entry of a bestiary.
type Monster struct {
	Name  string
	At    source.Pos
	Block *statblock.Block

	headers, cells []*source.Node // of its row, but for its name
}

// Names returns the names of the monsters, in the order of the file. A nil bestiary has none.
func (b *Bestiary) Names() []string {
	var names []string
	if b != nil {
		for _, m := range b.Monsters {
			names = append(names, m.Name)
		}
	}
	return names
}

// LoadBestiary reads a bestiary, which was named at a place in a file in dir. It fails only if no monster can be read.
func (l *Library) LoadBestiary(name, dir string, at source.Pos) (*Bestiary, error) {
	b := &Bestiary{Path: locate(name, dir), taken: map[string]int{}}
	var err error
	if b.Text, err = l.read(b.Path, at); err != nil {
		return nil, err
	}
	if err := b.read(); err != nil {
		return nil, err
	}
	switch {
	case len(b.Monsters) > maxBestiary:
		return nil, source.Errorf(source.Pos{File: b.Path}, "the bestiary is past the limit of %d monsters", maxBestiary)
	case len(b.Monsters) > 0:
		return b, nil
	case b.Unread > 0:
		return nil, b.Warnings
	}
	return nil, source.Errorf(source.Pos{File: b.Path},
		`there is no monster here; a bestiary is a table with columns such as name, AC, HD and damage, or stat blocks such as "Orc: AC 6, HD 1, Dmg 1d6"`)
}

// read finds the monsters. A text may have stat blocks before a table, and between and after those in Markdown.
func (b *Bestiary) read() error {
	lines := strings.Split(b.Text, "\n")
	extension := strings.ToLower(path.Ext(b.Path))
	isSheet := extension == ".csv" || extension == ".tsv"
	if rows, _ := b.tableIn(onlyBarred(lines)); rows != nil && !isSheet { // With a fault, it is no table.
		b.readRows(rows)
		from := 0
		for _, row := range rows {
			b.readText(lines[from:max(from, row[0].Pos.Line-1)], from)
			from = row[0].Pos.Line
		}
		b.readText(lines[from:], from)
		slices.SortStableFunc(b.Monsters, func(x, y Monster) int { return x.At.Line - y.At.Line })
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

// nameColumn returns the column that a header gives to names, or -1.
func nameColumn(header []*source.Node) int {
	return slices.IndexFunc(header, func(n *source.Node) bool {
		field, known := statblock.FieldOf(n.Text)
		return known && field == statblock.Name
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
			b.warnOfUnnamedColumns(header, record)
		}
		b.add(m, err)
	}
}

func isNumber(cell *source.Node) bool { return wholeNumber.MatchString(cell.Text) }

// namesUnder returns the column that a header gives to names, or else the first that may be theirs, or -1.
func namesUnder(header []*source.Node) int {
	if names := nameColumn(header); names >= 0 {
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
func (b *Bestiary) warnOfUnnamedColumns(header, record []*source.Node) {
	for i, heading := range header {
		if source.Fold(heading.Text) == "" && record[i].Text != "" && i > 0 && i != namesUnder(header) {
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

// add lists a monster under a name of its own, or says why it is left out.
func (b *Bestiary) add(m Monster, err error) {
	folded := source.Fold(m.Name)
	if folded == "" || folded == none {
		m.Name = fmt.Sprint("monster on line ", m.At.Line)
		folded = source.Fold(m.Name)
	}
	if err == nil {
		err = lacking(m.Block)
	}
	if err != nil {
		var faults source.Errors
		faults.Add(err)
		b.Warnings.Add(source.Errorf(cmp.Or(faults[0].Pos, m.At), "%q is left out: %s", m.Name, faults[0].Message))
		b.Unread++
		return
	}
	if b.taken[folded]++; b.taken[folded] > 1 {
		repeated := m.Name
		for n := b.taken[folded]; n == 0 || b.taken[source.Fold(m.Name)] > 0; n++ {
			m.Name = fmt.Sprintf("%s (%d)", repeated, n)
		}
		b.taken[source.Fold(m.Name)]++
		m.Block.Notes = append(m.Block.Notes, fmt.Sprintf("an earlier monster is named %q too", repeated))
	}
	b.Monsters = append(b.Monsters, m)
}

// lacking says what a monster cannot fight without.
func lacking(block *statblock.Block) error {
	var lacks []string
	if block.AC == nil && block.Armor == "" {
		lacks = append(lacks, "AC")
	}
	if block.HD == nil && block.Ranks == nil && block.HP == nil {
		lacks = append(lacks, "hit dice")
	}
	if lacks == nil {
		return nil
	}
	return fmt.Errorf("it has no %s", prose.Either(lacks))
}

// under returns the bestiary with its ACs settled, so that they mean the same under every rule set of a scenario.
func (b Bestiary) under(ascending bool) *Bestiary {
	b.Monsters, b.Warnings = slices.Clone(b.Monsters), slices.Clone(b.Warnings)
	var rows, others []*statblock.Block
	var places []source.Pos
	for i, m := range b.Monsters {
		if b.Monsters[i].Block = new(*m.Block); m.headers != nil {
			rows, places = append(rows, b.Monsters[i].Block), append(places, m.At)
		} else {
			others = append(others, b.Monsters[i].Block)
		}
	}
	if !ascending {
		b.Warnings.Add(settleColumn(rows, places, b.headingOfAC()).Err())
		statblock.NoteOddACs(others)
	}
	for i, m := range b.Monsters {
		b.Monsters[i].Block = m.Block.Under(ascending)
	}
	return &b
}

func (b *Bestiary) headingOfAC() source.Pos {
	for _, n := range b.headers {
		if field, known := statblock.FieldOf(n.Text); known && field == statblock.AC {
			return n.Pos
		}
	}
	return source.Pos{File: b.Path}
}

// settleColumn makes a table's plain ACs run one way, and returns what its writer should know of that.
func settleColumn(blocks []*statblock.Block, places []source.Pos, heading source.Pos) (warnings source.Errors) {
	ascends, doubtful := statblock.SettleColumn(blocks)
	if ascends {
		warnings.Add(source.Errorf(heading, "these ACs are all taken as ascending, since some are above %d; head the column AAC or DAC to say which they are",
			notation.WorstArmorType))
	}
	for _, i := range doubtful {
		warnings.Add(doubtfulAC(places[i], blocks[i].AC.Value))
	}
	return warnings
}

func doubtfulAC(at source.Pos, ac int) error {
	return source.Errorf(at, "AC %[1]d is taken as descending, which is worse than no armor; write AAC %[1]d if it ascends, or DAC %[1]d if it does not", ac)
}

// WithBestiary returns the stack with a bestiary's monsters in it. Stacks that are laid on that one have them too.
func (s *Stack) WithBestiary(b *Bestiary) (*Stack, error) {
	return newStack(s.files, b.under(s.Ascends()), s.cycles)
}

// Bestiary returns the stack's bestiary, or nil.
func (s *Stack) Bestiary() *Bestiary { return s.bestiary }
