package statblock

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tohit-sim/tohit/internal/lang/notation"
)

// weaponMarks are what Basic Fantasy puts after an AC. A bracket is keyed by its opening and its contents.
var weaponMarks = map[string]string{
	"†": "† (hit only by silver or magic)", "(s": "(s) (hit only by silver or magic)",
	"‡": "‡ (hit only by magic)", "(m": "(m) (hit only by magic)",
}

// alwaysHit is a descending AC that any attacker hits on any roll.
const alwaysHit = 25

func (r *reader) readAC(l label, p phrase) (phrase, error) {
	scale := ""
	if l.field == AscendingAC {
		scale = "aac "
	} else if l.key == "dac" || strings.Contains(l.key, "desc") {
		scale = "dac "
	}
	if p.at(0).is("aac", "dac", "ac") {
		scale, p = p[0].text+" ", p[1:]
	}
	if p.at(0).text == "[" && p[0].kind == groupToken {
		scale, p = "aac ", slices.Concat(p[0].inner, p[1:])
	}
	if p.words() == 1 && p[1:].trimStart().startsWithFigure() { // Overall 2, underside 4.
		r.Remarks, p = appendRemark(r.Remarks, p[:1]), p[1:].trimStart()
	}
	if worn := p.words(); worn > 0 && isCount(p.at(worn).inner) { // leather (7)
		r.Remarks, p = appendRemark(r.Remarks, p[:worn]), slices.Concat(p[worn].inner, p[worn+1:])
	}
	if l.common && p.words() > 0 && !p[0].is("as") { // Armor: chain
		p = slices.Concat(scan("as"), p)
	}
	n, length := p.integer()
	switch armor := p[:p.words()]; {
	case length > 0 && p[0].is("+") && scale == "" && !r.isRow:
		r.note("AC %+d is taken as AC %[1]d; if it adds to that of no armor, write the sum, as in AAC 14", n)
	case length > 0:
	case p.mentions("always", "automatic", "automatically") && p.mentions("hit") || strings.HasPrefix(p.tight(), "nohitroll"):
		r.AC = &notation.AC{Value: alwaysHit}
		r.note("%q is taken as DAC %d, which any roll hits but one that always misses", shorten(armor.String()), alwaysHit)
		return p[len(armor):], nil
	case len(armor) > 1 && armor[0].is("as") && !p[len(armor):].at(0).inner.has(token.isFigure):
		worn := p[1:].upTo(",", ";")
		if n := worn.words(); n > 1 && isAttack(worn[n-1:]) { // as chain bite 1d6
			worn = worn[:n-1]
		}
		parts := worn.cut("+", "&", "and", "with")
		if r.Armor = parts[0][:parts[0].words()].String(); len(parts) > 1 && parts[1].at(0).is("shield") {
			r.Shield = true
			return p[1+len(parts[0])+2:], nil
		}
		return p[1+parts[0].words():], nil
	default:
		return nil, fmt.Errorf("%q is not an armor class; write it like 5, 5 [14], AAC 14 or 5/+2", shorten(p.String()))
	}
	text, rest := scale+strconv.Itoa(n), p[length:]
	pair, pairLength := rest.at(0).inner, 1
	if rest.at(0).is("/") {
		pair, pairLength = rest[1:min(2, len(rest))], 2
	}
	if pair.at(0).is("aac", "dac") {
		pair = pair[1:]
	}
	other, otherLength := pair.integer()
	bonus, signed := rest[min(1, len(rest)):].signed()
	switch {
	case rest.at(0).is("aac", "dac"):
		text, rest = rest[0].text+" "+strconv.Itoa(n), rest[1:]
	case otherLength > 0 && otherLength == len(pair) && notation.OneAC(n, other):
		text = fmt.Sprintf("%d [%d]", n, other)
		rest = rest[pairLength:]
	case rest.at(0).is("/") && signed > 0 && bonus > 0:
		text, rest = fmt.Sprintf("%s/%+d", text, bonus), rest[3:]
	case rest.tight() == "/0" && len(rest) == 2:
		text, rest = text+"/0", nil
	}
	ac, err := notation.ParseAC(text)
	switch {
	case err != nil:
		return nil, err
	case r.AC != nil && l.field == AscendingAC && !r.AC.Ascending: // Both are given, each under its label.
		r.AC.Paired, r.AC.Plain = ac.Value, false
	case r.AC == nil:
		r.AC = &ac
	}
	if meaning := weaponMarks[rest.at(0).text+rest.at(0).inner.tight()]; meaning != "" {
		r.Specials, rest = append(r.Specials, Special{Text: meaning}), rest[1:]
	}
	if described := rest.at(0).inner; described.words() > 0 && !described.has(token.isFigure) {
		r.Remarks, rest = append(r.Remarks, shorten(described.String())), rest[1:]
	}
	return rest, nil
}

// settleAC decides which way a plain AC of 10 or less runs, where the rest of the block tells.
func (r *reader) settleAC() {
	switch ac := r.AC; {
	case ac == nil || !ac.Plain:
	case (r.AttackBonus != nil || r.ascends) && r.THAC0 == nil && r.byLevel:
		ac.Ascending, ac.Plain = true, false
	case r.AttackBonus != nil && r.THAC0 == nil && ac.Value == notation.WorstArmorType:
		r.note("AC %d is taken as ascending, since the block has an attack bonus", ac.Value)
		ac.Ascending, ac.Plain = true, false
	case r.THAC0 == nil && ac.Value == notation.WorstArmorType && r.keys[Save] == "saveas" && r.keys[Attacks] == "noofattacks" && !r.isRow:
		r.note("AC %d is taken as ascending, as in the one game that has these labels", ac.Value)
		ac.Ascending, ac.Plain = true, false
	case r.THAC0 != nil && ac.Value < notation.WorstArmorType:
		ac.Plain = r.isRow // A table's column is settled as a whole.
	}
}
