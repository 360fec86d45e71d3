package statblock

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tohit-sim/tohit/internal/lang/notation"
)

// A level is that of a class where the block has one, and otherwise its hit dice.

func (r *reader) readLevel(l label, p phrase) phrase {
	if rank, ok := readRank(p); ok && r.HD == nil && len(p) <= 3 && p[len(p)-1].gap < lineBreak && (l.key != "lv" || p[0].kind == wordToken) {
		r.Ranks = append(r.Ranks, rank)
		return nil
	}
	if clause := p.upTo(",", ";", ")"); r.HD == nil && (len(readRanks(clause)) > 1 || len(clause) == 1 && readRanks(clause) != nil) {
		r.Ranks = append(r.Ranks, readRanks(clause)...)
		return p[len(clause):]
	}
	n, ok := p.at(0).number()
	switch {
	case r.HD != nil && len(p) == 1:
		return nil // Beside hit dice, it is the level of the dungeon.
	case !ok, r.HD != nil:
		return p
	}
	r.level, r.byLevel = &n, true
	if title := p[1:]; len(title) == 1 && title.words() == 1 && l.key != "lv" { // It may be the class, or start what follows the block.
		r.special(title, 0)
		return nil
	}
	if kinds := sum(p, "/"); kinds > 1 && r.has(Class) {
		r.levels = p[:kinds]
		return p[kinds:]
	} else if kinds > 1 {
		r.hdVaries, r.kinds, r.HP = true, len(p[:kinds].cut("/")), r.HP[:min(1, len(r.HP))]
		r.note("the level varies, and the first, %d, is used", n)
		return p[kinds:]
	}
	return p[1:]
}

// settleLevel makes a level that of the block's class, or else its hit dice.
func (r *reader) settleLevel() error {
	if len(r.Ranks) == 1 && r.Ranks[0].Class == "l" && r.level == nil { // L3
		r.level, r.byLevel = &r.Ranks[0].Level, true
	}
	switch {
	case r.HD != nil:
		r.Titles, r.Ranks = r.Ranks, nil
	case r.level == nil:
	case r.class != "":
		r.Ranks, r.byLevel = []Rank{{r.class, *r.level}}, false
	case *r.level == 0:
		r.HD, r.Ranks = &notation.HitDice{}, nil
	default:
		hd, err := notation.ParseHitDice(strconv.Itoa(*r.level))
		r.HD, r.Ranks = &hd, nil
		return err
	}
	if r.class != "" && len(r.Ranks) == 0 {
		r.LeftOut = append(r.LeftOut, shorten("class "+r.class))
	}
	return nil
}

// bareLevel returns the number of the first clause that is only "level 5" or "5th level", or nil.
func bareLevel(clauses []phrase) phrase {
	for _, clause := range clauses {
		const anyClass = "f"
		if rank, ok := readRank(slices.Concat(scan(anyClass), clause)); ok && rank.Class == anyClass &&
			clause.has(func(t token) bool { return strings.HasSuffix(t.text, "level") || t.is("lvl", "lv") }) {
			return scan(strconv.Itoa(rank.Level))
		}
	}
	return nil
}

// findRanksInName lists the class and level that each clause of the heading ends with, as in "Orm the Bold F7". A number
// that is above the hit points is no level.
func (r *reader) findRanksInName() {
	for _, clause := range r.heading.cut(",", ";", ":") {
		clause = slices.DeleteFunc(slices.Clone(clause), func(t token) bool { return t.kind == groupToken })
		for start := max(0, len(clause)-maxClauseTokens); start < len(clause) && !clause.mentions("room", "area"); start++ {
			if found := readRanks(clause[start:]); found != nil {
				r.Titles = append(r.Titles, found...)
				break
			}
		}
	}
	if len(r.HP) > 0 {
		hp, err := strconv.Atoi(r.HP[0])
		r.Titles = slices.DeleteFunc(r.Titles, func(rank Rank) bool { return err == nil && hp < rank.Level })
	}
}

// findClassOfLevel lists what may be the class of a bare level: the clauses that stand under no label, and then those of the
// heading, from the last.
func (r *reader) findClassOfLevel() {
	if r.HD.Count == 0 {
		r.Titles = []Rank{{Class: "nm"}}
		return
	}
	var clauses []phrase
	for _, s := range r.Specials {
		if title := scan(s.Text); len(title) <= 2 && title.words() == len(title) && s.Blows == nil {
			clauses = append(clauses, title)
		}
	}
	heading := r.heading.cut(",", ";", ":")
	for _, t := range r.heading {
		heading = append(heading, t.inner.cut(",", ";", ":")...)
	}
	slices.Reverse(heading)
	for _, clause := range append(clauses, heading...) {
		if n := clause.words(); n > 0 && len(clause[n-1].text) > 2 { // A letter or two is likelier a sex or an alignment.
			r.Titles = append(r.Titles, Rank{clause[:n].String(), r.HD.Count})
		}
	}
	r.note(levelAsHitDice, r.HD.Count)
}

const levelAsHitDice = "its level is taken as its hit dice; if it has a class, write that with the level, as in F%d"

// rank returns the first of what may be the block's class and level.
func (r *reader) rank() (Rank, bool) {
	all := slices.Concat(r.Ranks, r.Titles)
	if len(all) == 0 {
		return Rank{}, false
	}
	return all[0], true
}

func (r *reader) mayBeCharacter() bool {
	_, ranked := r.rank()
	return ranked
}

// Titled returns the block as a character, of one of its Titles.
func (b Block) Titled(title Rank) *Block {
	if at := slices.Index(b.Notes, fmt.Sprintf(levelAsHitDice, title.Level)); at >= 0 {
		b.Notes = slices.Delete(slices.Clone(b.Notes), at, at+1)
	} else if b.HD != nil && b.HD.Count > 0 {
		b.Notes = append(slices.Clip(b.Notes), fmt.Sprintf("it fights as %v, and not as a monster of %v HD; for that, delete its class", title, b.HD))
	}
	b.HD, b.Ranks, b.Titles = nil, []Rank{title}, nil
	b.Specials = slices.DeleteFunc(slices.Clone(b.Specials), func(s Special) bool { return s.Text == title.Class })
	return &b
}
