// Package statblock reads monsters as books, adventures and spreadsheets print them.
//
// Text goes through three steps. It is cut into tokens, with brackets nested (table.go, plain.go, token.go). The tokens
// are parted into fields at their labels (fields.go, accept.go, ends.go, layout.go). Each field's value is then read by
// a small grammar (values.go, figures.go, attacks.go, rate.go, damage.go), and the attacks are paired with their damage
// (routine.go, readings.go, pairing.go, deal.go). A spreadsheet's cells join at the third step.
//
// Every word of a field that bears on a fight ends up in a figure of the [Block], or in one of its lists of what was
// not used. What only a rule set can tell, such as whether "dagger" is a weapon or "venom" a trait, is kept as words.
package statblock

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tohit-sim/tohit/internal/lang/notation"
	"github.com/tohit-sim/tohit/internal/lists"
)

// MaxLength is the most bytes that a stat block may have.
const MaxLength = 20_000

// maxRoutineLength is the most that its attacks or its damage may have, since pairing them takes time by the square.
const maxRoutineLength = 1_000

// A Block is what a stat block says about a fight. Whatever it does not give is nil or zero.
type Block struct {
	Name string
	// Number is how many stand beside the name, and Appearing how many are commonly met: a number, or dice.
	Number, Appearing string

	AC          *notation.AC
	Armor       string // what stands for the AC in "AC as chain"
	Shield      bool   // it goes with that armor
	HD          *notation.HitDice
	HP          []string // as from [notation.ParseHP]; several are those of a group
	THAC0       *int
	AttackBonus *int
	Morale      *int
	Size        string // "S", "M" or "L"
	// Ranks holds what may be a class and level, in a block that has no hit dice.
	Ranks []Rank
	// Titles holds what may be a class and level, but is as likely a name, or stands beside hit dice. It counts only
	// if a rule set knows the class, since only that can tell "Fighter 3" from "Guard 3".
	Titles []Rank
	SaveAs *Rank
	// AttacksAs counts only where there is no THAC0 or attack bonus.
	AttacksAs *Model

	Routine []Blow            // empty if the block says nothing of attacks, or has none
	Rate    *notation.Attacks // only for one such as 3/2, and for no attack at all
	// Counted says that the block tells how many blows there are in a round, so that no class or weapon may multiply them.
	Counted bool

	// Gear holds whatever may be a weapon that it carries, in a block that says nothing of attacks or damage.
	Gear []Blow

	Specials []Special
	LeftOut  []string // what may bear on a fight, and was not used
	Remarks  []string // what only describes, such as the armor behind an AC
	Notes    []string // how something doubtful was taken
	// StrayDice is unread text that may be the damage, in a block that gives none. No default may stand in for it.
	StrayDice string
}

// A Rank is a class as it was written, and a level. In a save, either may be missing.
type Rank struct {
	Class string
	Level int
}

// A Blow is one attack of a routine.
type Blow struct {
	Name string
	Kind BlowKind
	// Damage has dice only in a Rolled blow. In the others it may have a bonus, as in "by weapon +1".
	Damage notation.Damage
	Words  string // what an InWords blow has in place of dice, or what may name a ByWeapon blow's weapon
	Magic  bool   // its weapon has a plus, which may be in its other figures already
}

// A BlowKind says how a blow's damage is given.
type BlowKind uint8

// The kinds of blow.
const (
	Unstated BlowKind = iota // not at all, though its name may be a weapon's
	Rolled
	ByWeapon // by a weapon that is not named
	InWords  // by the name of a weapon, or of an effect that does no damage
	Harmless
)

// A Special is a power in the block's own words, such as "poison", which a rule set may know.
type Special struct {
	Text   string
	Detail string // the sentences that follow, where Text is their title
	Blows  []int  // those that it rides on, counting from 1; empty if it is tied to none
}

// Parse reads a stat block of one line or many.
func Parse(text string) (*Block, error) {
	if len(text) > MaxLength {
		return nil, fmt.Errorf("the stat block is longer than the limit of %d characters", MaxLength)
	}
	r := &reader{}
	untabled, choice := untable(text)
	if choice != "" {
		r.note("%s", choice)
	}
	tokens, scores := withoutScores(scan(untabled))
	tokens, preface := withoutPreface(tokens)
	heading, fields := part(tokens)
	r.rejoinWrapped(fields)
	fields, err := withoutRepeats(fields)
	if err != nil {
		return nil, err
	}
	if standApart(fields) {
		return nil, errors.New("the stat block's labels stand apart from their values, and cannot be matched with them; put each value after its label, as in AC 5")
	}
	r.undoLayout(fields)
	for _, run := range append(scores, preface) {
		r.leave("", run)
	}
	fields = append(fields, r.readHeading(heading, fields)...)
	if err := r.read(fields); err != nil {
		return nil, err
	}
	if r.AC == nil && r.HD == nil && r.HP == nil && r.Armor == "" {
		return nil, fmt.Errorf(`%q has no AC, HD or hp; a stat line reads like "AC 7, HD 1-1, hp 4, Att 1, Dmg 1d6"`, shorten(text))
	}
	if err := r.checkNothingLost(tokens, fields); err != nil {
		return nil, err
	}
	r.findStrayDice(fields)
	r.findGear(fields)
	return &r.Block, nil
}

// A FieldError is a fault in the value of one field.
type FieldError struct {
	Field Field
	Label string
	Err   error
}

func (e *FieldError) Error() string {
	return fmt.Sprintf("in the stat line's %s, %v", strings.ToUpper(e.Label), e.Err)
}

func (e *FieldError) Unwrap() error { return e.Err }

// A reader fills a Block.
type reader struct {
	Block
	attacks, damage, weapon *entry
	unlabeled               *entry   // an attack with its dice, under no label
	bareDice                []phrase // dice alone, under no label
	bareBonus               *int     // to hit, under no label
	isRow                   bool
	unreadBonus             *FieldError       // of a THAC0 or an attack bonus, which only a monster with no attack can do without
	keys                    [prose + 1]string // of the labels of the fields that are given
	hdVaries                bool
	kinds                   int  // how many monsters stand side by side, as in "HD 8/12/16"
	ascends                 bool // it has signed ability scores, or moves "near", as only games of ascending AC do
	byLevel                 bool // hit dice are given as a level
	level                   *int
	levels                  phrase // where there is one for each class
	class                   string
	heading                 phrase
}

func (r *reader) read(fields []entry) error {
	// In the order of their kinds, so that the order on the page changes nothing.
	slices.SortStableFunc(fields, func(a, b entry) int { return int(a.field) - int(b.field) })
	for _, e := range fields {
		r.keys[e.field] = e.key
	}
	r.countDice(fields)
	for _, e := range fields {
		if err := r.readField(e); err != nil {
			return &FieldError{e.field, e.typed, err}
		}
	}
	if err := r.settleLevel(); err != nil {
		return &FieldError{Level, "level", err}
	}
	if r.HD == nil && r.Ranks == nil {
		r.findRanksInName()
	}
	err := r.settleRoutine()
	if r.bareBonus != nil && len(r.Routine) == 0 {
		r.leave("", scan(fmt.Sprintf("%+d to hit", *r.bareBonus)))
	}
	r.settleAC()
	r.joinGaze()
	r.tieToNamedBlows()
	if r.byLevel && !r.ascends && r.HD != nil && r.AttackBonus == nil && r.THAC0 == nil {
		r.findClassOfLevel()
	}
	r.noteUnlikelyHP()
	if err == nil && r.unreadBonus != nil && (r.Rate == nil || r.Rate.Routines > 0) {
		return r.unreadBonus
	}
	return err
}

// has reports whether a field is given. It is not for those after [Damage], which may have no label.
func (r *reader) has(f Field) bool { return r.keys[f] != "" }

func (r *reader) hasDamageDice() bool { return r.damage != nil && r.damage.value.hasRoll() }

func (r *reader) note(format string, args ...any) {
	r.Notes = lists.AppendNew(r.Notes, fmt.Sprintf(format, args...))
}

// leave reports words that were not used.
func (r *reader) leave(prefix string, p phrase) {
	if text := p.trim().unwrap().String(); text != "" {
		if text = shorten(strings.TrimSpace(prefix + " " + text)); !slices.Contains(r.LeftOut, text) {
			r.LeftOut = append(r.LeftOut, text)
		}
	}
}

// shorten cuts text that is too long to quote in a message.
func shorten(text string) string {
	const longest = 60
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) <= longest {
		return string(runes)
	}
	return string(runes[:longest-3]) + "..."
}
