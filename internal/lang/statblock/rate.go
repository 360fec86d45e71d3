package statblock

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/tohit-sim/tohit/internal/lang/notation"
)

// A rate says how often an attack is made:
//
//	rate = count "/" count | [count] ("every" | "per" | "/") (count | "other") "rounds" | count "1/2" | count ".5"
//
// Its slash also parts the items of a list, so each rate is made one token before the list is cut.

// withRates returns a field of attacks with a token for each rate.
func (r *reader) withRates(p phrase) (marked phrase) {
	for i := 0; i < len(p); i++ {
		opens := i == 0 || p[i-1].is(",", ";", "or")
		text, length := spelledRate(p[i:], opens)
		if length == 0 && isFraction(p, i) {
			if counted := r.countedKinds(p[i:], opens); counted != nil {
				marked, i = append(marked, counted...), i+3
				continue
			}
			if opens && !r.countsKinds(p[i:]) || isWeaponRate(p[:i], p[i:]) {
				text, length = p[i:i+3].tight(), 3
			}
		}
		if length > 0 {
			marked, i = append(marked, rateOf(text, p[i:i+length])), i+length-1
		} else {
			marked = append(marked, rateOutside(p[:i], p[i])...)
		}
	}
	return marked
}

// rateOutside returns a token, and then any rate that was a clause of it, as in "sword (3/2, 1d8)" or "spit (2d6, every other round)".
func rateOutside(before phrase, t token) phrase {
	clauses := t.inner.cut(",", ";")
	first, last := clauses[0], clauses[len(clauses)-1]
	afterDice := len(clauses) == 2 && isRoll(first) && !isEffect(first)
	isOfWeapon := func(clause phrase) bool {
		return len(clause) == 3 && isFraction(clause, 0) && isWeaponRate(before, clause)
	}
	var rate token
	switch text, length := spelledRate(last, false); {
	case length > 0 && length == len(last) && (len(clauses) == 1 || afterDice):
		rate, t.inner = rateOf(text, last), t.inner[:len(t.inner)-length].trim()
	case isOfWeapon(first):
		rate, t.inner = rateOf(first.tight(), first), t.inner[len(first):].trim()
	case afterDice && isOfWeapon(last):
		rate, t.inner = rateOf(last.tight(), last), first
	default:
		return phrase{t}
	}
	if rate.gap = space; len(t.inner) == 0 {
		return phrase{rate}
	}
	return phrase{t, rate}
}

func rateOf(text string, written phrase) token {
	return token{kind: rateToken, text: text, typed: written.typed(), gap: written[0].gap}
}

// spelledRate returns a rate that cannot be anything else, as "3/2" or "1/2", and its length in tokens, or 0. One that is
// only figures must open its item.
func spelledRate(p phrase, opens bool) (text string, length int) {
	times, n := 1, 0
	if count, ok := p.at(0).count(); ok && (!opens || !p.at(1).is("every")) {
		times, n = count, 1
	} else if p.at(0).is("once") {
		n = 1
	}
	rounds, counted := p.at(n + 1).count()
	if p.at(n+1).is("other", "second") {
		rounds, counted = 2, true
	}
	if p.at(n).is("every", "per", "/") && counted && p.at(n+2).is("round", "rounds", "rd", "rds") {
		if rate, err := notation.ParseAttacks(fmt.Sprintf("%d/%d", times, rounds)); err == nil {
			return rate.String(), n + 3
		}
	}
	switch whole, length := p.andAHalf(); {
	case !opens || p[0].kind != numberToken:
	case length > 0:
		n, _ := strconv.Atoi(whole) // Anything else is 0.
		return fmt.Sprintf("%d/2", 2*n+1), length
	case len(p) == 3 && p[1].is(":") && p[2].kind == numberToken:
		return p[0].text + "/" + p[2].text, 3
	}
	return "", 0
}

// isFraction reports whether two numbers with a slash stand at a place, and are no part of a longer list or of a range.
func isFraction(p phrase, i int) bool {
	return p.at(i).kind == numberToken && p.at(i+1).is("/") && p.at(i+2).kind == numberToken &&
		!p.at(i-1).is("/", "-", "+") && !p.at(i+3).is("/", "-")
}

// isWeaponRate tells the "3/2" that follows a weapon's name from the damage of "claws 1/1".
func isWeaponRate(before, fraction phrase) bool {
	above, _ := fraction[0].number()
	below, _ := fraction[2].number()
	name := before[max(0, len(before)-1):]
	return above > below && below <= 2 && name.words() == 1 && mayBeWeapon(name) && !name[0].is("range", "ranges")
}

// countedKinds rewrites a fraction that is followed by the names of its blows: "3/1 (claw/claw/bite)" as three blows, and
// "2/1 (claws/bite)" as two claws and a bite. It returns nil for any other.
func (r *reader) countedKinds(p phrase, opens bool) phrase {
	names := items(p.at(3).inner)
	if !opens || len(names) < 2 || p[3].inner.hasRoll() && !p[2].is("1") {
		return nil
	}
	first, second := names[0].tokens, names[1].tokens
	agrees := func(count token, name phrase) bool {
		return name.words() == len(name) && count.is("1") != isPlural(name)
	}
	switch {
	case len(names) > 2, names[1].isAlternative():
	case names[1].joint.is("/") && mayBeWeapon(first) && mayBeWeapon(second) && p[0].is("1") && !p[2].is("1"): // 1/2 (sword/bow)
		return scan(fmt.Sprintf("%s %v or %s %v", p[0].text, first, p[2].text, second))
	case agrees(p[0], first) && agrees(p[2], second):
		return scan(fmt.Sprintf("%s %v, %s %v", p[0].text, first, p[2].text, second))
	}
	if p[2].is("1") {
		return phrase{p[0], p[3]}
	}
	return nil
}

// countsKinds reports whether a fraction is the number of blows of two kinds, as "2/1" is beside the damage "1d4/1d8".
func (r *reader) countsKinds(p phrase) bool {
	first, _ := p[0].number()
	second, _ := p[2].number()
	name, damage := p[3:][:p[3:].words()], p.at(3).inner
	if !damage.hasRoll() && len(name) == 0 {
		name = damage[:damage.words()]
	}
	if r.damage != nil {
		damage = r.damage.value
	}
	switch {
	case first == 0, second == 0:
		return false
	case p.at(3).kind == wordToken && isNatural(name) && second == 1:
		return true
	case r.mayBeCharacter() && !isNatural(name), len(name) > 0 && !name[0].is("or") && mayBeWeapon(name):
		return false
	}
	figures := len(damage.upTo("or").cut("/"))
	if figures == 2 && first+second > 2 && (first <= second || second == 1) {
		r.note("%v is taken to count the blows of two kinds; if it is a rate, write %d per %d rounds", p[:3], first, second)
		return true
	}
	return figures == first+second
}

// setRate gives an attack its rate. With one figure of damage, "3 bites every 2 rounds" is a rate of 3/2.
func (r *reader) setRate(a *attack, t token) error {
	rate, err := notation.ParseAttacks(t.text)
	if rate.Routines == 1 && a.count > rate.Rounds && len(a.harms) <= 1 && (r.damage == nil || len(items(r.damage.value)) == 1) {
		rate.Routines, a.count = a.count, 0
	}
	if rate.Rounds == 1 && rate.Routines > 2 && r.damage != nil && len(items(r.damage.value.upTo("or"))) == rate.Routines { // 3/1, and 1-4/1-4/1-6
		a.count = rate.Routines
		return err
	}
	a.rate = &rate
	return err
}

// isSingle reports whether an attack is one blow, by its count or by a rate that only a weapon has.
func (a attack) isSingle() bool {
	return a.count == 1 || a.count == 0 && a.rate != nil && a.rate.Routines >= a.rate.Rounds
}

// takeRate gives the block the rate that all its blows share. Where they differ, it returns those of every round.
func (r *reader) takeRate(strikes []strike) (kept []strike) {
	if len(strikes) == 0 {
		return nil
	}
	if rate := strikes[0].attack.rate; !slices.ContainsFunc(strikes, func(s strike) bool { return s.attack.rate != rate }) {
		if r.Rate = rate; rate != nil && rate.Routines > rate.Rounds && len(strikes) > 1 {
			r.note("it makes all its %d blows at the rate of %v", len(strikes), rate)
		}
		return strikes
	}
	for _, s := range strikes {
		times := 1
		if rate := s.attack.rate; rate != nil {
			if times = rate.Routines / rate.Rounds; times == 0 {
				r.special(s.attack.tokens, 0)
			} else if rate.Rounds > 1 {
				r.note("the rate %v is taken as %d, since its other blows have none such", rate, times)
			}
		}
		kept = append(kept, slices.Repeat([]strike{s}, times)...)
	}
	return kept
}
