package rulebook

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tohit-sim/tohit/internal/lang/formula"
	"github.com/tohit-sim/tohit/internal/lang/notation"
	"github.com/tohit-sim/tohit/internal/lang/source"
)

// A Stack is a rule set: an edition and the files on top of it. It never changes, and is safe for concurrent use.
type Stack struct {
	files   []*File
	edition int // the index of the topmost edition among them
	names   map[string]*layer
	layers  int
	earlier map[mention]*layer // what each previous.name means
	tables  map[string]*table
	cycles  *formula.Cycles
	own     []*definition // users' names that hide built-in ones
	rollers map[string]roller
	pools   map[string]bool // the names whose dice are rolled one by one

	asksForSaves bool
	unaskedSaves source.Errors

	replacedBonuses []*layer
	hitReads        hitReads

	wordings []wording
	bestiary *Bestiary
	listings map[string]*listing // by the monster's folded name

	directories [numCatalogs]directory
	otherNames  map[string][]string // of a catalog's row; all folded
	folded      map[string]string   // the words and columns that formulas name
	warnings    source.Errors
	blanks      map[*cell]*source.Error // the faults of cells such as #DIV/0!
}

// A layer is one meaning of a name, on top of the meanings that it replaces.
type layer struct {
	definition
	// supply stands in for a formula in the layers that come from the combatant. It returns nil to let the layer
	// beneath show through.
	supply  func(b *Binding, c *combatant) *formula.Node
	beneath *layer
	index   int // among the stack's layers
	file    int // the index of its file
}

func newStack(files []*File, bestiary *Bestiary, cycles *formula.Cycles) (*Stack, error) {
	s := &Stack{
		files: files, cycles: cycles, names: map[string]*layer{}, tables: map[string]*table{},
		otherNames: map[string][]string{}, folded: map[string]string{}, earlier: map[mention]*layer{},
		bestiary: bestiary, listings: map[string]*listing{}, blanks: map[*cell]*source.Error{},
	}
	for i, f := range files {
		if f.IsEdition {
			s.edition = i
		}
	}
	var errs source.Errors
	s.layFacts()
	s.findOwnNames()
	s.hideFacts()
	lister := s.newLister(&errs)
	for i, f := range files {
		s.noteEarlier(i)
		for _, d := range f.defs {
			d.name = s.key(d.name, f.builtin)
			s.lay(&layer{definition: d, file: i})
		}
		for _, part := range f.tables {
			lister.layTable(f, part)
		}
		if bestiary != nil && i == s.bestiaryPlace() {
			lister.layBestiary()
		}
		if i == s.edition {
			s.layGivens()
		}
	}
	s.layHarmlessBlows()
	s.indexCatalogs()
	s.readWordings()
	s.findRollers(&errs)
	s.findPools()
	s.check(&errs)
	if err := errs.Err(); err != nil {
		return nil, err
	}
	s.findBlanks()
	s.findUnaskedSaves()
	s.findReplacedBonuses()
	s.findHitReads()
	return s, nil
}

// A mention is a previous.name, in the file at one place in the stack. A file may have several places.
type mention struct {
	name *formula.Expr
	file int
}

// firstPlace is the file of a mention that is read from outside its own file, as one in a table's cell may be.
const firstPlace = -1

// noteEarlier notes the meaning that each previous.name in a file has, before the file is laid.
func (s *Stack) noteEarlier(file int) {
	s.files[file].walk(func(whole *formula.Expr, _ string) {
		whole.Walk(func(e *formula.Expr) bool {
			if e.Earlier {
				first, l := mention{e, firstPlace}, s.names[s.key(e.Text, e.Builtin)]
				s.earlier[mention{e, file}], s.earlier[first] = l, cmp.Or(s.earlier[first], l)
			}
			return true
		})
	})
}

// meaning returns the layer that a previous.name stands for when the given file reads it, or nil.
func (s *Stack) meaning(e *formula.Expr, file int) *layer {
	return cmp.Or(s.earlier[mention{e, file}], s.earlier[mention{e, firstPlace}])
}

func (s *Stack) lay(l *layer) {
	l.beneath, l.index = s.names[l.name], s.layers
	if l.lifetime == formula.Blow {
		d, _ := s.demand(l.name)
		l.lifetime = d.lifetime
		if l.beneath != nil {
			l.lifetime = l.beneath.lifetime
		}
	}
	s.names[l.name] = l
	s.layers++
}

// written returns the topmost layer, from l down, that a file wrote; or nil.
func (l *layer) written() *layer {
	for l != nil && l.supply != nil {
		l = l.beneath
	}
	return l
}

// bottom returns the first meaning of a name.
func (s *Stack) bottom(name string) *layer {
	l := s.names[name]
	for l.beneath != nil {
		l = l.beneath
	}
	return l
}

// counter returns the topmost counter of a name, or nil.
func (s *Stack) counter(name string) *layer {
	l := s.names[name]
	for l != nil && l.counter == nil {
		l = l.beneath
	}
	return l
}

func (s *Stack) fold(word string) string {
	if folded, ok := s.folded[word]; ok {
		return folded
	}
	return source.Fold(word)
}

// Edition returns the edition on which the stack stands.
func (s *Stack) Edition() *File { return s.files[s.edition] }

// Files returns the files, from the bottom up.
func (s *Stack) Files() []*File { return slices.Clone(s.files) }

// IsPart reports whether a file is in the stack as a part of a built-in rule, whose own words then cover it.
func (s *Stack) IsPart(part *File) bool {
	return !part.IsEdition && slices.ContainsFunc(s.files, func(f *File) bool {
		isVariant := slices.ContainsFunc(f.variants, func(v variant) bool { return slices.Contains(v.files, part) })
		return f.builtin && (isVariant || f.Uses(part) && (f.isPart || part.isPart))
	})
}

// Sources returns the text of each file and CSV table. A rule written in place has none apart from its scenario's.
func (s *Stack) Sources() []Source {
	var sources []Source
	for _, f := range s.files {
		if f.Text != "" {
			sources = append(sources, Source{f.Name, f.Text})
		}
		sources = append(sources, f.csvs...)
	}
	if b := s.bestiary; b != nil {
		sources = append(sources, Source{path.Base(b.Path), b.Text})
	}
	return sources
}

// Defines reports whether a formula could read the name.
func (s *Stack) Defines(name string) bool { return s.names[name] != nil }

// Names returns every name that a formula could read, sorted.
func (s *Stack) Names() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.names)), func(name string) bool { return strings.HasSuffix(name, hiddenMark) })
}

// Traits returns the names that a file declares as traits, sorted.
func (s *Stack) Traits() []string {
	var traits []string
	for _, f := range s.files {
		for _, d := range f.defs {
			if d.trait {
				traits = append(traits, d.name)
			}
		}
	}
	slices.Sort(traits)
	return slices.Compact(traits)
}

// Narrated returns the names, each perhaps after "foe.", whose values the files want a replay to show for each blow.
func (s *Stack) Narrated() []string {
	var names []string
	for _, f := range s.files {
		for _, e := range f.narrate {
			name := e.Text
			if e.Foe {
				name = "foe." + name
			}
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// HitDice returns the hit dice that the edition's attack tables cover.
func (s *Stack) HitDice() []notation.HitDice { return slices.Clone(s.Edition().hitDice) }

// ACs returns the ACs that the edition's attack tables cover.
func (s *Stack) ACs() []int { return slices.Clone(s.Edition().acs) }

// Needs reports whether the name needs still says what it takes to hit: not so where a later file replaces hit.
func (s *Stack) Needs() bool {
	needs, hit := s.names[Needs].written(), s.names[Hit].written()
	return needs != nil && hit.file <= max(needs.file, s.edition)
}

// Cycles returns the memory of cycles that the stacks of one library share.
func (s *Stack) Cycles() *formula.Cycles { return s.cycles }
