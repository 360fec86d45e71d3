package statblock

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tohit-sim/tohit/internal/lang/notation"
)

// sum returns how many tokens make up the figures that a phrase starts with, joined by the given signs.
func sum(p phrase, signs ...string) int {
	if !p.at(0).isFigure() {
		return 0
	}
	n := 1
	for p.at(n).is(signs...) && p.at(n+1).isFigure() {
		n += 2
	}
	return n
}

// points returns the length of the "hp" or "hit points" that a phrase starts with, or 0.
func points(p phrase) int {
	switch {
	case p.at(0).is("hp", "hps", "points", "point", "pts"):
		return 1
	case p.at(0).is("hit") && p.at(1).is("point", "points", "pts"):
		return 2
	}
	return 0
}

// readHitDice reads hit dice, and the hit points or attack bonus that may follow them in brackets.
func (r *reader) readHitDice(p phrase) (phrase, error) {
	if len(p) == 0 {
		return nil, errNoValue
	}
	if p[0].is("less") && p.at(1).is("than") {
		p = slices.Concat(scan("<"), p[2:])
	}
	if ranks := readRanks(p); ranks != nil && p[0].kind == wordToken {
		r.Ranks = append(r.Ranks, ranks...)
		return nil, nil
	}
	if p.words() == 1 && p.at(1).kind == numberToken && points(p[2:]) > 0 { // Body 40 hp, arms 10 hp each.
		r.Remarks, p = appendRemark(r.Remarks, p[:1]), p[1:]
	}
	if p[0].is("<") && p.at(1).is("1") {
		p = slices.Concat(scan("1/2"), p[2:])
	}
	if p[0].kind == numberToken && p.at(1).is("d") { // 3D+1
		p = slices.Concat(p[:1], p[2:])
	}
	if inner := p.unwrap(); points(inner) > 0 && len(inner) > points(inner) { // (hp 1)
		p = slices.Concat(inner[points(inner):], inner[:points(inner)])
	}
	if plus := p.at(1).inner; p[0].kind == numberToken && plus.at(0).is("+") && isRoll(plus[1:]) { // 12 (+1d6 hp)
		p = slices.Concat(p[:1], plus, p[2:])
	}
	if len(p) > 3 && p[0].kind == numberToken && p[1].is("to") && p[2].kind == numberToken && points(p[3:]) > 0 {
		p = slices.Concat(p[:1], scan("-"), p[2:])
	}
	if whole, length := p.andAHalf(); length > 0 && whole != "0" {
		r.note("its half of a hit die is taken as 1d4")
		p = slices.Concat(scan(whole+"+1d4"), p[length:])
	}
	p = partHitPoints(p)
	n := sum(p, "+", "-", "/")
	figures, rest := p[:n], p[n:]
	if n == 0 || rest.at(0).isFigure() && rest.at(1).is("/") {
		return nil, fmt.Errorf("%q is not hit dice; write them like 3, 1+1, 1-1, 1/2 or 1-4 hp", shorten(p.String()))
	}
	inPoints := points(rest)
	given := r.has(HP) || withoutAbout(rest.at(inPoints).inner).at(0).kind == numberToken
	if given && figures[0].kind == numberToken && figures.at(1).is("+") { // However 4+1d8 hp is meant, it then fights the same.
		rest, inPoints = rest[inPoints:], 0
	}
	if err := r.setHitDice(figures, inPoints > 0); err != nil {
		return nil, err
	}
	rest = rest[inPoints:]
	for {
		next := rest
		for next.at(0).is(",", "to", "or") {
			next = next[1:]
		}
		more := sum(next, "+", "-")
		if next.at(0).kind == diceToken && figures[0].kind != diceToken { // These are no further hit dice.
			break
		}
		if after := next.at(more); len(next) == len(rest) || more == 0 || rest[0].is(",") && after.kind != endToken && !after.is(",", "or") {
			break
		}
		r.hdVaries, rest = true, next[more:]
	}
	if r.hdVaries {
		r.note("the hit dice vary, and the first, %v, are used", r.HD)
	}
	return r.readAfterHitDice(rest)
}

// partHitPoints rewrites "2/9 hp", "2 - 9 hp" and "2 hp (9)" as "2 (9 hp)", where the second figure is a likely roll of the first.
func partHitPoints(p phrase) phrase {
	dice, _ := p.at(0).number()
	var hp token
	length := 0
	switch unit := points(p[min(3, len(p)):]); {
	case unit > 0 && (p[1].is("/") || p[1].is("-") && p[1].gap != noGap && p[2].gap != noGap):
		hp, length = p[2], 3+unit
	case p.at(1).is("hp") && isCount(p.at(2).inner):
		hp, length = p[2].inner[0], 3
	}
	if n, _ := hp.number(); dice < 2 || n <= 2*dice || n > dice*wholeDie {
		return p
	}
	return slices.Concat(p[:1], scan("("+hp.text+" hp)"), p[length:])
}

// readAfterHitDice reads the hit points and the attack bonus that stand in brackets, and returns the rest.
func (r *reader) readAfterHitDice(p phrase) (phrase, error) {
	for ; len(p) > 0; p = p[1:] {
		inner := withoutBonusLabel(withoutAbout(p[0].inner))
		if len(inner) == 2 && inner[1].is("hits") {
			inner = slices.Concat(inner[:1], scan("hp"))
		}
		var err error
		switch bonus, length := bonusToHit(inner); {
		case p[0].is("hd", "hit", "dice"), p[0].is("+") && len(p) == 1:
		case length == len(inner) && inner.mentions("hit"):
			r.bareBonus = &bonus
		case length > 0 && length == len(inner):
			err = r.setAttackBonus(bonus)
		case inner.upTo(";").mentions("hp", "hps", "points", "pts") && (inner.at(0).isFigure() || points(inner) > 0):
			var more phrase
			more, err = r.readHP(inner[points(inner):].trim())
			r.leave("hp", more)
		case r.HD == nil && hitDiceIn(inner) != nil: // 50 hp (11 HD)
			err = r.setHitDice(hitDiceIn(inner), false)
			r.leave("hit dice", inner[len(inner.upTo(",", ";")):])
		case len(inner) == 1 && len(inner[0].text) == 1 && sizes[inner[0].text] != "" && !r.has(Size):
			r.Size = sizes[inner[0].text]
		case r.areHitPoints(inner):
			r.HP = []string{inner[0].text}
			r.note("the (%s) after its hit dice is taken as its hit points", inner[0].text)
		default:
			return p, nil
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// areHitPoints reports whether the bare number of "HD 4 (18)" is a likely roll of those dice.
func (r *reader) areHitPoints(inner phrase) bool {
	n, ok := inner.at(0).number()
	open := !r.has(HP) && (r.HP == nil || strings.Contains(r.HP[0], "d"))
	return ok && len(inner) == 1 && open && r.HD != nil && n > 2*r.HD.Count && r.canRoll([]hpRun{{hp: inner[0].text}})
}

// HitDiceFor returns the hit dice that give so many hit points on average.
func HitDiceFor(hp string) (notation.HitDice, bool) {
	figures := scan(hp)
	points, ok := figures.at(0).number()
	if !ok {
		count, sides, _ := strings.Cut(figures.at(0).text, "d")
		n, _ := strconv.Atoi(count) // They are as from ParseHP.
		faces, _ := strconv.Atoi(sides)
		plus, _ := figures[min(1, len(figures)):].signed()
		points = n*(faces+1)/2 + plus
	}
	if points <= wholeDie/2 {
		return notation.HitDice{}, true
	}
	hd, err := notation.ParseHitDice(strconv.Itoa(int(math.Round(float64(points) / ((wholeDie + 1) / 2.0)))))
	return hd, err == nil
}

// wholeDie is the hit die of every game that prints parts of one.
const wholeDie = 8

func (r *reader) setHitDice(figures phrase, inPoints bool) error {
	first, _ := figures[0].number()
	second, _ := figures.at(2).number()
	text := figures.tight()
	share, _ := strconv.ParseFloat(text, 64)
	const largestPart = 4 // A die is cut in 2/3 or 3/4, but 8/12 is two kinds of monster.
	if len(figures) == 3 && figures[1].is("/") && second > first && (first == 1 || second <= largestPart) {
		share = float64(first) / float64(second)
	}
	var err error
	switch {
	case inPoints && figures.at(1).is("+") && strings.HasSuffix(text, "d8"):
		return fmt.Errorf("%q may be dice to add, or %[2]s dice of eight sides; write %[1]s without hp, or %[2]s", text, strings.TrimSuffix(text, "d8"))
	case figures[0].kind == diceToken && (inPoints || text == "1d4" || text == "d4") && highest(text) < wholeDie && highest(text) > 0:
		r.HD = &notation.HitDice{Sides: highest(text)}
		if len(figures) > 1 || !strings.HasPrefix(strings.TrimPrefix(text, "1"), "d") {
			_, err = r.readHP(figures)
		}
		return err
	case inPoints && !figures.at(1).is("+") && (!strings.HasSuffix(text, "d8") || text == "1d8" || text == "d8"):
		if hd, err := notation.ParseHitDice(text + " hp"); err == nil {
			r.HD = &hd
			return nil
		}
		if len(figures) == 3 && second > first && second <= wholeDie { // It fights as any other of less than a die.
			hd, _ := notation.ParseHitDice(fmt.Sprintf("1-%d hp", second)) // That is always a die's range.
			r.HD = &hd
		}
		_, err = r.readHP(figures) // Or it is such as a golem's "50 hp".
		return err
	case text == "1d8-1": // As hit points, it could be 0.
		text = "1-1"
	case figures[0].kind == diceToken: // 2d8+1 is hit dice and hit points at once.
		if _, err := r.readHP(figures); err != nil {
			return err
		}
		count, _, _ := strings.Cut(figures[0].text, "d")
		text = max(count, "1") + figures[1:].tight()
	case text == "0":
		text = "1/2"
		r.note("HD 0 is taken as half a die")
	case share > 0 && share < 1 && share != 0.5:
		text = fmt.Sprintf("1-%d hp", max(1, int(math.Round(share*wholeDie))))
		r.note("HD %s is taken as %s", figures.tight(), text)
	case figures.at(1).is("/") && first > 0 && second > first && share == 0:
		r.hdVaries, r.kinds, text = true, len(figures.cut("/")), figures[0].text
	case len(figures) == 3 && figures[1].is("-") && first == 1 && second > first:
		r.note("HD %s is taken as a range of hit dice, and so as 1; write %[1]s hp if it is hit points", text)
		r.kinds, text = second, "1"
	case len(figures) == 3 && figures[1].is("-") && first > 1 && second > first:
		r.hdVaries, text = true, figures[0].text
	}
	hd, err := notation.ParseHitDice(text)
	r.HD = &hd
	return err
}

// highest returns the most that dice such as 1d4+1 can give, or 0.
func highest(dice string) int {
	m := smallDice.FindStringSubmatch(dice)
	if m == nil {
		return 0
	}
	count, _ := strconv.Atoi(max(m[1], "1")) // The pattern lets only figures through.
	sides, _ := strconv.Atoi(m[2])
	plus, _ := strconv.Atoi(m[3])
	return count*sides + plus
}

var smallDice = regexp.MustCompile(`^(\d?)d(\d)([-+]\d)?$`)
