package rulebook

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tohit-sim/tohit/internal/fight/tally"
	"github.com/tohit-sim/tohit/internal/lang/notation"
	"github.com/tohit-sim/tohit/internal/lang/source"
	"github.com/tohit-sim/tohit/internal/lang/statblock"
	"github.com/tohit-sim/tohit/internal/lists"
)

// A reading is a stat block, or a user's row of monsters, as one rule set takes it. Only the rules can tell whether its
// words name a class, a weapon or a trait.
type reading struct {
	*statblock.Block
	at          source.Pos
	listed      bool              // it is a row, whose plain cells the formulas read for themselves
	whole       bool              // it is a row of a bestiary, through which no other shows
	ranked      bool              // it is a character, of a class and level
	guessed     bool              // some blow has neither dice nor a weapon
	unread      string            // words in place of a blow's dice that are no weapon, and may not be an effect
	natural     []notation.Damage // a listed monster's routine
	blows       []string          // each in words
	traits      []string
	leftOut     []string
	notes       []string
	remarks     []string
	needsPowers bool // something that is left out would count under that rule
}

// takeBlock gives a combatant what its stat block or its row says, where its own keys have left that open.
func (b *Binding) takeBlock(c *combatant) error {
	r := &reading{Block: c.Block.Value, at: c.Block.At}
	if c.Monster.Set {
		e, _ := c.rules.directories[Monsters].find(c.Monster.Value) // An unknown name is reported with the others.
		if entry := c.rules.listings[e.row.word]; entry != nil && entry.fault != nil {
			return entry.fault
		} else if entry != nil {
			r = &reading{Block: entry.block, at: entry.at, listed: true, whole: entry.whole}
		}
	}
	if r.Block == nil {
		return nil
	}
	r.takeTitle(c)
	c.reading, r.leftOut, r.notes, r.remarks = r, slices.Concat(r.LeftOut, r.leftOut), slices.Clone(r.Notes), slices.Clone(r.Remarks)
	r.takeRank(c)
	r.takeFigures(c)
	r.takeModel(c)
	r.takeRoutine(c)
	if r.StrayDice != "" && (r.guessed || len(r.Routine) == 0 && !c.Damage.Set && !c.Weapon.Set) {
		return source.Errorf(r.at, "no damage could be read, though it may be in %q; give it under its label, as in Dmg 1d6", r.StrayDice)
	}
	if r.unread != "" {
		return source.Errorf(r.at, `the damage %q is neither dice nor a weapon that these rules have; write its dice, or "0 plus %s" if it does none`, r.unread, r.unread)
	}
	if !r.ranked && len(r.Ranks) > 0 && !c.Class.Set && !c.HD.Set && !c.THAC0.Set && !c.AttackBonus.Set {
		return source.Errorf(r.at, "this has no hit dice or THAC0, and these rules have no class for %q; add either, or use an edition that has the class", r.Ranks[0])
	}
	r.guessHitDice(c)
	r.takeSpecials(c)
	r.takeWeaponTraits(c)
	r.takeSave(c)
	r.warn(b, c)
	return nil
}

func fallBack[T any](field *Given[T], value *T, at source.Pos) {
	if !field.Set && value != nil {
		*field = Give(*value, at)
	}
}

func (r *reading) note(format string, args ...any) {
	r.notes = lists.AppendNew(r.notes, fmt.Sprintf(format, args...))
}

func (r *reading) takeFigures(c *combatant) {
	if len(r.HP) > 0 {
		if len(r.HP) > 1 && !c.HP.Set {
			r.note("of the hit points %s, the first are used; count: listed gives each its own", strings.Join(r.HP, ", "))
		}
		fallBack(&c.HP, &r.HP[0], r.at)
	}
	if !c.THAC0.Set && !c.AttackBonus.Set {
		fallBack(&c.THAC0, r.THAC0, r.at)
		fallBack(&c.AttackBonus, r.AttackBonus, r.at)
	}
	fallBack(&c.Attacks, r.Rate, r.at)
	if r.Armor != "" && !c.AC.Set && !c.Armor.Set {
		c.Armor = Give(Item{Name: r.Armor}, r.at)
		fallBack(&c.Shield, &r.Shield, r.at)
	}
	if r.listed {
		return
	}
	fallBack(&c.HD, r.HD, r.at)
	fallBack(&c.Morale, r.Morale, r.at)
	if r.Size != "" {
		c.suggest(Setting{Name: sizeColumn, Value: r.Size, At: r.at})
	}
	// As with a listed monster, armor takes the place of its AC.
	switch {
	case c.AC.Set || c.Armor.Set:
	case r.AC == nil:
		r.note("it gives no AC, so that of no armor is used")
	default:
		fallBack(&c.AC, r.AC, r.at)
	}
}

// guessHitDice lets hit points say how a combatant attacks, where nothing else does.
func (r *reading) guessHitDice(c *combatant) {
	if r.HD != nil || c.Class.Set || c.HD.Set || c.THAC0.Set || c.AttackBonus.Set || len(r.HP) == 0 || r.listed && !r.whole {
		return
	}
	if slices.ContainsFunc(r.leftOut, func(text string) bool { return strings.Contains(text, "level") || strings.Contains(text, "lvl") }) {
		return // That would be a better guide.
	}
	if hd, ok := statblock.HitDiceFor(r.HP[0]); ok {
		c.HD = Give(hd, r.at)
		r.note("it has no hit dice, class or THAC0, so it attacks as HD %v, which its hit points suggest", hd)
	}
}

// suggest gives a combatant a trait beneath its own, which override it.
func (c *combatant) suggest(s Setting) {
	c.settings = slices.Insert(c.settings, 0, setting{Setting: s, trait: true, implied: true})
}

func (r *reading) leaveOut(text string) { r.leftOut = lists.AppendNew(r.leftOut, text) }

func (r *reading) warn(b *Binding, c *combatant) {
	leftOut := strings.Join(r.leftOut, "; ")
	if r.needsPowers {
		leftOut += " (with +powers after the baseline, some of that counts)"
	}
	if r.listed {
		remarks := r.notes
		if leftOut != "" {
			remarks = append(slices.Clip(remarks), "these parts have no effect: "+leftOut)
		}
		if len(remarks) > 0 {
			b.warn(r.at, "%s: %s", c.Monster.Value, strings.Join(remarks, "; "))
		}
		return
	}
	for _, note := range r.notes {
		b.warn(r.at, "in the stat line, %s", note)
	}
	if leftOut != "" {
		b.warn(r.at, "these parts of the stat line have no effect on the duel: %s", leftOut)
	}
}

// Reading says how a side's stat block or row was read, a line for each thing. It is empty for any other combatant.
func (b *Binding) Reading(side tally.Side) []string {
	r := b.sides[side].reading
	if r == nil {
		return nil
	}
	var lines []string
	add := func(what string, items ...string) {
		if text := strings.Join(items, "; "); text != "" {
			lines = append(lines, what+": "+text)
		}
	}
	add("read as", r.String())
	if !strings.Contains(r.String(), "damage "+strings.Join(r.blows, "/")) {
		add("blows", r.blows...)
	}
	add("traits", r.traits...)
	add("number listed", cmp.Or(r.Number, r.Appearing))
	add("notes", r.notes...)
	add("left out", r.leftOut...)
	add("description only", r.remarks...)
	return lines
}
