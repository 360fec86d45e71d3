package rulebook

import (
	"slices"
	"strings"

	"github.com/tohit-sim/tohit/internal/lang/formula"
	"github.com/tohit-sim/tohit/rules"
)

// This file warns of formulas that have an effect, but seldom the one that was meant.

// warnOfDefinition looks at a name's formula as a whole.
func (v *review) warnOfDefinition(f *File, d definition) {
	if d.expr == nil {
		return
	}
	if seemsToAdd(d.name, d.expr, v.bottom(d.name).at != d.at) {
		v.warn(d.at, "this replaces %s altogether; to add to it, write previous %s %d", d.name, d.expr.Text, d.expr.Args[1].Number)
	}
	v.warnOfDescending(f, &formula.Expr{Form: formula.NameForm, At: d.at, Text: d.name})
	v.warnOfWrongArmor(d)
	v.warnOfLevelOfMonster(d)
	v.warnOfTermTwice(d)
	v.warnOfHitInDamage(d)
	v.warnOfSecondAttackRoll(d)
}

// warnOfFormula looks at one part of any formula.
func (v *review) warnOfFormula(f *File, e *formula.Expr) {
	v.warnOfLostFraction(e)
	v.warnOfDescending(f, e)
	v.warnOfNameTwice(e)
	v.warnOfRangeAsDifference(e)
}

// seemsToAdd reports whether a name's new value is a number whose sign makes it look like a change to the old.
func seemsToAdd(name string, value *formula.Expr, replaces bool) bool {
	isModifier := slices.Contains([]string{bonusName, damageBonus, AC, THAC0, AscendingAC, Damage}, name)
	return value.Signed() && (isModifier || value.Text == "+" && replaces)
}

func (v *review) warnOfLostFraction(e *formula.Expr) {
	if e.Form != formula.CallForm || e.Text != "/" {
		return
	}
	top, bottom := e.Args[0], e.Args[1]
	if top.Signed() {
		top = top.Args[1]
	}
	if top.Form == formula.NumberForm && bottom.Form == formula.NumberForm && bottom.Number != 0 && top.Number%bottom.Number != 0 {
		v.warn(top.At, "division rounds down, so %[1]d/%[2]d is %[3]d; multiply first, as in level * %[1]d / %[2]d", top.Number, bottom.Number, top.Number/bottom.Number)
	}
}

// warnOfDescending warns where the writer of a game with ascending AC meets one of the names that count downward.
func (v *review) warnOfDescending(f *File, e *formula.Expr) {
	if _, forBuiltin := rules.Lookup(f.Edition); !v.Ascends() || forBuiltin || v.names[armorAscendingAC] == nil && e.Text != AC && e.Form == formula.NameForm {
		return
	}
	switch {
	case e.Form == formula.NameForm && ascendingNames[e.Text] != "":
		v.warn(e.At, "in a formula, %s counts downward in every edition; write %s", e.Text, ascendingNames[e.Text])
	case e.Form == formula.ColumnForm && e.Text == acColumn && slices.Contains([]string{Armors.table(), Monsters.table()}, asLookup(e).table):
		v.warn(e.At, "a formula reads this column as counting downward, in every edition; write armor_ascending_ac")
	}
}

// warnOfLevelOfMonster warns where a formula that is only for monsters reads their level, which is 0.
func (v *review) warnOfLevelOfMonster(d definition) {
	if d.name != "monster_attack_bonus" && d.name != "monster_thac0" {
		return
	}
	d.expr.Walk(func(e *formula.Expr) bool {
		if e.Form == formula.NameForm && e.Text == "level" && !e.Foe {
			v.warn(e.At, "a monster's level is 0; write hd")
		}
		return true
	})
}

// warnOfTermTwice warns where hit adds to the roll what the built-in needs has taken off already.
func (v *review) warnOfTermTwice(d definition) {
	if needs := v.names[Needs].written(); d.name != Hit || needs == nil || needs.custom {
		return
	}
	d.expr.Walk(func(e *formula.Expr) bool {
		if !isOrdering(e) {
			return true
		}
		var added *formula.Expr
		readsNeeds := false
		signedTerms(e, true, func(term *formula.Expr, helps bool) {
			if term.Form == formula.NameForm && !term.Foe {
				if readsNeeds = readsNeeds || term.Text == Needs; helps && slices.Contains([]string{AttackBonus, bonusName, "modifiers"}, term.Text) {
					added = term
				}
			}
		})
		if readsNeeds && added != nil {
			v.warn(added.At, "needs has %s in it already, so this counts it twice; write roll >= needs", added.Text)
		}
		return true
	})
}

// warnOfNameTwice warns of a name that is set against itself, as if it could have two values at once.
func (v *review) warnOfNameTwice(e *formula.Expr) {
	if e.Form != formula.CallForm || len(e.Args) != 2 || e.Args[0].Form != formula.NameForm {
		return
	}
	name, other := e.Args[0], e.Args[1]
	if other.Form == formula.CallForm && isOrdering(e) && name.Text == HP && isScaled(other, name) {
		v.warn(name.At, "this compares hp with itself; %s", hpHint)
	} else if subjectOf(name) == subjectOf(other) && (e.Text == "min" || e.Text == "max" || isOrdering(e) || isComparison(e)) {
		v.warn(other.At, "a name is rolled once, so both of these are the same; for a second roll, write again(%s)", name.Text)
	}
}

// isScaled reports whether a formula is a name, multiplied or divided by numbers.
func isScaled(e, name *formula.Expr) bool {
	if e.Form == formula.CallForm && (e.Text == "*" || e.Text == "/") {
		return e.Args[1].Form == formula.NumberForm && isScaled(e.Args[0], name)
	}
	return subjectOf(e) == subjectOf(name)
}

// warnOfRangeAsDifference warns of a comparison such as level == 1-3.
func (v *review) warnOfRangeAsDifference(e *formula.Expr) {
	if !isComparison(e) {
		return
	}
	for _, arg := range e.Args {
		if arg.Form != formula.CallForm || arg.Text != "-" || arg.Signed() {
			continue
		}
		if low, high := arg.Args[0], arg.Args[1]; low.Form == formula.NumberForm && high.Form == formula.NumberForm && low.Number < high.Number {
			v.warn(low.At, "this is a subtraction, which comes to %d; for a range, write x >= %d and x <= %d", low.Number-high.Number, low.Number, high.Number)
		}
	}
}

// warnOfHitInDamage warns where the damage of a hit or of a miss asks which of the two it is.
func (v *review) warnOfHitInDamage(d definition) {
	if d.name != Damage && d.name != MissDamage || v.isReadByName(d.name) {
		return
	}
	d.expr.Walk(func(e *formula.Expr) bool {
		switch {
		case e.Form != formula.NameForm || e.Text != Hit || e.Foe || e.Earlier:
		case d.name == Damage:
			v.warn(e.At, "damage counts only on a hit, so hit is always true here; what a miss does is miss_damage")
		default:
			v.warn(e.At, "miss_damage counts only on a miss, so hit is never true here; what a hit does is damage")
		}
		return readsAsRolled(e)
	})
}

// readsAsRolled reports whether the names within a formula stand for the dice as they fell.
func readsAsRolled(e *formula.Expr) bool {
	return e.Form != formula.CallForm || e.Step == "" && !slices.Contains([]string{"again", "sum", "explode", "highest", "lowest", "given"}, e.Text)
}

// isReadByName reports whether any formula has a name in it, other than as its previous.
func (s *Stack) isReadByName(name string) (read bool) {
	s.sites(func(_ *File, at site) {
		read = read || at.Form == formula.NameForm && at.Text == name && (at.in == nil || at.in.name != name)
	})
	return read
}

// warnOfSecondAttackRoll warns where a formula about a blow's outcome looks for the top face of a new attack die.
// One that reads the attack's own roll as well means a second, as in a critical hit that must be confirmed.
func (v *review) warnOfSecondAttackRoll(d definition) {
	roll := v.names[rollName].written()
	if d.name == rollName || !slices.Contains(blowRolls, d.name) && d.name != damageBonus || roll == nil || roll.expr == nil || roll.expr.Form != formula.DiceForm {
		return
	}
	own, _ := v.rollsRead(d.expr, map[*layer]bool{})
	if slices.ContainsFunc(own, func(e *formula.Expr) bool { return !strings.HasPrefix(e.Text, Damage) }) {
		return
	}
	d.expr.Walk(func(e *formula.Expr) bool {
		t, ok := testOf(e)
		if !ok || t.of.Form != formula.DiceForm || t.of.Term != roll.expr.Term {
			return true
		}
		if faces := t.of.Term.Highest(); t.passes(literal{number: faces}) && !t.passes(literal{number: faces - 3}) || d.name == "fumble" {
			v.warn(t.of.At, "dice that are written out are a new roll; the attack's own is roll")
		}
		return true
	})
}

// warnOfWrongArmor warns where an attack is made against the attacker's own AC, or is easier the better the foe's is.
func (v *review) warnOfWrongArmor(d definition) {
	if d.name != Hit && d.name != Needs {
		return
	}
	var own *formula.Expr
	readsFoe := false
	d.expr.Walk(func(e *formula.Expr) bool {
		if e.Form == formula.NameForm && !e.Foe && (e.Text == AC || e.Text == AscendingAC) {
			own = e
		}
		if l := v.names[e.Text]; e.Form == formula.NameForm {
			readsFoe = readsFoe || e.Foe || e.Earlier || e.Text == previous || e.Text == Needs || e.Text == "margin" || l != nil && l.custom
		}
		return true
	})
	if own != nil && !readsFoe {
		v.warn(own.At, "this is the attacker's own armor; the defender's is foe.%s", own.Text)
	}
	if l := v.names[AC].written(); l == nil || l.custom || !v.Edition().builtin {
		return // There is no telling which way the user's own runs.
	}
	signedTerms(d.expr, d.name == Hit, func(e *formula.Expr, helpsAttack bool) {
		if e.Form == formula.NameForm && e.Foe && e.Text == AC && !helpsAttack {
			v.warn(e.At, "a low ac is a good one, so this makes better armor easier to hit; write foe.ascending_ac")
		} else if e.Form == formula.NameForm && e.Foe && e.Text == AscendingAC && helpsAttack {
			v.warn(e.At, "a high ascending_ac is a good one, so this makes better armor easier to hit; write foe.ac")
		}
	})
}

// signedTerms calls visit with each term of a sum or of a comparison of sums, and with whether it counts as the whole does.
func signedTerms(e *formula.Expr, positive bool, visit func(term *formula.Expr, positive bool)) {
	if !isOrdering(e) && (e.Form != formula.CallForm || e.Text != "+" && e.Text != "-") {
		visit(e, positive)
		return
	}
	isLess := e.Text == "<" || e.Text == "<="
	signedTerms(e.Args[0], positive != isLess, visit)
	signedTerms(e.Args[1], positive == (isLess || e.Text == "+"), visit)
}
