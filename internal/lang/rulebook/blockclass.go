package rulebook

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/tohit-sim/tohit/internal/fight/tally"
	"github.com/tohit-sim/tohit/internal/lang/source"
	"github.com/tohit-sim/tohit/internal/lang/statblock"
)

// blockClasses is the table of the classes that stand in for those that an edition lacks.
const blockClasses = "block_classes"

// takeRank makes the combatant a character, if the block has no hit dice and names a class that the rules know. The
// nearest class stands in for another only where nothing else says how it attacks.
func (r *reading) takeRank(c *combatant) {
	needsClass := !c.Class.Set && !c.HD.Set && !c.THAC0.Set && !c.AttackBonus.Set && r.THAC0 == nil && r.AttackBonus == nil
	for _, rank := range c.rules.bestFirst(r.Ranks) {
		class, meant := c.rules.classOf(rank)
		switch {
		case class == "":
		case meant != "" && (r.ranked || !needsClass):
			r.leaveOut(strings.ToLower(rank.String()))
		case !r.ranked:
			r.ranked = true
			fallBack(&c.Class, &class, r.at)
			fallBack(&c.Level, &rank.Level, r.at)
			if meant == class {
				r.note("%v is taken as %s %d", rank, class, rank.Level)
			} else if meant != "" {
				r.note("%v is taken as %s %d, since these rules have no %s", rank, class, rank.Level, meant)
			}
		case class != c.Class.Value || rank.Level != c.Level.Value:
			r.leaveOut(fmt.Sprint(class, " ", rank.Level))
		}
	}
	if !r.ranked && len(r.Ranks) > 0 {
		r.leaveOut(strings.ToLower(r.Ranks[0].String()))
	}
}

// bestFirst returns a character's ranks with the one that attacks best in front.
func (s *Stack) bestFirst(ranks []statblock.Rank) []statblock.Rank {
	if len(ranks) < 2 {
		return ranks
	}
	thac0 := func(rank statblock.Rank) int {
		class, _ := s.classOf(rank)
		if n, known := s.thac0Of(Combatant{Class: Give(class, source.Pos{}), Level: Give(rank.Level, source.Pos{})}); known {
			return n
		}
		return math.MaxInt
	}
	return slices.SortedStableFunc(slices.Values(ranks), func(a, b statblock.Rank) int { return cmp.Compare(thac0(a), thac0(b)) })
}

// thac0Of returns a plain combatant's THAC0, if these rules give it one that does not vary.
func (s *Stack) thac0Of(c Combatant) (thac0 int, known bool) {
	f := Fighter{Rules: s, Combatant: &c}
	b, err := Bind([2]Fighter{f, f})
	if err != nil {
		return 0, false
	}
	return b.Try(tally.A, THAC0).Constant()
}

// takeModel gives a combatant the THAC0 of whom it attacks as, unless it has one of its own.
func (r *reading) takeModel(c *combatant) {
	m := r.AttacksAs
	if m == nil {
		return
	}
	var model Combatant
	if m.HD != nil {
		model.HD = Give(*m.HD, r.at)
	} else if class, _ := c.rules.classOf(m.Rank); class != "" {
		model.Class, model.Level = Give(class, r.at), Give(m.Rank.Level, r.at)
	}
	thac0, known := c.rules.thac0Of(model)
	switch {
	case c.THAC0.Set || c.AttackBonus.Set || !known:
		r.leaveOut(strings.ToLower(fmt.Sprint("attacks as ", m)))
	case m.HD != nil && r.HD == nil && !c.Class.Set && !c.HD.Set:
		c.HD = model.HD
	default:
		c.THAC0 = Give(thac0, r.at)
	}
}

// classOf returns the class of these rules for a rank, or "". If that took block_classes, meant is the row there.
func (s *Stack) classOf(rank statblock.Rank) (class, meant string) {
	name := strings.ToLower(rank.Class)
	last := name[strings.LastIndex(name, " ")+1:] // The class of an "elf fighter" comes last.
	known := func(names ...string) string {
		for _, name := range names {
			if e, ok := s.directories[Classes].find(name); ok {
				return e.row.text
			}
		}
		return ""
	}
	t := s.tables[blockClasses]
	if class = known(name, last); class != "" || t == nil {
		return class, ""
	}
	for _, row := range t.words(0) {
		read := func(column string) string {
			if c := t.cell(wordAsKey(row), wordAsKey(column)); c != nil && c.expr != nil {
				return strings.ToLower(c.text)
			}
			return ""
		}
		if strings.EqualFold(row, last) || slices.Contains(strings.Fields(read("short")), last) {
			return known(row, read("nearest")), row
		}
	}
	return "", ""
}

// takeTitle makes a character of "Cleric, level 5" or "Priest (C5): HD 5", which would otherwise be a monster.
func (r *reading) takeTitle(c *combatant) {
	for _, title := range r.Titles {
		switch class, _ := c.rules.classOf(title); {
		case class == "" || class == none || c.HD.Set:
		case r.HD != nil && (r.HD.Count != title.Level || title.Level > 0 && c.rules.namesMonster(r.Name)):
			r.leaveOut(strings.ToLower(title.String()))
		default:
			r.Block = r.Titled(title)
			return
		}
	}
}

// namesMonster reports whether a name such as "Vampire (MU9)" starts with that of a listed monster which is no class.
func (s *Stack) namesMonster(name string) bool {
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
	for n := range words {
		start := strings.Join(words[:n+1], " ")
		_, isMonster := s.directories[Monsters].find(start)
		if _, isClass := s.directories[Classes].find(start); isMonster && !isClass {
			return true
		}
	}
	return false
}
