package rulebook

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/tohit-sim/tohit/internal/lang/formula"
	"github.com/tohit-sim/tohit/internal/lang/source"
	"github.com/tohit-sim/tohit/internal/lang/statblock"
	"github.com/tohit-sim/tohit/internal/lists"
)

// This file warns of tables, rows, columns and cells that no result can depend on, whoever fights.

// noteTable notes the parts of a table, as the file at one place in the stack gives them.
func (v *review) noteTable(part *tablePart, file int) {
	inEdition := file <= v.edition
	if !inEdition {
		v.noteReplacedCells(part, file)
	}
	if part.name == blockWords || part.name == blockClasses {
		return // tohit reads it itself.
	}
	read := isCatalog(part.name) || v.reach.opened[part.name]
	v.note(written{part.at, part.name}, read || inEdition && isBuiltinWord(part.name), func() string {
		if v.readTables[part.name] {
			return fmt.Sprintf("the table %s has no effect, since only formulas that have none read it", part.name)
		}
		others := slices.DeleteFunc(slices.Sorted(maps.Keys(v.tables)), func(other string) bool { return other == part.name })
		return fmt.Sprintf("nothing reads the table %s%s", part.name, source.Suggest(part.name, others))
	})
	if read {
		v.noteColumns(part.name, namedColumns(part), inEdition, inEdition || part.columns != nil)
		v.noteWordRows(part, inEdition)
		v.noteOtherRows(part)
	}
}

func isCatalog(table string) bool { return slices.Contains(catalogTables[:], table) }

// namedColumns returns the columns that a part names, each where it first does. A list that follows an earlier file's
// columns must fill them all, and so names none.
func namedColumns(part *tablePart) (columns []key) {
	if part.columns != nil {
		columns = slices.Clone(part.columns.keys)
	}
	named := map[string]bool{}
	for _, r := range part.rows.values {
		for _, k := range r.keyed.keys {
			if !named[k.word] {
				columns, named[k.word] = append(columns, k), true
			}
		}
	}
	return columns
}

func (v *review) noteBestiary() {
	if v.bestiary == nil {
		return
	}
	v.noteColumns(Monsters.table(), lists.Map(v.bestiary.headers, func(header *source.Node) key {
		k := wordAsKey(header.Text)
		k.at = header.Pos
		return k
	}), false, true)
}

// noteColumns notes a table's columns. One that describes monsters whole may have those that bear on no fight, such as
// movement; a rule that changes only that has no effect.
func (v *review) noteColumns(table string, columns []key, inEdition, whole bool) {
	asked, closed := v.keysOf(table, 1)
	isTaken := func(k key) bool {
		field, known := statblock.FieldOf(k.text)
		return known && (whole || field != statblock.Peaceful)
	}
	for _, k := range columns {
		switch w := (written{k.at, k.text}); {
		case k.kind != wordKey || k.word == "":
		case !closed, v.among(asked, k), table == Monsters.table() && isTaken(k), table == Classes.table() && isLevelColumn(k),
			inEdition && (isBuiltinColumn(table, k.text) || !isCatalog(table) && isBuiltinWord(k.text)):
			v.live[w] = true
		default:
			warning := fmt.Sprintf("nothing in %s or the rules stacked on it reads the column %%s of %s%s", v.Edition().Name, table, keyHint(k, asked))
			v.unused = append(v.unused, unused{w, warning, true})
		}
	}
}

// noteWordRows notes the rows whose keys are words. A table of which some are asked for may provide for the classes,
// weapons and so on of other editions too.
func (v *review) noteWordRows(part *tablePart, inEdition bool) {
	if isCatalog(part.name) {
		v.noteShields(part)
		return
	}
	asked, closed := v.keysOf(part.name, 0)
	isAsked := func(k key) bool { return !closed || v.among(asked, k) }
	catalog, byCatalog := v.reach.catalogAsking(part.name)
	mayProvide := byCatalog && slices.ContainsFunc(part.rows.keys, isAsked)
	for i, k := range part.rows.keys {
		if k.kind != wordKey {
			continue
		}
		live := isAsked(k) || inEdition && isBuiltinWord(k.text) || mayProvide && isBuiltinRow(catalog, k.text)
		v.note(written{part.rows.values[i].at, k.text}, live, func() string {
			return fmt.Sprintf("the table %s is never asked for the row %q%s", part.name, k.text, keyHint(k, asked))
		})
	}
}

var endsInShield = regexp.MustCompile(`(?i)(?:^|[,&+/] ?| and | with )shield$`)

// noteShields notes such rows of armors as "chain and shield", since a scenario's shield is no part of its armor's name.
func (v *review) noteShields(part *tablePart) {
	for i, k := range part.rows.keys {
		if part.name == Armors.table() && endsInShield.MatchString(k.text) && !v.isAskedByName(part.name) {
			v.note(written{part.rows.values[i].at, k.text}, false, func() string {
				if v.Ascends() {
					return "a shield is no row of armors, and counts for 1; for 2, write ascending_ac: previous + if(shield, 1, 0)"
				}
				return "a shield is no row of armors, and counts for 1; for 2, write ac: previous - if(shield, 1, 0)"
			})
		}
	}
}

// isAskedByName reports whether a user's formula looks up a row of a catalog for itself.
func (v *review) isAskedByName(table string) (asked bool) {
	v.sites(func(f *File, at site) {
		asked = asked || !f.builtin && at.Form == formula.IndexForm && at.Text == table
	})
	return asked
}

// noteOtherRows notes the rows whose keys are numbers, and those of a catalog that have a value in no column.
func (v *review) noteOtherRows(part *tablePart) {
	rolled, isRolled := v.reach.diceOf(part.name)
	_, byCatalog := v.reach.catalogAsking(part.name)
	for i, r := range part.rows.values {
		k := part.rows.keys[i]
		switch w := (written{r.at, k.text}); {
		case k.kind == spanKey && byCatalog:
			v.note(w, false, func() string {
				return fmt.Sprintf("the table %s is never asked for the row %s, since its key is a name and no number", part.name, k.text)
			})
		case k.kind == spanKey:
			v.note(w, !isRolled || k.low <= rolled.High && k.high >= rolled.Low, func() string {
				return fmt.Sprintf("the table %s is never asked for the row %s, since its dice come to %d to %d", part.name, k.text, rolled.Low, rolled.High)
			})
		case isCatalog(part.name) && len(r.keyed.keys) == 1 && r.keyed.keys[0].kind == noKey && r.list == nil:
			v.note(w, v.reach.asksWithoutColumn(part.name), func() string {
				return fmt.Sprintf("this value is in no column of %s, so nothing reads it; write it like %s: {column: %s}", part.name, k.text, r.keyed.values[0].text)
			})
		}
	}
}

// noteReplacedCells notes the cells of a user's rule that a later file replaces. An edition's are there to be changed.
func (v *review) noteReplacedCells(part *tablePart, file int) {
	t := v.tables[part.name]
	at := slices.IndexFunc(t.parts, func(p laidPart) bool { return p.tablePart == part })
	isSingle := func(k key) bool { return k.kind != elseKey && k.low == k.high }
	for i, row := range part.rows.values {
		columns, cells := t.parts[at].columnsOf(row)
		for n, own := range cells {
			later := slices.IndexFunc(v.files[file+1:], func(f *File) bool {
				return slices.ContainsFunc(t.parts[:at], func(p laidPart) bool {
					return slices.Contains(f.tables, p.tablePart) && isSingle(part.rows.keys[i]) && isSingle(columns[n]) &&
						(&table{parts: []laidPart{p}}).cell(part.rows.keys[i], columns[n]) != nil
				})
			})
			v.note(written{at: own.at}, later < 0, func() string {
				return fmt.Sprintf("this cell has no effect, since %s replaces it; stack that first", v.files[file+1+later].title())
			})
		}
	}
}

// warnOfSignedCells warns of a weapon's damage or an armor's AC that is written as if it added to the one beneath.
func (v *review) warnOfSignedCells(part *tablePart) {
	if part.name != Weapons.table() && part.name != Armors.table() {
		return
	}
	for _, r := range part.rows.values {
		columns, cells := v.laid(part).columnsOf(r)
		for i, cell := range cells {
			if (columns[i].word == damageColumn || columns[i].word == acColumn) && strings.HasPrefix(cell.text, "+") {
				v.warn(cell.at, "this is the whole %s, and adds to nothing; write the figure that it should come to", columns[i].word)
			}
		}
	}
}
