package statblock

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tohit-sim/tohit/internal/lang/notation"
)

// maxListed is the most in "hp 3x6" that is taken for a number of monsters.
const maxListed = 100

// An hpRun is one item of a list of hit points: "5", "5 (x3)", or "5x3", which books print either way round.
type hpRun struct {
	hp       string
	count    int
	doubtful bool // the two may be the other way round
}

// readHP reads one monster's hit points, or those of each in a group.
func (r *reader) readHP(p phrase) (phrase, error) {
	switch {
	case len(p) == 0:
		return nil, errNoValue
	case !p[0].isFigure() && r.HD != nil && defers(p):
		return p, nil
	}
	if now, most := p[0], p.at(2); len(p) == 3 && p[1].is("/") && r.has(Class) && r.Number == "" && !r.isRow {
		r.note("hp %s/%s is taken as those that are left of its full %[2]s, which are used", now.text, most.text)
		p = p[2:]
	} else if len(p) == 3 && p[1].is("/") && r.Ranks != nil && r.Number == "" {
		r.note("hp %v is taken as those of two characters; if one is hurt, give one figure", p)
	}
	runs, p, err := readRuns(withoutAbout(p).unwrap())
	if err != nil {
		return nil, err
	}
	var all []string
	for _, run := range r.orient(runs) {
		if run.doubtful && run.turned() == run && !r.canRoll([]hpRun{run}) {
			return nil, fmt.Errorf("%s is too many for these hit dice, or for a group; write the hit points of one", run.hp)
		}
		hp, err := notation.ParseHP(run.hp)
		if err != nil {
			return nil, err
		}
		all = append(all, slices.Repeat([]string{hp}, run.count)...)
	}
	if r.HP = all; r.hdVaries {
		r.HP = all[:1]
	}
	if rolled := p.at(0).inner; len(all) == 1 && strings.Contains(all[0], "d") && isCount(rolled) { // 2d8 (9)
		return r.readHP(slices.Concat(rolled, p[1:]))
	}
	if p.at(0).is("each", "ea") {
		p = p[1:]
	}
	if p.at(0).is("per", "/") && p.at(1).is("hd", "die", "head", "hit") {
		each, isNumber := token{kind: numberToken, text: all[0]}.number()
		if r.HP = nil; !isNumber || strings.Contains(all[0], "d") || r.HD == nil || r.HD.Count == 0 {
			return slices.Concat(scan(all[0]), p), nil
		}
		total, err := notation.ParseHP(strconv.Itoa(each * r.HD.Count))
		r.HP = []string{total}
		if p = p[2:]; p.at(0).is("die", "dice") {
			p = p[1:]
		}
		return p, err
	}
	if dice := hitDiceIn(p.at(0).inner); dice != nil && r.HD == nil {
		return p[1:], r.setHitDice(dice, false)
	}
	return p, nil
}

// withoutAbout drops the words that call hit points the average, or the usual.
func withoutAbout(p phrase) phrase {
	if p.at(0).is("avg", "average", "about", "~", "always", "usually", "typically") {
		return p[1:].trimStart()
	}
	return p
}

// hitDiceIn returns the figures of the brackets in "hp 9 (2 HD)" or "hp 9 (HD 2; 2d8)", or nil.
func hitDiceIn(inner phrase) phrase {
	clause := inner.upTo(",", ";")
	figures := slices.DeleteFunc(slices.Clone(clause), func(t token) bool { return t.is("hd", ":", "equivalent") })
	if !clause.mentions("hd") || figures.at(0).kind != numberToken || sum(figures, "+", "-", "/") != len(figures) {
		return nil
	}
	return figures
}

// readRuns reads a list of hit points, and returns the rest.
func readRuns(p phrase) (runs []hpRun, rest phrase, err error) {
	if len(p) > 2 && len(p[0].text) == 1 && p[1].is(",") && len(p[2].text) == 3 && p[0].kind == numberToken && p[2].kind == numberToken {
		p = slices.Concat(scan(p[0].text+p[2].text), p[3:]) // 1,200 is no pair of monsters.
	}
	const fewest = 3 // figures that make a list with only spaces between them
	spaced := len(p) >= fewest && !slices.ContainsFunc(p, func(t token) bool { return t.kind != numberToken })
	for {
		if p.at(0).kind == numberToken && p.at(1).is("to") && p.at(2).kind == numberToken {
			p = slices.Concat(p[:1], scan("-"), p[2:])
		}
		n := sum(p, "+", "-")
		if n == 0 {
			return nil, nil, fmt.Errorf("%q is not hit points; write them like 9 or 2d8", shorten(p.String()))
		}
		if n > 2 && p[n-2].is("+") && p.at(n).is("per") { // 36 + 8 per head
			n -= 2
		}
		run := hpRun{hp: p[:n].tight(), count: 1}
		if times, ok := p.at(n).inner.at(1).number(); ok && len(p[n].inner) == 2 && p[n].inner[0].is("x") {
			run.count, n = times, n+1
		} else if times, ok := p.at(2).number(); ok && p[0].kind == numberToken && p[1].is("x", "@") {
			run.count, run.doubtful, n = times, true, 3
			if p[1].is("@") {
				run = run.turned()
				run.doubtful = false
			}
		}
		if run.doubtful && run.count > maxListed {
			run = run.turned()
		}
		if run.count < 1 || run.count > maxListed {
			return nil, nil, fmt.Errorf("in %q, the number of monsters is outside the limits of 1 to %d", p[:n].String(), maxListed)
		}
		runs, p = append(runs, run), p[n:]
		p = p[points(p):]
		next := p
		for next.at(0).is(",", "/", "and", "&") {
			next = next[1:]
		}
		after := next.at(1)
		isShare := next.at(1+points(next[min(1, len(next)):])).is("per", "a") // 40 hp, 8 hp per head
		if len(next) == len(p) && !spaced || isShare || next.at(0).kind != numberToken || after.kind == wordToken && !after.is("and", "each", "hp", "x") {
			return runs, p, nil
		}
		p = next
	}
}

// turned returns a run with its two numbers the other way round, where that can be.
func (run hpRun) turned() hpRun {
	if count, err := strconv.Atoi(run.hp); err == nil && run.doubtful && count >= 1 && count <= maxListed {
		run.hp, run.count = strconv.Itoa(run.count), count
	}
	return run
}

// orient decides which figure of each "7x2" is the hit points: by the number beside the name, or else by what the hit
// dice can give, or else for the smaller group.
func (r *reader) orient(runs []hpRun) []hpRun {
	if !slices.ContainsFunc(runs, func(run hpRun) bool { return run.doubtful }) {
		return runs
	}
	var turned []hpRun
	for _, run := range runs {
		turned = append(turned, run.turned())
	}
	listed := func(runs []hpRun) bool { return strconv.Itoa(headcount(runs)) == r.Number }
	switch {
	case listed(runs) != listed(turned):
		if listed(turned) {
			return turned
		}
		return runs
	case r.canRoll(runs) != r.canRoll(turned):
		if r.canRoll(turned) {
			runs = turned
		}
	case headcount(turned) < headcount(runs):
		runs = turned
	}
	for _, run := range runs {
		if run.doubtful {
			r.note("%d are taken to have %s hp each; write %d (x%[2]s) if it is the other way round", run.count, run.hp, run.count)
		}
	}
	return runs
}

func headcount(runs []hpRun) int {
	n := 0
	for _, run := range runs {
		n += run.count
	}
	return n
}

// canRoll reports whether the block's hit dice can give all these hit points.
func (r *reader) canRoll(runs []hpRun) bool {
	return r.HD == nil || !slices.ContainsFunc(runs, func(run hpRun) bool {
		hp, err := strconv.Atoi(run.hp)
		return err == nil && (hp < r.HD.Count || hp > max(r.HD.Count, 1)*wholeDie+max(r.HD.Plus, 0))
	})
}

// noteUnlikelyHP warns of hit points that the hit dice are far from giving, as when a scanner makes 12 of 1/2.
func (r *reader) noteUnlikelyHP() {
	if r.HD == nil || r.HD.Count == 0 || len(r.HP) == 0 {
		return
	}
	switch hp, err := strconv.Atoi(r.HP[0]); {
	case err != nil:
	case 2*hp < r.HD.Count:
		r.note("%d hp are far too few for HD %v, so one of the two may be mistyped", hp, r.HD)
	case hp > 2*(r.HD.Count*wholeDie+max(r.HD.Plus, 0)) && !r.byLevel:
		r.note("%d hp are far too many for HD %v, so one of the two may be mistyped", hp, r.HD)
	}
}
