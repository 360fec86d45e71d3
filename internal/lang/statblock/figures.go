package statblock

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tohit-sim/tohit/internal/lang/notation"
)

// defers reports whether words in place of a figure leave it to the hit dice, as "by HD" and "varies" do.
func defers(p phrase) bool {
	return len(p) == 0 || p.mentions("hd", "dice", "level", "varies", "variable", "roll", "rolled")
}

func (r *reader) readTHAC0(label string, p phrase) (phrase, error) {
	if colon := slices.IndexFunc(p, func(t token) bool { return t.is(":") }); colon > 1 && p[0].isFigure() && p[colon-1].is("hd", "dice", "hp") {
		r.note("its THAC0 varies, and that for %v is used", p[:colon])
		p = p[colon+1:]
	}
	if n := p.words(); p[:n].tight() == "byhd" && r.hdVaries && p.at(n).inner.at(1).kind == groupToken { // by HD (15 [+4] to 13 [+6])
		p = slices.Concat(p[n].inner, p[n+1:])
	}
	if strings.EqualFold(label, "th") && p.at(0).is("+") {
		return r.readAttackBonus(label, p)
	}
	n, length := p.integer()
	if length == 0 && !defers(p) {
		r.unreadBonus = &FieldError{THAC0, label, fmt.Errorf("%q is not a THAC0; write it like 19 or 17 [+2]", shorten(p.String()))}
	}
	if length == 0 || p[0].is("+") && r.AttackBonus != nil || p.at(sum(p, "+", "-")).is("hd", "hit") {
		return p, nil // Such as "by hit dice", or "5-6 HD: 15".
	}
	if needs, ok := p.at(1).number(); ok && strings.EqualFold(label, "thac") && length == 1 && n <= notation.WorstArmorType {
		n, length = n+needs, 2 // THAC9 8 is what it needs to hit AC 9.
	}
	const worstTHAC0 = 25
	if n > worstTHAC0 && p.at(1).is("-", "+") { // As in "45-49 hp: 11".
		return nil, fmt.Errorf("%q is not a THAC0; write one figure, like 19", shorten(p.String()))
	}
	if p[0].is("+") {
		return nil, fmt.Errorf("%q is not a THAC0; for an attack bonus write AB %+d", p.String(), n)
	}
	thac0, err := notation.ParseTHAC0(strconv.Itoa(n))
	r.THAC0 = &thac0
	rest := p[length:]
	pair := rest.at(0).inner
	if bonus, length := pair.integer(); length > 0 && length == len(pair) && notation.OneAC(n, bonus) {
		r.AttackBonus, rest = &bonus, rest[1:]
	}
	return rest, err
}

// widestBonus is the most by which an attack bonus is likely to pass the hit dice.
const widestBonus = 7

func (r *reader) readAttackBonus(label string, p phrase) (phrase, error) {
	p = p.unwrap()
	n, length := p.integer()
	if length == 0 && !defers(p) {
		r.unreadBonus = &FieldError{AttackBonus, label, fmt.Errorf("%q is not an attack bonus; write it like +2", shorten(p.String()))}
	}
	if length == 0 {
		return p, nil
	}
	if p[0].kind == numberToken && r.HD != nil && n > r.HD.Count+widestBonus {
		r.note("%s %d is taken as a THAC0, being too high for a bonus", label, n)
		return r.readTHAC0(label, p)
	}
	_, withWords := bonusToHit(p)
	return p[max(length, withWords):], r.setAttackBonus(n)
}

// addsToRoll reports whether a bonus to hit is too low to be the whole, in a block whose AC descends.
func (r *reader) addsToRoll(bonus int) bool {
	descends := r.AC != nil && !r.AC.Ascending && r.AC.Value < notation.WorstArmorType && r.AC.Paired == 0
	adds := descends && !r.isRow && (r.has(Attacks) || r.has(Damage)) && !r.has(THAC0) && 2*bonus <= r.fightingLevel() && r.fightingLevel() > 1
	if adds {
		r.note(tooLowForWhole, bonus)
	}
	return adds
}

const tooLowForWhole = "its %+d to hit is too low to be the whole bonus, so it adds to the attack roll"

func (r *reader) setAttackBonus(n int) error {
	bonus, err := notation.ParseAttackBonus(strconv.Itoa(n))
	r.AttackBonus = &bonus
	return err
}

var sizes = map[string]string{
	"t": "S", "tiny": "S", "s": "S", "small": "S", "m": "M", "medium": "M", "man": "M", "man-sized": "M", "man-size": "M",
	"l": "L", "large": "L", "h": "L", "huge": "L", "g": "L", "gargantuan": "L",
}

func (r *reader) readSize(p phrase) phrase {
	first, _, ranged := strings.Cut(p.at(0).text, "-")
	if r.Size = sizes[p.at(0).text]; r.Size == "" && ranged {
		r.Size = sizes[first]
		return p
	}
	if r.Size == "" || p.at(1).is("to", "or", "-", "/") {
		return p
	}
	height := p[1:].upTo(",", ";")
	r.Remarks = appendRemark(r.Remarks, height)
	return p[1+len(height):]
}

func appendRemark(remarks []string, p phrase) []string {
	if text := p.trim().unwrap().String(); text != "" && !slices.Contains(remarks, shorten(text)) {
		return append(remarks, shorten(text))
	}
	return remarks
}

// readSave reads whom a monster saves as: "F4", "Fighter: 4", "NM", or the brackets of "D12 W13 P14 B15 S16 (2)".
// A save that is only numbers is left to the edition's tables.
func (r *reader) readSave(p phrase) {
	if last := p.at(len(p) - 1); last.kind == groupToken && len(p) > 8 && !p.mentions("to") {
		p = last.inner
		if n, ok := p.at(0).number(); ok && len(p) == 1 {
			r.SaveAs = &Rank{Level: n}
			return
		}
	}
	if bonus := slices.IndexFunc(p, func(t token) bool { return t.is("+") || t.inner.at(0).is("+") }); bonus > 0 && p[bonus:].has(token.isFigure) { // F3 (+2 vs. magic)
		r.leave("saves", p[bonus:].upTo(",", ";"))
		p = p[:bonus]
	}
	if p.at(0).is("as") {
		p = p[1:]
	}
	if p.at(0).is("a", "an") && p.at(1).gap != noGap && len(p) > 2 {
		p = p[1:]
	}
	if p.at(0).is("0") && p.mentions("human", "man", "level") {
		p = scan("nm")
	}
	const leastKinds = 4 // of save, as in "D12, W13, P14, B15, S16"
	isWords := func(part phrase) bool { return !part.has(token.isFigure) }
	if parts := p.cut(",", "/"); len(parts) >= leastKinds && !slices.ContainsFunc(parts[:leastKinds], isWords) {
		return
	}
	end := p.words()
	for p.at(end).is(":", "-") {
		end++
	}
	if rank, ok := readRank(p[:min(end+1, len(p))]); ok && !p.at(end+1).isFigure() && !p.at(end+2).isFigure() || ok && p.at(end+1).is("to", "-", "or") {
		if r.SaveAs = &rank; rank.Class == "l" { // L4 is a level, of no class.
			rank.Class = ""
		}
	} else if end > 0 && end <= 2 && !p.has(token.isFigure) && !p.isNone() && !p.mentions("by", "hd", "see", "special") {
		r.SaveAs = &Rank{Class: p[:p.words()].String()}
	}
}

// readMorale takes a score only if it can be one on 2d6. Other games have percentages, bonuses, or ranges on 2d10.
func (r *reader) readMorale(p phrase) phrase {
	n, ok := p.at(0).number()
	switch {
	case r.has(THAC0) && r.has(Size) && !r.has(Save) && !r.isRow && (r.AC == nil || r.AC.Paired == 0): // The one game that prints just these has scores up to 20.
	case ok && n >= 2 && n <= 12 && !p.at(1).is("%") && (!p.at(1).is("-") || p.at(2).kind != numberToken):
		r.Morale = &n
		return p[1:]
	case p.isNone() && p.words() > 0:
		r.note("morale %v is no score, so the usual one is used; write 12 for a monster that never flees", p)
		return nil
	case p.isNone():
		return nil
	}
	return p
}

var errNoValue = errors.New("there is no value")
