package statblock

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tohit-sim/tohit/internal/lang/notation"
)

// longestDie is the most sides that a range may imply. A longer one is two ranges that a scanner has run together.
const longestDie = 100

// isRoll reports whether a phrase starts with dice or a range, and these count hit points.
func isRoll(p phrase) bool {
	ranged := p.at(0).kind == numberToken && p.at(1).is("-") && p.at(2).kind == numberToken
	if !ranged && p.at(0).kind != diceToken {
		return false
	}
	n := sum(p, "-", "+")
	chance := p.at(n-2).is("+") && p.at(n).is("%") // 1d3 + 5% disease
	return chance || !isEffectUnit(p[n:]) || p.at(n).is("/", "per")
}

// hasRoll reports whether such dice stand anywhere in a phrase.
func (p phrase) hasRoll() bool {
	for i, t := range p {
		if isRoll(p[i:]) || t.inner.hasRoll() {
			return true
		}
	}
	return false
}

// isEffectUnit reports whether the words after a figure make it something other than the damage of a blow.
func isEffectUnit(p phrase) bool {
	if p.at(0).is("/") {
		return !p.at(1).is("attack", "hit", "blow", "+") && !isNatural(p[1:min(2, len(p))])
	}
	if p.at(0).is("per") {
		return p.at(1).kind != wordToken || p[1:min(3, len(p))].mentions(rateUnits...)
	}
	if p.at(0).is("x") && p.at(1).kind == numberToken && p.at(2).is("years", "yrs", "gp", "sp", "feet", "ft") {
		return true
	}
	if p.at(0).is("in") && p.at(1).kind == numberToken { // A chance, such as 1 in 6.
		return true
	}
	if n := points(p); n > 0 && p.at(n).is("/") && !p.at(n+1).is(rateUnits...) {
		return false
	} else if n > 0 {
		if p = p[n:]; p.at(0).is("of") {
			p = p[1:]
		}
		return isEffectUnit(p)
	}
	return p.at(0).is("%", "'", `"`, "ft", "feet", "level", "levels", "energy", "life", "round", "rounds", "rd", "rds", "rnds", "turn", "turns", "hours", "days", "years", "yrs", "gp", "sp",
		"str", "strength", "con", "constitution", "dex", "dexterity", "int", "intelligence", "wis", "wisdom", "cha", "charisma", "vs", "versus", "if") ||
		p.at(0).is("to") && p.at(1).is("hit", "save", "saves") && !p.mentions("damage")
}

// isCondition reports whether words say when a bonus counts, as "on a charge" does.
func isCondition(p phrase) bool {
	return p.at(0).is("when", "while", "against", "on") && !p.mentions("hit", "hits")
}

// addsDamage reports whether the words after further dice leave them part of the blow, as in "+ 1d6 fire".
func addsDamage(p phrase) bool {
	if first := p.at(0); first.kind == groupToken {
		return first.inner.at(0).isFigure() || first.inner.at(0).is("x") || addsDamage(first.inner)
	}
	p = p[points(p):]
	if p.at(0).is("of", "from") {
		p = p[1:]
	}
	return len(p) == 0 || p[0].is("+", "plus", "x", "each") ||
		(p[0].is("damage", "dmg") || isElement(p[0])) && !p.mentions("round", "rounds", "per", "save", "roll", "natural") && !p.mentions(conditionWords...)
}

// withWholeDice makes 1d3 of "1/2 d6", whose slash would part two blows.
func (r *reader) withWholeDice(p phrase) (whole phrase) {
	for i := 0; i < len(p); i++ {
		t := p[i]
		t.inner = r.withWholeDice(t.inner)
		if sides, err := strconv.Atoi(strings.TrimPrefix(p.at(i+3).text, "d")); err == nil && p[i+3].kind == diceToken && p[i:i+3].tight() == "1/2" {
			t.kind, t.text = diceToken, fmt.Sprint("1d", sides-sides/2)
			r.note("%v is taken as %s", p[i:i+4], t.text)
			t.typed, i = t.text, i+3
		}
		whole = append(whole, t)
	}
	return whole
}

// readRoll reads the dice that a phrase starts with, and returns the rest.
func (h *harm) readRoll(p phrase) (phrase, error) {
	if p[0].kind == numberToken && p.at(1).kind == diceToken && p[1].text[0] == 'd' { // 2 d6
		p = slices.Concat(phrase{{kind: diceToken, text: p[0].text + p[1].text, typed: p[0].typed + p[1].typed}}, p[2:])
	}
	if p[0].kind == numberToken && (p.at(1).is("die", "dice") || p.at(1).is("d") && p[1].gap == noGap) {
		h.doubt = fmt.Sprintf("%v is taken as %sd6", p[:2], p[0].text)
		p = slices.Concat(scan(p[0].text+"d6"), p[2:])
	}
	text, n := p[0].text, 1
	if p[0].kind == numberToken && p.at(1).is("-", "to") && p.at(2).kind == numberToken {
		text, n = text+"-"+p[2].text, 3
		low, _ := p[0].number()
		if high, _ := p[2].number(); high < low || high == low && low > 1 || high > low*longestDie && low > 0 {
			return nil, fmt.Errorf("%q is not a range of damage; write it like 2-8, and several like 1-4/1-4", text)
		}
	}
	if unit := points(p[n:]); p.at(n+unit).is("+", "plus") && isRoll(p[n+unit+1:]) { // 2-12 hp plus 1-4 hp of acid
		p = slices.Concat(p[:n], p[n+unit:])
	}
	bare, extra := "", phrase(nil)
	for p.at(n).is("+", "-", "plus") && p.at(n+1).isFigure() {
		sign, term := strings.Replace(p[n].text, "plus", "+", 1), p[n+1:n+2]
		added := term.tight()
		if low, _ := p[n+1].number(); p[n+1].kind == numberToken && p.at(n+2).is("-") && p.at(n+3).kind == numberToken {
			if high, _ := p[n+3].number(); high > low {
				term = p[n+1 : n+4]
				dice, err := notation.ParseDamage(term.tight())
				if err != nil {
					return nil, err
				}
				added = dice[0].String()
			}
		}
		after, rolled := p[n+1+len(term):], strings.Contains(added, "d")
		bySize := after.at(0).is("vs") && after[1:].trimStart().at(0).is("s", "sm", "s-m", "m", "small")
		if isEffectUnit(after) && !bySize || isCondition(after) || rolled && (sign == "-" || !addsDamage(after)) {
			break
		}
		if bare, extra = "", nil; rolled && (len(after) == 0 || after[0].is("+", "plus") && isEffect(after)) {
			bare, extra = text, term
		}
		text, n = text+sign+added, n+1+len(term)
	}
	if gloss := p.at(n).inner; isRoll(gloss) && sum(gloss, "+", "-") == len(gloss) {
		hasDice := gloss.has(func(t token) bool { return t.kind == diceToken })
		switch {
		case n == 1 && p[0].kind == numberToken: // An average, as in 5 (1d8+1), or a count, as in 2 (1-4).
			if h.maybeTimes, _ = p[0].number(); !hasDice {
				h.effects = append(h.effects, p[:1])
			}
			text, n = gloss.tight(), n+1
		case hasDice != strings.Contains(text, "d"): // The dice are written twice, as in 2-8 (2d4).
			text, bare, n = h.agreed(text, gloss.tight()), "", n+1
		}
	}
	blows, err := notation.ParseDamage(text)
	if low, ok := p[0].number(); err != nil && ok && n == 3 && !p[1].is("+", "plus") {
		high, _ := p[2].number()
		h.doubt = fmt.Sprintf("no ordinary dice give %s, so each of its figures is taken as equally likely", text)
		blows, err = notation.ParseDamage(fmt.Sprintf("1d%d%+d", high-low+1, low-1))
	}
	if err != nil {
		return nil, err
	}
	if h.kind, h.damage = Rolled, blows[0]; h.damage == (notation.Damage{Dice: "0"}) {
		h.kind, h.damage = Harmless, notation.Damage{}
	}
	if without, err := notation.ParseDamage(bare); err == nil {
		h.bare, h.extra = &without[0], extra
	}
	return p[n:], nil
}

// agreed returns damage that is written twice, or only its dice if the range beside them is not theirs.
func (h *harm) agreed(span, dice string) string {
	both := fmt.Sprintf("%s (%s)", span, dice)
	if _, err := notation.ParseDamage(both); err == nil {
		return both
	}
	if strings.Contains(span, "d") {
		span, dice = dice, span
	}
	a, errA := notation.ParseDamage(span)
	b, errB := notation.ParseDamage(dice)
	if errA != nil || errB != nil || a[0] != b[0] {
		h.doubt = fmt.Sprintf("%s does not give %s, and the dice are used", dice, span)
	}
	return dice
}
