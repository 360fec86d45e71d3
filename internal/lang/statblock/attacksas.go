package statblock

import (
	"slices"

	"github.com/tohit-sim/tohit/internal/lang/notation"
)

// A Model is whom a monster attacks as: a monster of other hit dice, or a character.
type Model struct {
	HD   *notation.HitDice
	Rank Rank // if there are no hit dice
}

func (m Model) String() string {
	if m.HD != nil {
		return "HD " + m.HD.String()
	}
	return m.Rank.String()
}

// takeModel returns a value without the clause or the brackets that say "attacks as 4 HD", and no more than that.
func (r *reader) takeModel(e entry) phrase {
	p := e.value
	implied := e.field == Attacks || e.field == THAC0 || e.field == AttackBonus // The label is the verb.
	start := 0
	for _, clause := range p.cut(",", ";") {
		end := start + len(clause)
		whole := len(clause) == len(p)
		if (e.field != prose || whole) && r.readModel(clause, implied) {
			return slices.Concat(p[:max(start-1, 0)], p[end:]).trim()
		}
		start = end + 1
	}
	for i, t := range p {
		if e.field <= Damage && r.readModel(t.inner, implied) {
			return slices.Concat(p[:i], p[i+1:])
		}
	}
	return p
}

// readModel reads "fights as a 4th level fighter" or "attacks as 4 HD", and reports whether the phrase was such.
func (r *reader) readModel(p phrase, verbImplied bool) bool {
	if p.at(0).is("attacks", "attack", "attacking", "fights", "fight", "strikes", "hits") {
		p = p[1:]
	} else if !verbImplied {
		return false
	}
	if !p.at(0).is("as") || r.AttacksAs != nil {
		return false
	}
	p = slices.DeleteFunc(slices.Clone(p[1:]), func(t token) bool { return t.is("a", "an", "monster", "monsters", "creature", "creatures") })
	figures := slices.DeleteFunc(slices.Clone(p), func(t token) bool { return t.is("hd", "hit", "dice", "die") }).trim()
	if len(figures) == 2 && figures[1].is("+") { // The top row of a table.
		figures = figures[:1]
	}
	if hd, err := notation.ParseHitDice(figures.tight()); err == nil && sum(figures, "+", "-") == len(figures) {
		r.AttacksAs = &Model{HD: &hd}
	} else if rank, ok := readRank(p); ok && !p.mentions("if", "when", "in", "vs", "with") {
		if rank.Level == 0 {
			rank.Class = "nm"
		}
		r.AttacksAs = &Model{Rank: rank}
	}
	return r.AttacksAs != nil
}

// namesModel tells the "as a 6 HD monster" that follows the verb "attacks" from the "as weapon" that follows the label.
func namesModel(p phrase) bool {
	var r reader
	return r.readModel(p.upTo(",", ";", "."), true)
}
