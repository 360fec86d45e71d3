package statblock

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tohit-sim/tohit/internal/lang/notation"
)

// readAttackField reads what is said of the attacks as a whole, such as their bonus, and then each of them.
func (r *reader) readAttackField() ([]attack, error) {
	p := r.attacks.value
	if len(p) > 0 && p.isNone() {
		r.Rate = &notation.Attacks{Rounds: 1}
		return nil, nil
	}
	p, err := r.withHeads(unbullet(p))
	if err != nil {
		return nil, err
	}
	p = r.withRates(r.withoutAttackRolls(r.ofFirstSize(p)))
	// The attack bonus may head the list, as in "+3, bite (1d6)".
	if bonus, length := bonusToHit(p); length > 0 && p.at(length).is(",", ";", ":") {
		if r.THAC0 != nil || r.AttackBonus != nil {
			r.leave("the bonus", p[:length])
		} else if err := r.setAttackBonus(bonus); err != nil {
			return nil, err
		}
		p = p[length+1:]
	}
	return r.readAttacks(r.withTotal(p))
}

// ofFirstSize leaves only the first of such as "1/2/3" or "+3/+5/+7", where they rise with as many hit dice.
func (r *reader) ofFirstSize(p phrase) phrase {
	for start := 0; r.kinds > 1 && start < len(p); start++ {
		first, length := p[start:].integer()
		last, end, n := first, start+length, 1
		for length > 0 && p.at(end).is("/") {
			next, more := p[end+1:].integer()
			if more != length || next < last {
				break
			}
			last, end, n = next, end+1+more, n+1
		}
		if n == r.kinds && last > first && !p.at(start-1).is("/", "-") && !p.at(end).is("-", "/") {
			r.leave("or", p[start+length+1:end])
			return slices.Concat(p[:start+length], p[end:])
		}
	}
	return p
}

// withoutAttackRolls leaves only the bonus of the "d20+3" that stands before an attack's damage.
func (r *reader) withoutAttackRolls(p phrase) (rest phrase) {
	for i, t := range p {
		_, length := bonusToHit(p[i+1:])
		damage := p[i+1+length:].trimStart()
		if !t.is("d20", "1d20") || length == 0 || !isRoll(damage) && !damage.at(0).inner.hasRoll() && !r.hasDamageDice() {
			rest = append(rest, t)
		}
	}
	return rest
}

// withTotal joins a count or a rate to the list that it sums up, as in "3: two claws, bite" and "2, 1d8".
func (r *reader) withTotal(p phrase) phrase {
	if list := afterCount(p); list.words() == 1 && list.at(1).is("/", ",") && list.at(2).is(list[0].text) && p[0].is(strconv.Itoa(len(items(list)))) { // 3 x claw/claw/bite
		p = slices.Concat(p[:1], scan(":"), list)
	}
	headed := (p.at(0).kind == numberToken || p.at(0).kind == rateToken) && p.at(1).is(":", "-", "=", ",", ";", "/") && !isRoll(p)
	list := p[min(2, len(p)):]
	listed := items(list)
	switch {
	case !headed, len(listed) == 0, !p[1].is(":", "-", "=") && !r.sumsUp(p[0], p[1], listed):
		return p
	case isRoll(list), len(listed) == 1 && list[0].kind != numberToken:
		return slices.Concat(p[:1], list)
	}
	return phrase{p[0], {kind: groupToken, text: "(", typed: "(", gap: space, inner: list}}
}

// afterCount returns what follows the "3" or "3 x" that a phrase starts with, or nil.
func afterCount(p phrase) phrase {
	switch {
	case p.at(0).kind != numberToken:
		return nil
	case p.at(1).is("x"):
		return p[2:]
	}
	return p[1:]
}

// sumsUp tells the count of "3, claw/claw/bite" from that of "2, bite" beside damage for three blows, which is the first of the list.
func (r *reader) sumsUp(count, joint token, listed []item) bool {
	total, isCount := count.number()
	first := listed[0].tokens
	name := first[sum(first):]
	name = name[:name.words()]
	switch {
	case isRoll(first):
		return r.damage == nil && (len(listed) == 1 || len(listed) == total)
	case joint.is("/"), len(name) == 0, isEffect(name) && !first.hasRoll():
		return false
	case r.damage == nil:
		return !name[0].is("or", "and", "plus") && !(attack{item: item{joint, first}, name: name}).isRemark()
	}
	return (isNatural(name) || weaponAt(name) >= 0) && (!isCount || len(items(r.damage.value.upTo("or"))) <= total)
}

// bonusToHit reads the "+3" or "+3 to hit" that a phrase starts with, and returns how many tokens that took, or 0.
func bonusToHit(p phrase) (bonus, length int) {
	if bonus, length = p.signed(); length > 0 && p.at(length).is("to") && p.at(length+1).is("hit") {
		length += 2
	}
	return bonus, length
}

// unbullet makes commas of the dashes of a list that has an item to a line.
func unbullet(p phrase) phrase {
	if !p.at(0).is("-") || p[0].gap < lineBreak || p.at(1).gap == noGap {
		return p
	}
	p = slices.Clone(p)
	for i, t := range p {
		if t.is("-") && t.gap >= lineBreak {
			p[i].text, p[i].typed = ",", ","
		}
	}
	return p.trim()
}

// withHeads puts a number in place of "1 per HD", "1 per head" or "as many as heads". The name may give it. Otherwise, a monster whose
// hit dice vary, or are told per head, has a head for each.
func (r *reader) withHeads(p phrase) (phrase, error) {
	if r.HD != nil && slices.Contains([]string{"sameashd", "equaltohd", "1perhd", "oneperhd", "1/hd"}, p.tight()) {
		return scan(strconv.Itoa(max(r.HD.Count, 1))), nil
	}
	counted := slices.ContainsFunc(p, func(t token) bool { return t.isFigure() && !t.is("1") })
	if counted || !p.mentions("head", "heads") || !p.mentions("per", "as", "number", "each") && !strings.Contains(p.tight(), "1/head") {
		return p, nil
	}
	heads := 0
	if m := headsInName.FindStringSubmatch(r.heading.String()); m != nil {
		heads, _ = scan(m[1]).at(0).count()
	}
	if heads == 0 && r.HD != nil && (r.hdVaries || slices.ContainsFunc(r.LeftOut, func(text string) bool { return strings.HasSuffix(text, "per head") })) {
		heads = r.HD.Count
	}
	if heads == 0 {
		return nil, fmt.Errorf("%q does not say how many heads; write the number of attacks", shorten(p.String()))
	}
	r.note("%q is taken as %d heads, each with an attack", shorten(p.String()), heads)
	return append(scan(strconv.Itoa(heads)+" heads"), slices.DeleteFunc(slices.Clone(p), func(t token) bool { return !t.inner.hasRoll() })...), nil
}

// countHeads makes "1d10 per head" say how many attacks there are, where nothing else does.
func (r *reader) countHeads() {
	if r.attacks == nil && r.damage != nil && strings.HasSuffix(r.damage.value.tight(), "perhead") {
		r.attacks = &entry{label: label{field: Attacks}, typed: r.damage.typed, value: scan("1 per head")}
	}
}

var headsInName = regexp.MustCompile(`(\w+)[- ]head`)
