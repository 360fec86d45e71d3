package statblock

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tohit-sim/tohit/internal/lang/notation"
)

// An attack is one item of an attacks field:
//
//	attack = "[" attacks "]" | [count ["x" | ":"]] {name | bonus | rate | "x" count | "(" (harms | attacks | remark) ")"} [harm]
type attack struct {
	item
	count    int // 0 if not given
	rate     *notation.Attacks
	name     phrase
	bonus    *int
	leads    bool // the bonus stands before the name, as a magic weapon's does
	magic    bool // it has a weapon's plus before its whole bonus
	aimed    bool // the bonus follows "at", and so is to the attack roll
	harms    []harm
	parts    []attack // of a routine in square brackets, or of the list in "3 (2 claws, bite)"
	optional bool     // it follows a plus and has no count, as the gaze of "1 bite + gaze"
	remarks  []phrase
}

func (a attack) blows() int { return max(a.count, 1) }

// unnumbered returns an attack's words, without the count that they start with.
func (a attack) unnumbered() phrase { return a.tokens[sum(a.tokens):] }

func (a attack) hasDice() bool {
	return slices.ContainsFunc(a.harms, harm.isRolled) || slices.ContainsFunc(a.parts, attack.hasDice)
}

func (a attack) namesWeapon() bool {
	return weaponAt(a.name) >= 0 || a.count > 0 && a.name.mentions("weapons")
}

// isSeveral reports whether an attack is named in the plural, with no count.
func (a attack) isSeveral() bool { return a.count == 0 && isPlural(a.name) }

// replaceHarms gives an attack its damage. Words that stood for that until now, as in "weapon (flint axe) 1d6", are remarks.
func (a *attack) replaceHarms(harms []harm) {
	for _, h := range a.harms {
		a.remarks = append(a.remarks, h.tokens)
	}
	a.harms = harms
}

func (h harm) isRolled() bool { return h.kind == Rolled }

// isPower reports whether an attack is named as one that needs no roll to hit.
func (a attack) isPower() bool { return a.name.mentions(powerNames...) }

// mayBeEffect reports whether an item is such as the last of "1 bite and acid".
func (a attack) mayBeEffect() bool {
	return a.count == 0 && !isNatural(a.name) && (isEffect(a.name) || a.name.has(isElement) || a.name.String() == "shield")
}

func (a attack) isBreath() bool { return a.name.mentions(areaNames...) }

// isOtherField reports whether an item is an unknown label with its figure, as is the last of "bite (1d6), XYZ 11".
func (a attack) isOtherField() bool {
	n := a.tokens.words()
	labeled := n > 0 && a.tokens.at(len(a.tokens)-1).kind == numberToken && len(a.tokens[n:].trim()) == 1
	return labeled && a.joint.is(",", ";") && a.count == 0 && !isNatural(a.name)
}

// isRemark reports whether an item only says something of the attacks before it, as "no more than 4 on one foe" does.
func (a attack) isRemark() bool {
	first := a.tokens.at(0)
	startsAttack := first.is("an", "the") || first.is("up", "with") && isNatural(a.name)
	opens := first.is("no", "not", "only", "but", "max", "save") || first.is(functionWords...) && !startsAttack
	opens = opens || a.count == 1 && a.tokens.at(len(a.tokens)-1).is("each") // 3 heads, 1 bite each
	return a.name.mentions("nil", "none") || opens && a.joint.is(",", ";") && !a.tokens.hasRoll() && !a.namesWeapon() && !a.isPower()
}

func (r *reader) readAttacks(p phrase) ([]attack, error) {
	var attacks []attack
	chosen, p := someOf(p)
	for _, it := range joinRolls(items(p)) {
		for i, part := range splitAtPlus(it.tokens.trim()) {
			if i > 0 {
				it.joint = token{kind: signToken, text: "+"}
			}
			a, err := r.readAttack(item{it.joint, part})
			if err != nil {
				return nil, err
			}
			if len(attacks) > 0 && (a.isOtherField() || a.isRemark()) {
				r.leave("", part)
				continue
			}
			a.joint = r.settleJoint(attacks, a, p)
			a.optional = i > 0 && (a.count == 0 && (!part.at(0).is("a", "an") || isEffect(a.name)) || a.isPower()) && !a.hasDice() && (len(a.harms) == 0 || a.harms[0].kind != ByWeapon)
			attacks = append(attacks, a)
		}
	}
	if chosen > 0 {
		offerFrom(attacks, chosen)
	} else {
		r.offerSeries(attacks)
	}
	return attacks, nil
}

func (r *reader) readAttack(it item) (attack, error) {
	a, p := attack{item: it}, it.tokens
	var err error
	if len(p) == 1 && p[0].kind == groupToken && !isRoll(p[0].inner) {
		a.parts, err = r.readAttacks(p[0].inner)
		return a, err
	}
	if p, err = r.readCount(&a, p); err != nil {
		return a, err
	}
	p = a.takeLastBonus(p)
	for len(p) > 0 {
		t, length := p[0], 1
		bonus, signed := bonusToHit(p)
		times, isNumber := p.at(1).number()
		switch {
		case t.kind == rateToken && a.rate == nil && (!a.name.mentions("with") || !a.isPower()):
			err = r.setRate(&a, t)
		case isRoll(p), a.name != nil && a.harms == nil && r.damage == nil && isFixedDamage(p):
			var harms []harm
			if a.hasDice() {
				a.remarks = append(a.remarks, p)
			} else if harms, err = readHarms(p); err == nil {
				a.replaceHarms(harms)
			}
			length = len(p)
		case signed > 0 && (a.bonus == nil || (a.leads || a.aimed || p[:signed].mentions("hit") || isRoll(p.at(signed).inner)) && a.harms == nil): // The last of "+1 sword +6" is the whole.
			a.magic = a.bonus != nil && *a.bonus > 0 && !a.aimed && mayBeWeapon(a.name)
			a.bonus, a.leads, length = &bonus, a.name == nil && p.at(2).kind == wordToken && !p[2].is("to", "melee", "for"), signed
		case a.count == 0 && a.harms == nil && countsThings(p) && p.hasRoll(): // bites with 2 heads (1d6)
			a.count, _ = t.number()
		case t.is("twice", "thrice") && a.count == 0 && !p.mentions("day"):
			a.count = 2 + slices.Index([]string{"twice", "thrice"}, t.text)
		case t.is("x") && isNumber && a.count <= 1:
			a.count, length = times, 2
		case isCount(t.inner) && a.count == 0 && a.name != nil && (p[1:].hasRoll() || r.damage != nil || a.isSeveral() && !t.inner[0].is("1")): // claws (2)
			a.count, _ = t.inner[0].number()
		case bonusAgainst(p) > 0:
			length = bonusAgainst(p)
			a.remarks = append(a.remarks, p[1:length])
		case t.is("per", "/") && p.at(1).kind == wordToken && a.harms == nil:
			if length = 2; !p[1].is("round", "rd", "rnd") {
				a.remarks = append(a.remarks, p[:2])
			}
		case t.kind == groupToken:
			err = r.readBrackets(&a, t.inner)
		case t.is("each") && len(a.harms) == 1:
			a.harms[0].each = true
		case t.is("at", "@") && p.at(1).is("+", "-"):
			a.aimed = true
		case t.is(":", "-", "@", `"`, "'", "at", "for", "melee", "attack", "attacks"):
		case t.kind == wordToken && a.harms == nil && !t.is("per"):
			a.name = append(a.name, t)
		default:
			a.remarks, length = append(a.remarks, p), len(p)
		}
		if err != nil {
			return a, err
		}
		p = p[length:]
	}
	r.settleCount(&a)
	for i := range a.parts {
		a.parts[i].rate = cmp.Or(a.parts[i].rate, a.rate)
	}
	if a.count > notation.MaxBlows {
		return a, fmt.Errorf("the number of attacks is outside the limits of 1 to %d", notation.MaxBlows)
	}
	return a, nil
}

// takeLastBonus reads the bonus that follows the dice of "bite 1d6 +3 to hit" or "bite (1d6, +3 to hit)", and returns the rest.
func (a *attack) takeLastBonus(p phrase) phrase {
	const length = 4 // +3 to hit
	last := len(p) - 1
	if p.at(last).kind == groupToken {
		p = slices.Clone(p)
		p[last].inner = a.takeLastBonus(p[last].inner)
		return p
	}
	start := max(0, len(p)-length)
	before := p[:start].trim()
	if bonus, n := bonusToHit(p[start:]); n == length && before.at(len(before)-1).isFigure() && before.hasRoll() {
		a.bonus, a.aimed = &bonus, true
		return before
	}
	return p
}

// isFixedDamage reports whether a phrase starts with the plain number of "bite 1" or "bite 2 points".
func isFixedDamage(p phrase) bool {
	return p[0].kind == numberToken && (len(p) == 1 || points(p[1:]) > 0 || p[1].is("damage", "dmg"))
}

// countsThings reports whether a phrase starts as "2 claws" does, and not as "2 points" or "2 rounds".
func countsThings(p phrase) bool {
	return p.at(0).kind == numberToken && p.at(1).kind == wordToken && !isEffectUnit(p[1:])
}
