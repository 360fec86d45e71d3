package statblock

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tohit-sim/tohit/internal/lang/notation"
)

var everyRounds = regexp.MustCompile(`^(\d+)( \pL+)?(?: every| per| ?/) ?(?:(\d+)|other|two) (?:rounds?|rds?)$`)

// readAttackField reads what is said of the attacks as a whole, such as their rate, and then each of them.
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
	if m := everyRounds.FindStringSubmatch(p.String()); m != nil {
		p = scan(m[1] + "/" + cmp.Or(m[3], "2") + m[2])
	}
	if len(p) == 4 && p[1:3].tight() == "/1" && len(items(p[3].inner)) > 1 { // 3/1 (claw/claw/bite)
		p = slices.Concat(p[:1], p[3:])
	}
	// 3/2 is a rate, but 2/1 before two figures of damage, or 2/1/1, counts the blows of each kind.
	if sum(p, "/") == 3 && p[0].kind == numberToken && p[2].kind == numberToken && (len(p) == 3 || !p[2].is("1") || p[3].is("with")) && !p.at(3).is("-") {
		if !p[2].is("1") || r.damage == nil || len(r.damage.value.cut("/")) == 1 {
			rate, err := notation.ParseAttacks(p[:3].tight())
			if r.Rate, p = &rate, p[3:]; err != nil {
				return nil, err
			}
			if p.at(0).is("or", ",") || slices.ContainsFunc(p, func(t token) bool { return t.is("or") }) {
				p = slices.Concat(scan("1"), p) // The rate is that of one choice.
			}
		}
	}
	// The attack bonus may head the list, as in "+3, bite (1d6)".
	if bonus, length := bonusToHit(p); length > 0 && p.at(length).is(",", ";", ":") {
		if r.THAC0 != nil || r.AttackBonus != nil {
			r.leave("the bonus", p[:length])
		} else if err := r.setAttackBonus(bonus); err != nil {
			return nil, err
		}
		p = p[length+1:]
	}
	// A count may head the list that it sums up, as in "3: two claws, bite".
	if p.at(0).kind == numberToken && p.at(1).is(":", "-") && len(items(p[2:])) > 1 && !isRoll(p) {
		p = phrase{p[0], {kind: groupToken, text: "(", typed: "(", gap: space, inner: p[2:]}}
	}
	attacks, err := r.readAttacks(p)
	if len(attacks) > 2 && isCount(attacks[0].tokens) && attacks[1].joint.is(",", ";") && attacks[1].hasDice() &&
		countBlows(routines(attacks[1:])[0].used) == attacks[0].count { // 3, two claws (1d4) and a bite (1d8)
		attacks = attacks[1:]
		attacks[0].joint = token{}
	}
	return attacks, err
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

// withHeads puts a number in place of "1 per head" or "as many as heads". The name may give it. Otherwise, a monster whose
// hit dice vary, or are told per head, has a head for each.
func (r *reader) withHeads(p phrase) (phrase, error) {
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
