package statblock

import (
	"slices"
	"strings"
)

// readField reads one entry. A field of figures takes those that it starts with, and reports the rest.
func (r *reader) readField(e entry) error {
	if e.field != Name {
		e.value = r.takeModel(e)
	}
	value := e.value
	if !e.field.isText() && e.field != Name {
		value = r.takeRanks(e)
	}
	e.value = value
	var rest phrase
	var err error
	switch e.field {
	case Name:
		r.Name = value.typed()
	case AC, AscendingAC:
		rest, err = r.readAC(e.label, value)
	case HD:
		if both := value.cut("/"); e.key == "hdhp" && len(both) == 2 {
			n := sum(both[1], "+")
			value = slices.Concat(both[0], scan("(hp "+both[1][:n].String()+")"), both[1][n:])
		}
		rest, err = r.readHitDice(value)
	case HP:
		rest, err = r.readHP(value)
	case Level:
		rest = r.readLevel(e.label, value)
	case Class:
		rest = r.readClass(value)
	case THAC0:
		rest, err = r.readTHAC0(e.typed, value)
	case AttackBonus:
		if bonus, length := bonusToHit(value); e.key == bareBonusKey || e.key == "tohit" && length > 0 && r.addsToRoll(bonus) {
			r.bareBonus, rest = &bonus, value[length:]
		} else {
			rest, err = r.readAttackBonus(e.typed, value)
		}
	case Morale:
		rest = r.readMorale(value)
	case Size:
		rest = r.readSize(value)
	case Save:
		r.readSave(value)
		rest = strays(e.label, value)
	case Appearing:
		r.Appearing = numberListed(value[:sum(value, "+", "-")])
		rest = strays(e.label, value)
	case Weapon:
		r.weapon = &e
	case Attacks:
		r.attacks = &e
	case Damage:
		r.damage = &e
	case Powers, Defenses:
		r.readSpecials(value, e.field == Defenses)
	case Unused:
		if !value.isNone() && value.tight() != "standard" && value.tight() != "nil/nil" {
			rest = value
		}
	case loose:
		rest = slices.Concat(scan(";"), value)
	case prose:
		r.readProse(value)
	case Peaceful:
		if rank, ok := readRank(slices.Concat(scan(e.typed), value)); ok && e.key == "cl" && !r.has(HD) {
			r.Ranks = append(r.Ranks, rank)
		}
		r.ascends = r.ascends || e.key == "" || e.key == "mv" && value.mentions("near")
		rest = strays(e.label, value)
	}
	rest = r.takeUnlabeled(e, rest)
	// What follows a field's own clause stands under no label, and may be a power.
	own := rest.upTo(",", ";")
	if after := rest[len(own):].trim(); (after.at(0).kind == wordToken || e.field == loose) && !e.field.isText() {
		r.readSpecials(after, false)
		rest = own
	}
	if e.field == Peaceful || rest.at(0).kind == wordToken && (rest[0].gap >= lineBreak || len(rest) < len(value) && isSentence(rest)) {
		r.leave("", rest)
	} else {
		r.leave(strings.ToLower(strings.TrimSuffix(e.typed, ":")), rest)
	}
	return err
}

// shortFields are the keys of those whose value has no sentence in it.
var shortFields = []string{"mv", "mov", "move", "movement", "speed", "al", "align", "alignment", "xp", "exp", "clxp", "tt", "sv", "save"}

// strays returns what follows the value of a field that has no bearing on a fight, as in "MV 12, fly 24, poison bite".
func strays(l label, p phrase) phrase {
	short := slices.Contains(shortFields, l.key)
	for i, t := range p {
		attack := t.isSeparator() && (isAttack(p[i+1:]) || short && diceAfter(p[i+1:]) > 0)
		wordy := i > 0 && p[i:].words() >= shortestSentence
		sentence := wordy && (t.gap >= lineBreak && short || isSentence(p[i:]) && l.key != "description")
		numbered := l.field == Save && p.at(i+1+p[i+1:].words()).kind == numberToken // Poison 12, Breath 15
		clause := (t.is(";") || t.is(",") && short && !numbered) && isForeign(p.at(i+1), l)
		unparted := l.field == Save && p.at(i-1).isFigure() && p[i:].words() > 0 && p.at(i+p[i:].words()).inner.hasRoll() ||
			short && i > 0 && t.gap != noGap && startsNaturalAttack(p[i:])
		if attack || sentence || clause || unparted {
			return p[i:]
		}
	}
	return nil
}

// isForeign reports whether a word is no part of a field such as a movement or an alignment.
func isForeign(t token, l label) bool {
	if strings.Contains(l.key, "xp") {
		return t.kind == wordToken && len(t.text) > len("ea")
	}
	const longestCode = 3 // letters, as in Fly, Sw or LE
	return t.kind == wordToken && len(t.text) > longestCode &&
		!t.is("swim", "swimming", "flying", "flight", "climb", "burrow", "jump", "leap", "unarmored", "lawful", "neutral", "chaotic")
}

// readSpecials keeps each clause as a power that a rule set may know. What follows a word such as "immune" is no power
// of the monster's, so it is only reported.
func (r *reader) readSpecials(p phrase, defenses bool) {
	if p.isNone() {
		return
	}
	p = slices.Clone(p)
	for i, t := range p {
		if t.is("-") && t.gap >= lineBreak { // A bullet.
			p[i].text = ";"
		}
	}
	for _, sentence := range p.cut(";") {
		denied := false
		for _, clause := range sentence.cut(",") {
			if clause = clause.trim(); clause.at(0).is("and") {
				clause = clause[1:]
			}
			savesBetter := clause.mentions("save", "saves", "saving") && clause.mentions("+", "bonus") && clause.at(0).kind != wordToken
			denies := savesBetter || clause.mentions(denials...)
			aboutWeapons := clause.mentions("weapon", "weapons", "attacks", "regenerate", "regenerates", "regeneration")
			if denied = denied || denies; (denied || defenses) && !aboutWeapons {
				r.leave("", clause)
			} else if len(clause) == 3 && clause[1].is("and") && isEffect(clause[:1]) {
				r.Specials = append(r.Specials, Special{Text: clause[0].text}, Special{Text: clause[2].text})
			} else if len(clause) > 0 {
				r.Specials = append(r.Specials, Special{Text: clause.String()})
			}
		}
	}
}

// readProse keeps a power that is described under a name of its own, and a sentence on what alone can harm the monster.
// Other prose is only reported.
func (r *reader) readProse(p phrase) {
	p = trimMarkup(p)
	n := titleLength(p)
	body := p[n:].trimStart()
	sentences := body.cut(".")
	if i := slices.IndexFunc(sentences, func(s phrase) bool {
		return s.mentions("only") && s.mentions("hit", "harmed", "damaged", "hurt", "struck", "injured") && s.mentions("by", "with") && !s.mentions(leaders...)
	}); i >= 0 {
		if r.special(sentences[i], 0); len(sentences) == 1 {
			return
		}
	}
	if n > 0 && !p[:n].mentions(denials...) {
		r.Specials = append(r.Specials, Special{Text: p[:n].String(), Detail: body.String()})
	} else {
		r.leave("", p)
	}
}
