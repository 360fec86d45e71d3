package statblock

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tohit-sim/tohit/internal/lang/notation"
)

// write puts a routine into the Block, with all that was said beside it.
func (r *reader) write(p pairing) error {
	if r.Rate == nil {
		p.strikes = r.takeRate(p.strikes)
	}
	strikes := slices.ContainsFunc(p.strikes, func(s strike) bool { return s.harm.isRolled() && !s.attack.isPower() })
	for _, s := range p.strikes {
		if strikes && s.attack.isPower() && s.harm.isRolled() { // Its dice stand among those of the blows, as in "2 claws + breath".
			r.special(slices.Concat(s.attack.name, scan(s.harm.damage.String()), s.harm.besideDice(s.attack)), 0)
			continue
		}
		if r.damage != nil && len(r.Routine) > 0 && s.isOccasionalAfter(p.strikes[0]) {
			r.special(slices.Concat(s.attack.unnumbered(), scan(s.harm.tokens.typed())), 0)
			continue
		}
		if s.isOnlyPower() {
			p.specials = append(p.specials, s.attack.item)
			if s.harm.kind == InWords {
				r.special(s.harm.tokens, 0)
			}
			continue
		}
		if err := r.writeBlow(s); err != nil {
			return err
		}
	}
	r.Counted = len(r.Routine) > 1 || len(r.Routine) == 1 && p.strikes[0].attack.count > 0
	r.spreadEffects(p.strikes)
	r.notePlurals(p.strikes)
	r.noteChoices(p.strikes)
	alike := !slices.ContainsFunc(r.Routine, func(b Blow) bool { return b.Damage != r.Routine[0].Damage })
	for _, h := range p.riders {
		if h.damage.Bonus != 0 { // Such as "+1 to hit".
			r.leave("", h.tokens)
			continue
		}
		// "all plus paralysis" is on every blow, as is anything in a routine of like blows.
		for i, blow := range r.Routine {
			if last := r.Routine[len(r.Routine)-1]; h.each || i == len(r.Routine)-1 || alike || blow == last && blow.Name != "" {
				r.special(scan(h.words), i+1)
			}
		}
		if len(r.Routine) == 0 {
			r.special(scan(h.words), 0)
		}
		for _, effect := range h.effects {
			r.special(effect, len(r.Routine))
		}
	}
	for _, it := range p.specials {
		r.special(it.tokens, 0)
	}
	for _, it := range p.spare {
		if it.isAlternative() {
			r.leave("or", it.tokens)
		} else {
			r.leave("", it.tokens)
		}
	}
	if len(r.Routine) == 0 && len(p.specials) > 0 {
		r.Rate = &notation.Attacks{Rounds: 1}
	}
	return nil
}

// isOnlyPower reports whether a strike is no blow, since it does no damage and needs no roll to hit.
func (s strike) isOnlyPower() bool {
	harmless := !s.harm.isRolled() && s.harm.kind != ByWeapon
	return harmless && s.attack.isPower() && (s.attack.count == 0 || s.attack.isBreath() || s.attack.name.mentions("spell", "spells"))
}

// spreadEffects puts the effect of "1d4/1d4/1d4 + paralysis" on every blow. After unlike dice it is the last one's alone.
func (r *reader) spreadEffects(strikes []strike) {
	last := len(strikes) - 1
	if r.damage == nil || last < 1 || len(strikes) != len(r.Routine) || slices.ContainsFunc(strikes[:last], func(s strike) bool {
		return s.harm.damage != strikes[last].harm.damage || s.harm.effects != nil
	}) {
		return
	}
	for _, effect := range strikes[last].harm.effects {
		for i := range last {
			r.special(effect, i+1)
		}
	}
}

func (r *reader) writeBlow(s strike) error {
	a, h := s.attack, s.harm
	if a.bonus == nil && r.bareBonus != nil {
		a.bonus, a.aimed = r.bareBonus, true
	}
	blow := Blow{Name: a.name.String(), Kind: h.kind, Damage: h.damage, Words: h.words, Magic: h.magic > 0 || a.magic}
	if h.kind == Unstated && a.namesWeapon() {
		blow.Kind = ByWeapon
	}
	if h.kind == Unstated && isEffect(a.name) && r.damage == nil {
		blow.Kind, blow.Words = InWords, blow.Name
	}
	if count, sides, _ := strings.Cut(h.damage.Dice, "d"); h.perDie && count == "1" && h.damage.Bonus == 0 && r.HD != nil {
		blow.Damage.Dice = fmt.Sprintf("%dd%s", max(r.HD.Count, 1), sides)
	} else if h.perDie {
		r.leave("damage", scan("per HD"))
	}
	if h.doubt != "" {
		r.note("%s", h.doubt)
	}
	number := len(r.Routine) + 1
	r.takeDamageName(s, &blow, number)
	for _, effect := range h.effects {
		r.special(effect, number)
	}
	if h.kind == InWords && h.words == "" {
		blow.Kind = Harmless
	}
	for _, remark := range a.remarks {
		if remark.at(0).is("+", "plus") || remark.words() == len(remark) {
			for _, effect := range effects(remark) {
				r.special(effect, number)
			}
		} else {
			r.leave("", remark)
		}
	}
	// Beside a field of damage, words in an attack's brackets are its effects.
	for _, own := range a.harms {
		if blow.Kind == ByWeapon && blow.Words == "" && own.kind == InWords {
			blow.Words = own.words
		} else if r.damage != nil && own.kind == InWords && !a.hasDice() {
			r.special(own.tokens, number)
		}
	}
	if h.magic > 0 && r.THAC0 == nil && r.AttackBonus == nil && a.bonus == nil {
		blow.Damage.ToHit = h.magic
		r.noteMagic(blow, "weapon")
	}
	err := r.takeBonus(a, &blow)
	r.Routine = append(r.Routine, blow)
	return err
}

// takeDamageName reads the words beside a blow's dice: its name again, a fuller name, a kind of damage, or an effect.
func (r *reader) takeDamageName(s strike, blow *Blow, number int) {
	words := s.harm.name
	if words.at(0).is("per") && namesAttack(words, s.attack) {
		words = words[1:]
	}
	if n := words.words(); n > 0 && n < len(words) && (namesAttack(words[:n], s.attack) || isNatural(words[:n])) { // 1d8 bite (poison)
		r.special(words[n:], number)
		words = words[:n]
	}
	if blow.Name == "" && len(words) <= 2 && words.words() == len(words) && mayBeWeapon(words) && !addsDamage(words) {
		blow.Name = words.String() // Only a rule set can tell whether it is a weapon's.
	}
	last := words[max(0, len(words)-1):]
	switch {
	case s.attack.name.hasWords(words), words.mentions("weapon") && plainWeapon.hasWords(words), len(words) == 1 && words[0].is("dmg", "damage"):
	case namesAttack(words, s.attack) && words.hasWords(s.attack.name) && !words.mentions("or", "and"),
		s.attack.name == nil && len(words) <= 2 && isNatural(last):
		blow.Name = words.String()
	case namesAttack(words, s.attack) && !isEffect(words), len(words) <= 2 && (addsDamage(words) || words[0].is(woundKinds...) || isNatural(last) && !isEffect(words)):
		r.Remarks = appendRemark(r.Remarks, words)
	default:
		r.special(words, number)
	}
}

// takeBonus reads the signed figure beside an attack's name: the attack bonus of "bite +6", or a weapon's magic.
func (r *reader) takeBonus(a attack, blow *Blow) error {
	if a.bonus == nil {
		return nil
	}
	n := *a.bonus
	ascends := r.byLevel || r.AC != nil && (r.AC.Ascending || r.AC.Plain && r.AC.Value > notation.WorstArmorType)
	level := r.fightingLevel()
	// Games of descending AC add to what their tables give. In the others, a figure that is too low to be the whole does.
	adds := !r.byLevel && (!ascends || n < level)
	toHit := a.aimed || a.tokens.mentions("hit")
	inDamage := blow.Kind == Rolled && blow.Damage.Bonus >= n || blow.Kind != Rolled && (a.leads || a.harms == nil)
	magic := adds && n > 0 && !toHit && blow.Name != "" && !isNatural(a.name) && inDamage
	blow.Magic = blow.Magic || magic
	switch {
	case r.THAC0 != nil, r.has(AttackBonus) && r.AttackBonus != nil && n < *r.AttackBonus, !magic && a.leads && !ascends && !isNatural(a.name):
		r.leave("the bonus in", a.tokens)
	case magic && !r.has(AttackBonus):
		if blow.Damage.ToHit = n; blow.Kind != Rolled && blow.Damage.Bonus == 0 {
			blow.Damage.Bonus = n
		}
		r.noteMagic(*blow, blow.Name)
	case !ascends && r.AttackBonus == nil && toHit && (r.HD != nil || r.mayBeCharacter()):
		blow.Damage.ToHit = n
	case !ascends && r.AttackBonus == nil && 2*n <= level && level > 0:
		blow.Damage.ToHit = n
		r.note(tooLowForWhole, n)
	case r.AttackBonus == nil:
		return r.setAttackBonus(n)
	default:
		_, err := notation.ParseAttackBonus(strconv.Itoa(n))
		blow.Damage.ToHit = n - *r.AttackBonus
		return err
	}
	return nil
}

// fightingLevel returns the block's hit dice or level, or 0.
func (r *reader) fightingLevel() int {
	if r.HD != nil {
		return r.HD.Count
	}
	rank, _ := r.rank()
	return rank.Level
}

func (r *reader) noteMagic(blow Blow, weapon string) {
	r.note("the %+d of the %s is taken as magic, and adds to the attack roll", blow.Damage.ToHit, weapon)
}

// special notes a power, on one blow or, for 0, on none.
func (r *reader) special(p phrase, blow int) {
	text := p.trim().unwrap().String()
	if text == "" {
		return
	}
	at := slices.IndexFunc(r.Specials, func(s Special) bool { return s.Text == text && s.Detail == "" })
	if at < 0 {
		at, r.Specials = len(r.Specials), append(r.Specials, Special{Text: text})
	}
	if s := &r.Specials[at]; blow > 0 && !slices.Contains(s.Blows, blow) {
		s.Blows = append(s.Blows, blow)
		slices.Sort(s.Blows)
	}
}
