package rulebook

import (
	"slices"
	"sync"

	"github.com/tohit-sim/tohit/internal/lang/formula"
	"github.com/tohit-sim/tohit/internal/lang/source"
	"github.com/tohit-sim/tohit/rules"
)

// A vocabulary is what the built-in files speak of, whichever of them a stack has. A user's file may provide for the
// others: an edition may offer what only a house rule reads, and a rule may list the weapons of another edition.
type vocabulary struct {
	words wordSet // the names, tables, keys and words that they have or read
	// By table: the rows that they have, and the columns that they have or read.
	rows, columns map[string]wordSet
}

var builtinVocabulary = sync.OnceValue(func() vocabulary {
	v := vocabulary{wordSet{}, map[string]wordSet{}, map[string]wordSet{}}
	library := NewLibrary(nil)
	for _, b := range rules.Builtins() {
		files, _ := library.Load(b.Name, "", source.Pos{}) // Built-in files are tested.
		for _, f := range files {
			v.add(f)
		}
	}
	return v
})

func (v vocabulary) add(f *File) {
	f.walk(func(whole *formula.Expr, defines string) {
		v.words.add(defines)
		whole.Walk(func(e *formula.Expr) bool {
			if e.Form != formula.CallForm {
				v.words.add(e.Text)
			}
			if e.Form == formula.ColumnForm {
				addTo(v.columns, asLookup(e).table, e.Text)
			}
			return true
		})
	})
	for _, part := range f.tables {
		t := &table{parts: []laidPart{{part, part.columns}}}
		addTo(v.rows, part.name, t.words(0)...)
		addTo(v.columns, part.name, t.words(1)...)
		v.words.add(slices.Concat([]string{part.name}, t.words(0), t.words(1))...)
		for _, r := range part.rows.values {
			for _, c := range slices.Concat(r.list, r.keyed.values) {
				if c.expr != nil && c.expr.Form == formula.WordForm {
					v.words.add(c.text)
				}
			}
		}
	}
}

func addTo(sets map[string]wordSet, table string, words ...string) {
	if sets[table] == nil {
		sets[table] = wordSet{}
	}
	sets[table].add(words...)
}

func isBuiltinColumn(table, name string) bool { return builtinVocabulary().columns[table].has(name) }

func isBuiltinWord(word string) bool { return builtinVocabulary().words.has(word) }

func isBuiltinRow(c Catalog, name string) bool { return builtinVocabulary().rows[c.table()].has(name) }
