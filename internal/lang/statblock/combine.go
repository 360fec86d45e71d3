package statblock

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tohit-sim/tohit/internal/lang/notation"
)

// leastAscendingAC is the least AC that a game of ascending AC commonly gives. A lower one was likelier meant to descend.
const leastAscendingAC = 8

// Under returns the block as an edition takes it, by whether its AC ascends: with a plain AC settled, and only one of
// a THAC0 and an attack bonus.
func (b Block) Under(ascending bool) *Block {
	b.Notes = slices.Clip(b.Notes)
	if b.AC != nil {
		ac, err := b.AC.Under(ascending)
		switch {
		case err != nil:
			ac = notation.AC{Value: ac.Value, Ascending: true}
			b.Notes = append(b.Notes, fmt.Sprintf("AC %d is taken as ascending, since it is above %d", ac.Value, notation.WorstArmorType))
		case ascending && b.AC.Plain && ac.Value < leastAscendingAC:
			b.Notes = append(b.Notes, fmt.Sprintf("AC %[1]d is taken as ascending, like the edition's; write DAC %[1]d if it is not", ac.Value))
		}
		b.AC = &ac
	}
	if ascending && b.AttackBonus != nil {
		b.THAC0 = nil
	} else if b.THAC0 != nil {
		b.AttackBonus = nil
	}
	return &b
}

// Over returns the block with whatever it does not give taken from an earlier one of the same monster, which may be nil.
func (b Block) Over(earlier *Block) *Block {
	if earlier == nil {
		return &b
	}
	if b.HD == nil && b.Ranks == nil {
		b.HD, b.Ranks = earlier.HD, earlier.Ranks
	}
	if b.THAC0 == nil && b.AttackBonus == nil && b.AttacksAs == nil {
		b.THAC0, b.AttackBonus, b.AttacksAs = earlier.THAC0, earlier.AttackBonus, earlier.AttacksAs
	}
	if b.HP == nil {
		b.HP = earlier.HP
	}
	b.AC, b.Morale, b.Size = cmp.Or(b.AC, earlier.AC), cmp.Or(b.Morale, earlier.Morale), cmp.Or(b.Size, earlier.Size)
	b.Appearing, b.SaveAs, b.Rate = cmp.Or(b.Appearing, earlier.Appearing), cmp.Or(b.SaveAs, earlier.SaveAs), cmp.Or(b.Rate, earlier.Rate)
	b.Specials = slices.Concat(earlier.Specials, b.Specials)
	b.Counted = b.Counted || earlier.Counted
	onlyCounted := !slices.ContainsFunc(b.Routine, func(blow Blow) bool { return blow != Blow{} })
	switch {
	case onlyCounted && (b.Routine == nil || len(b.Routine) == len(earlier.Routine)):
		b.Routine = earlier.Routine
	case onlyCounted && len(earlier.Routine) == 1:
		b.Routine = slices.Repeat(earlier.Routine, len(b.Routine))
	}
	return &b
}

// IsWhole reports whether the block has hit dice and damage, and so needs nothing from the rules or a scenario to fight.
func (b *Block) IsWhole() bool {
	needsRules := func(blow Blow) bool { return blow.Kind == InWords && !blow.IsEffect() }
	return b.HD != nil && b.StrayDice == "" && !slices.ContainsFunc(b.Routine, needsRules) &&
		(len(b.Routine) > 0 || b.Rate != nil && b.Rate.Routines == 0)
}

// SettleColumn makes the plain ACs of one table run one way, in an edition whose own descend. They all ascend if any
// is above 10 and at least half are 10 or more. It reports whether they do, and which are above 10 in a column that
// descends all the same.
func SettleColumn(blocks []*Block) (ascends bool, doubtful []int) {
	ascends, doubtful = mostlyAscend(blocks)
	for _, b := range blocks {
		if b != nil && b.AC != nil && b.AC.Plain {
			b.AC = &notation.AC{Value: b.AC.Value, Ascending: ascends}
		}
	}
	if ascends {
		return true, nil
	}
	return false, doubtful
}

// NoteOddACs is for blocks that may be from several games, and so each keep their own way. Where most ascend, it
// notes the plain ACs that do not.
func NoteOddACs(blocks []*Block) {
	ascend, _ := mostlyAscend(blocks)
	for _, b := range blocks {
		if ascend && b.AC != nil && b.AC.Plain && b.AC.Value <= notation.WorstArmorType {
			b.Notes = append(slices.Clip(b.Notes), fmt.Sprintf("AC %[1]d is taken as descending, though most here ascend; write AAC %[1]d or DAC %[1]d", b.AC.Value))
		}
	}
}

// mostlyAscend reports whether plain ACs are likelier to ascend than not, and which of them are above 10.
func mostlyAscend(blocks []*Block) (ascend bool, above []int) {
	plain, high := 0, 0
	for i, b := range blocks {
		if b == nil || b.AC == nil || !b.AC.Plain {
			continue
		}
		if plain++; b.AC.Value >= notation.WorstArmorType {
			high++
		}
		if b.AC.Value > notation.WorstArmorType {
			above = append(above, i)
		}
	}
	return above != nil && 2*high >= plain, above
}
