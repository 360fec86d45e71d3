package rulebook

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/tohit-sim/tohit/internal/lang/formula"
	"github.com/tohit-sim/tohit/internal/lang/notation"
	"github.com/tohit-sim/tohit/internal/lang/source"
	"github.com/tohit-sim/tohit/internal/lang/statblock"
)

// The columns of monsters and armors that the built-in formulas read.
const (
	hdColumn     = "hd"
	acColumn     = "ac"
	sizeColumn   = "size"
	moraleColumn = "morale"
	damageColumn = "damage"
)

var plainColumns = []string{hdColumn, acColumn, sizeColumn, moraleColumn, damageColumn}

// A listing is what users' tables say of a monster, read as a stat block is.
type listing struct {
	block *statblock.Block
	at    source.Pos
	whole bool
	fault error // it is one only when the monster fights
}

// BlockOf returns what users' tables and the bestiary say of a monster, or nil if they say nothing.
func (s *Stack) BlockOf(monster string) *statblock.Block {
	if e, known := s.directories[Monsters].find(monster); known && s.listings[e.row.word] != nil {
		return s.listings[e.row.word].block
	}
	return nil
}

// A lister reads users' rows of monsters and armors as the books write them. Over each such part of a table it lays
// another, which has the same figures in the plain form that formulas read.
type lister struct {
	*Stack
	errs  *source.Errors
	named map[string]bool // the columns of monsters that formulas read, and so give their own meaning
	words wordSet         // those that users' formulas and tables have
}

func (s *Stack) newLister(errs *source.Errors) *lister {
	l := &lister{Stack: s, errs: errs, named: map[string]bool{}, words: wordSet{}}
	for _, f := range s.files {
		for _, part := range f.tables {
			if !f.builtin && part.name != Monsters.table() {
				own := &table{parts: []laidPart{{part, part.columns}}}
				l.words.add(append(own.words(0), own.words(1)...)...)
			}
		}
		f.walk(func(whole *formula.Expr, _ string) {
			whole.Walk(func(e *formula.Expr) bool {
				if e.Form == formula.WordForm && !f.builtin {
					l.words.add(e.Text)
				}
				if e.Form == formula.IndexForm || e.Form == formula.ColumnForm {
					if look := asLookup(e); look.table == Monsters.table() {
						l.named[source.Fold(look.column)], l.named[source.Fold(look.keys[len(look.keys)-1].Text)] = true, true
					}
				}
				return true
			})
		})
	}
	return l
}

// layTable lays one file's part of a table.
func (l *lister) layTable(f *File, part *tablePart) {
	t, before := l.table(part.name), len(*l.errs)
	t.lay(part, l.errs)
	switch laid := t.parts[0]; {
	case len(*l.errs) > before:
	case part.name == Monsters.table() && f.builtin:
		for i, r := range part.rows.values {
			if len(l.listings) > 0 && laid.cellOf(r, damageColumn) != nil {
				delete(l.listings, part.rows.keys[i].word)
			}
		}
	case part.name == Monsters.table():
		t.lay(l.listMonsters(laid), l.errs)
	case part.name == Armors.table() && !f.builtin:
		t.lay(l.listArmors(laid), l.errs)
	}
}

func (s *Stack) table(name string) *table {
	if s.tables[name] == nil {
		s.tables[name] = &table{name: name}
	}
	return s.tables[name]
}

// columnsOf yields the cells of a row, with their columns.
func (p laidPart) columnsOf(r *row) ([]key, []*cell) {
	if r.list != nil && p.order != nil && len(r.list) == len(p.order.keys) {
		return p.order.keys, r.list
	}
	return r.keyed.keys, r.keyed.values
}

func (p laidPart) cellOf(r *row, column string) *cell {
	keys, cells := p.columnsOf(r)
	if i := slices.IndexFunc(keys, func(k key) bool { return k.word == column }); i >= 0 {
		return cells[i]
	}
	return nil
}

// isNotation reports whether a cell is for the reader of stat blocks. It is not if it is a formula, if formulas give
// its column a meaning of their own, or if it is a morale or a size that they can read as it stands.
func (l *lister) isNotation(column key, c *cell) bool {
	switch {
	case c.expr == nil || strings.HasPrefix(c.text, "="):
		return false
	case column.word == moraleColumn:
		return c.expr.Form == formula.WordForm
	case column.word == sizeColumn:
		return c.expr.Form == formula.WordForm && !l.words.has(c.text)
	}
	return !l.named[column.word] || slices.Contains(plainColumns, column.word)
}

func isField(column key) bool {
	_, known := statblock.FieldOf(column.text)
	return known
}

func (l *lister) listMonsters(part laidPart) *tablePart {
	rows := part.rows.values
	blocks, places, faults := make([]*statblock.Block, len(rows)), make([]source.Pos, len(rows)), make([]error, len(rows))
	for i, r := range rows {
		var headers, nodes []*source.Node
		keys, cells := part.columnsOf(r)
		for n, c := range cells {
			if l.isNotation(keys[n], c) {
				headers, nodes = append(headers, &source.Node{Text: keys[n].text}), append(nodes, &source.Node{Pos: c.at, Text: c.text})
			}
		}
		places[i] = r.at
		blocks[i], faults[i] = readMonsterRow(headers, nodes, r.at)
		l.warnings.Add(faults[i])
	}
	if !l.Ascends() {
		l.warnings.Add(settleColumn(blocks, places, part.at).Err())
	}
	plain := &tablePart{name: part.name, at: part.at}
	for i, k := range part.rows.keys {
		entry := &listing{at: places[i], fault: faults[i]}
		if faults[i] == nil {
			own := blocks[i].Under(l.Ascends())
			plain.rows.add(k, plainRow(own, part, rows[i]))
			entry.block = own.Over(l.earlierBlock(k))
		}
		l.listings[k.word] = entry
	}
	return plain
}

// earlierBlock returns what the parts beneath the topmost say of a monster. Of a built-in one, its plain cells show
// through of themselves, and only its damage is needed.
func (l *lister) earlierBlock(monster key) *statblock.Block {
	if earlier := l.listings[monster.word]; earlier != nil {
		return earlier.block
	}
	beneath := &table{parts: l.table(Monsters.table()).parts[1:]}
	c := beneath.cell(monster, wordAsKey(damageColumn))
	if c == nil || c.expr == nil {
		return nil
	}
	block, _ := statblock.ParseRow([]statblock.Cell{{Heading: damageColumn, Text: c.text}}) // Built-in cells are tested.
	return block
}

// readMonsterRow reads cells under their headers. A fault has the place of its cell.
func readMonsterRow(headers, cells []*source.Node, at source.Pos) (*statblock.Block, error) {
	row := make([]statblock.Cell, len(headers))
	for i, header := range headers {
		row[i] = statblock.Cell{Heading: header.Text, Text: cells[i].Text}
	}
	block, err := statblock.ParseRow(row)
	if fault, ok := errors.AsType[*statblock.FieldError](err); ok {
		if i := slices.IndexFunc(headers, func(n *source.Node) bool { return n.Text == fault.Label }); i >= 0 {
			at = cells[i].Pos
		}
		return nil, source.Errorf(at, "under %s, %v", fault.Label, fault.Err)
	}
	return block, err
}

// plainRow returns the cells that formulas read, each at the place of the one that it was read from.
func plainRow(block *statblock.Block, part laidPart, written *row) *row {
	r := &row{at: written.at}
	add := func(column, text string) {
		c := &cell{text: text, at: written.at, custom: true}
		if own := part.cellOf(written, column); own != nil {
			c.at = own.at
		}
		c.expr, _ = parseValue(text, c.at) // The text is our own.
		r.keyed.add(wordAsKey(column), c)
	}
	if block.HD != nil {
		add(hdColumn, block.HD.String())
	}
	if block.AC != nil {
		add(acColumn, plainAC(*block.AC))
	}
	if block.Size != "" {
		add(sizeColumn, block.Size)
	}
	if block.Morale != nil {
		add(moraleColumn, strconv.Itoa(*block.Morale))
	} else if own := part.cellOf(written, moraleColumn); own != nil && own.expr != nil && own.expr.Form == formula.WordForm {
		add(moraleColumn, "-")
	}
	return r
}

// plainAC returns an AC as a cell holds it.
func plainAC(ac notation.AC) string {
	if ac.Ascending {
		return ac.String()
	}
	return strconv.Itoa(ac.Value - ac.Bonus)
}

func (l *lister) listArmors(part laidPart) *tablePart {
	plain := &tablePart{name: part.name, at: part.at}
	for i, written := range part.rows.values {
		c := part.cellOf(written, acColumn)
		if c == nil || !l.isNotation(wordAsKey(acColumn), c) {
			continue
		}
		given, err := notation.ParseAC(statblock.PlainNumber(c.text))
		if err != nil {
			l.warnings.Add(source.Errorf(c.at, "%v", err))
			continue
		}
		ac, err := given.Under(l.Ascends())
		if err != nil {
			l.warnings.Add(doubtfulAC(c.at, ac.Value))
		} else if notes := (statblock.Block{AC: &given}).Under(l.Ascends()).Notes; notes != nil {
			l.warnings.Add(source.Errorf(c.at, "%s; an armor's figure is the whole AC, and no bonus", notes[0]))
		}
		plain.rows.add(part.rows.keys[i], plainRow(&statblock.Block{AC: &ac}, part, written))
	}
	return plain
}

// layBestiary lays the bestiary's monsters. The columns that formulas read are kept as cells.
func (l *lister) layBestiary() {
	b := l.bestiary
	part := &tablePart{name: Monsters.table(), at: source.Pos{File: b.Path}}
	for _, m := range b.Monsters {
		r := plainRow(m.Block, laidPart{}, &row{at: m.At})
		r.whole = true
		for i, header := range m.headers {
			if k := wordAsKey(header.Text); l.named[k.word] && !slices.Contains(plainColumns, k.word) {
				c := &cell{text: m.cells[i].Text, at: m.cells[i].Pos, custom: true}
				var err error
				c.expr, err = parseValue(c.text, c.at)
				l.errs.Add(err)
				r.keyed.add(k, c)
			}
		}
		k := wordAsKey(m.Name)
		part.rows.add(k, r)
		l.listings[k.word] = &listing{block: m.Block, at: m.At, whole: true}
	}
	l.table(part.name).lay(part, l.errs)
	l.warnings.Add(b.Warnings.Err())
}

// bestiaryPlace returns the file above which a bestiary lies: it hides every built-in monster of the same name, and a
// user's house rule can still change its cells.
func (s *Stack) bestiaryPlace() int {
	place := s.edition
	for i, f := range s.files {
		if i > place && f.builtin && slices.ContainsFunc(f.tables, func(p *tablePart) bool { return p.name == Monsters.table() }) {
			place = i
		}
	}
	return place
}

// putNamesFirst moves a spreadsheet's column of names to the front, unless the first column can be the key as it is.
func putNamesFirst(records [][]*source.Node) {
	names := columnOf(records[0], statblock.Name)
	_, isField := statblock.FieldOf(records[0][0].Text)
	seen, repeats := map[string]bool{}, false
	for _, record := range records[1:] {
		k := parseKey(record[0].Text)
		repeats, seen[k.word] = repeats || k.word == "" || seen[k.word], true
	}
	if names <= 0 || !isField && !repeats {
		return
	}
	for _, record := range records {
		record[0], record[names] = record[names], record[0]
	}
}
