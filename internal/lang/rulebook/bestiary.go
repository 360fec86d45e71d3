package rulebook

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tohit-sim/tohit/internal/lang/notation"
	"github.com/tohit-sim/tohit/internal/lang/prose"
	"github.com/tohit-sim/tohit/internal/lang/source"
	"github.com/tohit-sim/tohit/internal/lang/statblock"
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
	if i := columnOf(b.headers, statblock.AC); i >= 0 {
		return b.headers[i].Pos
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
