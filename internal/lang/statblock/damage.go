package statblock

import (
	"fmt"
	"slices"

	"github.com/tohit-sim/tohit/internal/lang/notation"
)

// A harm is one item of a damage field:
//
//	harm = [count "x"] [name] (roll | words) ["x" count] {"each" | name | ("+" | "plus") effect | "(" remark ")"}
type harm struct {
	item
	kind       BlowKind
	damage     notation.Damage
	words      string
	name       phrase // words beside the dice, which may name the attack or an effect
	times      int    // 0 if not given; it may count blows, or multiply the dice
	lastBonus  int    // the part of its bonus that follows times, and so is not multiplied
	maybeTimes int    // the 2 of "1-3 (2)", which counts blows if the number of attacks calls for it
	counted    bool   // times surely counts blows
	magic      int    // the plus of a weapon that is named in place of dice
	each       bool
	perDie     bool // it is so much for each hit die
	perTime    bool // it is so much a round
	effects    []phrase
	doubt      string // how its dice were taken, if that is not plain
	// bare is the damage without its last dice, where those may belong to a special attack: the 2d8 of "1d6 + 2d8".
	bare  *notation.Damage
	extra phrase
}

// isShare reports whether a harm is such as "1 per head", which may be no damage at all.
func (h harm) isShare() bool {
	return h.isRolled() && !h.tokens.hasRoll() && h.tokens.mentions("per", "/")
}

// besideDice returns what is said of a harm's dice, other than its attack's name.
func (h harm) besideDice(a attack) phrase {
	if a.name.hasWords(h.name) {
		return slices.Concat(h.effects...)
	}
	return slices.Concat(h.name, slices.Concat(h.effects...))
}

func readHarms(p phrase) ([]harm, error) {
	var harms []harm
	for _, it := range items(p.unwrap()) {
		if last := len(harms) - 1; last >= 0 && it.joint.is("or", "and") && len(it.tokens) == 1 && isNatural(it.tokens) && isNatural(harms[last].name) {
			harms[last].name = slices.Concat(harms[last].name, phrase{it.joint}, it.tokens) // 1d4 claw or bite
			continue
		}
		if len(harms) > 0 && isRanges(it.tokens) {
			harms[len(harms)-1].effects = append(harms[len(harms)-1].effects, it.tokens)
			continue
		}
		h, err := readHarm(it)
		if err != nil {
			return nil, err
		}
		harms = append(harms, h)
	}
	shareBonus(harms)
	// Of "by spell or weapon", only the weapon is a blow.
	if len(harms) > 1 && harms[0].kind == InWords && harms[0].tokens.mentions("spell", "spells") && harms[1].isAlternative() && !harms[1].isRolled() {
		harms[0], harms[1] = harms[1], harms[0]
		harms[0].joint, harms[1].joint = harms[1].joint, harms[0].joint
	}
	return harms, nil
}

// maxNameWords is the most words that may name an attack before its dice. More of them are a sentence.
const maxNameWords = 3

func readHarm(it item) (harm, error) {
	h, p := harm{item: it}, it.tokens.trim().unwrap()
	p = h.readTimes(p)
	if isRoll(p.at(0).inner) { // (1-4) x4
		p = slices.Concat(p[0].inner, p[1:])
	}
	if at := diceAfter(p); at > 0 && !p[:at].mentions("weapon", "drain", "drains", "save", "plus") {
		h.name, p = p[:at].upTo("for").trim(), p[at:]
		if p[0].kind == groupToken {
			p = slices.Concat(p[0].inner, p[1:])
		}
	}
	if !p.at(0).isFigure() || p.at(1).is("%") || isEffectUnit(p[sum(p, "-"):]) && !p.at(sum(p, "-")).is("/", "per") {
		h.readWords(h.readLastTimes(p))
		return h, nil
	}
	rest, err := h.readRoll(p)
	if err != nil {
		return h, err
	}
	if h.perDie = slices.Contains([]string{"perhd", "/hd", "perhitdie", "perhitdice"}, rest.tight()); h.perDie {
		return h, nil
	}
	h.perTime = rest.at(0).is("/", "per") && isEffectUnit(rest)
	h.readTail(rest)
	return h, nil
}

// readTimes reads the count of "2 x 1d4" or "2 claws 1d4", and returns the rest.
func (h *harm) readTimes(p phrase) phrase {
	n, ok := p.at(0).number()
	if !ok || len(p) == 1 {
		return p
	}
	rest := p[1:]
	armed := rest.mentions("weapon", "weapons")
	if rest[0].is("x", "@") {
		rest = rest[1:]
		if isFactor := rest.at(0).kind == numberToken && !rest.at(1).is("-"); isFactor || !armed && !rest.has(token.isFigure) {
			return p
		}
		rest = slices.Concat(rest[:1].unwrap(), rest[1:])
	} else if named := rest.words() > 0 && points(rest) == 0 && !rest[0].is("plus"); !named || diceAfter(rest) == 0 && (n == 0 || !armed || n == 1 && weaponAt(rest[:rest.words()]) < 0) {
		return p
	}
	h.times, h.counted = n, true
	return rest
}

// readLastTimes reads the count of "by weapon (x6)", and returns the rest.
func (h *harm) readLastTimes(p phrase) phrase {
	last := p.at(len(p) - 1).inner
	if !isRepeated(last) || len(last) != 2 || h.times > 0 {
		return p
	}
	h.times, _ = last[1].number()
	h.counted = true
	return p[:len(p)-1]
}

// diceAfter returns the length of the name in "claw 1d4", "claw: 1-4" or "claw (1d4)", or 0 if there is none.
func diceAfter(p phrase) int {
	n := p.words()
	if p.at(n-1).is("for") && n-1 <= maxNameWords && isRoll(p[n:]) && !isEffect(p[:n]) { // great iron fork for 1d6
		return n
	}
	if n == 0 || n > maxNameWords || p[n-1].is("on", "in", "to", "of", "within", "after") {
		return 0
	}
	if p.at(n).is(":", "=", "-") {
		n++
	}
	if rest := p[n:]; isRoll(rest) || isRoll(rest.at(0).inner) {
		return n
	}
	return 0
}

// readTail reads what follows the dice.
func (h *harm) readTail(p phrase) {
	for len(p) > 0 {
		times := p
		if p[0].kind == groupToken {
			times = p[0].inner
		}
		n, isNumber := times.at(1).number()
		length := 1
		switch {
		case times.at(0).is("x") && isNumber && h.times == 0 && (p[0].kind != groupToken || len(times) == 2):
			h.times, h.counted = n, p[0].kind == groupToken
			if !h.counted {
				length = 2
			}
		case p[0].is("+", "plus") && h.name != nil && h.addNamedDice(p[1:]): // 3d6 (crush) + 1d4 (acid)
			return
		case p[0].is("+", "-") && isNumber && h.kind == Rolled && isBonus(p[2:]) && (len(p) > 2 || h.damage.Bonus == 0): // 1d8 (sword) +2 (Strength)
			bonus, signed := p.signed()
			if h.times > 0 {
				h.lastBonus += bonus
			}
			h.damage.Bonus, length = h.damage.Bonus+bonus, signed
		case len(times) == 1 && times[0].kind == numberToken && p[0].kind == groupToken && h.times == 0: // 1-3 (2)
			h.maybeTimes, _ = times[0].number()
			h.effects = append(h.effects, times)
		case p[0].kind == groupToken && times.at(0).is("+") && isNumber && h.isRolled() && h.damage.Bonus == 0 && len(times) > 2 && isBonus(times[2:]) &&
			!times.mentions("hit"): // 1d8 (+2 Strength)
			h.damage.Bonus = n
		case isSigned(p[0].inner) && h.isRolled() && h.damage.Bonus == 0 && h.name == nil && h.effects == nil: // 1d8 (+2)
			h.damage.Bonus, _ = times.signed()
			h.doubt = fmt.Sprintf("the %v after its dice is taken as a bonus to damage", p[:1])
		case p[0].is("each", "ea", "apiece"), p[0].kind == groupToken && times.tight() == "each":
			h.each = true
		case p[0].is("damage", "dmg", "of"):
		case points(p) > 0:
			length = points(p)
		case p[0].kind == groupToken && times.at(0).is("or") && times.mentions("weapon") && plainWeapon.hasWords(times): // The dice stand for the usual one.
		case p[0].is("all") && !p[1:].hasRoll():
			h.each = true
		case p[0].kind == groupToken && times.words() == len(times) && h.name == nil && !times.at(0).is("see"):
			h.name = times
		case p[0].kind == groupToken:
			h.effects = append(h.effects, times)
		case p[0].kind == wordToken && !p[0].is("plus", "with") && h.name == nil:
			length += slices.IndexFunc(append(slices.Clone(p[1:]), token{}), func(t token) bool {
				return t.kind == endToken || t.is("+", "plus", "each", "x") || t.inner.at(0).is("x")
			})
			h.name = p[:length]
		default:
			h.effects = append(h.effects, effects(p)...)
			return
		}
		p = p[length:]
	}
}

func isSigned(p phrase) bool {
	_, length := p.signed()
	return length > 0 && length == len(p)
}

// isBonus reports whether the words after a signed number make it a bonus to damage.
func isBonus(p phrase) bool {
	if len(p) == 0 {
		return true
	}
	plain := !p[0].is("-") && !isEffectUnit(p) && !p.hasRoll() && !p.mentions("if", "vs", "against", "when", "drain")
	return plain && (p.mentions("str", "strength", "damage", "magic") || isElement(p[0]))
}

// addNamedDice adds dice to the blow, if a phrase is just those and a kind of damage.
func (h *harm) addNamedDice(p phrase) bool {
	var more harm
	if !isRoll(p) {
		return false
	}
	kind, err := more.readRoll(p)
	if err != nil || len(kind) != 1 || !addsDamage(kind) || kind[0].inner.has(token.isFigure) || len(kind[0].inner) > 1 && !kind[0].inner[1].is("damage", "dmg") {
		return false
	}
	both, err := notation.ParseDamage(h.damage.String() + "+" + more.damage.String())
	if err == nil {
		h.damage = both[0]
	}
	return err == nil
}

// effects parts "+ poison + disease".
func effects(p phrase) []phrase {
	return slices.DeleteFunc(p.cut("+", "plus"), func(effect phrase) bool { return len(effect.trim()) == 0 })
}
