package statblock

import (
	"slices"

	"github.com/tohit-sim/tohit/internal/lang/notation"
)

// readWords reads damage that does not start with dice: "none", "by weapon +1", "dagger" or "paralysis". Dice that
// follow a weapon, as in "by weapon (axe, 1-8)" and "sword +1 (1d8+1)", are what it does.
func (h *harm) readWords(p phrase) {
	if p.isNone() {
		h.kind = Harmless
		return
	}
	if h.each = p.at(0).is("all", "each"); h.each {
		p = p[1:]
	}
	plus, length := p.signed() // +1 dagger
	p = p[length:]
	if p.at(0).is("+", "plus") {
		p = p[1:]
	}
	end := 0
	for end < len(p) && !p[end].is("+", "-", "plus") {
		end += max(1, sum(p[end:], "-")) // The dash of a range is no minus.
	}
	words, rest := p[:end], p[end:]
	if n, length := rest.signed(); length > 0 && !isEffectUnit(rest[length:]) && !isRoll(rest[1:]) {
		plus, rest = n, rest[length:]
	}
	magic := plus
	if n, length := rest.signed(); length > 0 && plus != 0 && isBonus(rest[length:]) { // spear +1 +2 for strength
		plus, rest = plus+n, rest[length:]
	}
	h.kind, h.words, h.damage.Bonus, h.effects = InWords, words.String(), plus, effects(rest)
	sized := rest.at(0).inner.cut("/") // Any dice after the first are against larger foes.
	switch at := weaponAt(words); {
	case at >= 0 && at <= 2:
		h.effects = nil
		if !plainWeapon.hasWords(words[:at]) { // by poisoned weapon
			h.effects = []phrase{words[:at+1]}
		}
		h.readWeapon(words[at+1:])
		if h.kind == ByWeapon && h.words == "" && h.readWeaponAfterBonus(rest.at(0).inner) {
			rest = rest[1:]
		}
		h.effects = append(h.effects, effects(rest)...)
	case isEffect(words):
	case magic != plus, plus != 0 && len(rest) == 0:
		h.magic = magic
	case plus != 0 && isRoll(sized[0]) && h.takeDice(sized[0]): // They have the weapon's plus in them.
		h.name, h.magic, h.effects = words, plus, slices.Concat(sized[1:], effects(rest[1:]))
	case len(words) > 0 && h.takeDice(diceWithin(words[len(words)-1].inner)):
		h.name, h.damage.Bonus = words[:len(words)-1], h.damage.Bonus+plus
	}
}

// weaponAt returns the place of the word that makes a phrase such as "by weapon type" or "giant weapon", or -1. Neither
// "hidden weapon trap" nor "blunt weapons" is a way to strike.
func weaponAt(words phrase) int {
	at := slices.IndexFunc(words, func(t token) bool { return t.is("weapon", "weapons", "wpn") })
	if at < 0 || words.mentions("breath") {
		return -1
	}
	next := words.at(at + 1)
	goesOn := next.kind == wordToken && !plainWeapon.hasWord(next) && !next.is("damage", "dmg")
	if described := !plainWeapon.hasWord(words[0]); described && (goesOn || words[at].is("weapons")) || next.is("to") {
		return -1
	}
	return at
}

// readWeapon reads what follows "by weapon".
func (h *harm) readWeapon(p phrase) {
	h.kind, h.words = ByWeapon, ""
	if p.at(0).is("type") {
		p = p[1:]
	}
	plus, named := h.damage.Bonus, p.trimStart().unwrap()
	if name, dice := cutAtDice(named); !isEffect(named[:named.words()]) && dice != nil {
		if rest, err := h.readRoll(dice); err == nil {
			h.name, h.damage.Bonus, h.effects = name, h.damage.Bonus+plus, append(effects(rest), h.effects...)
			return
		}
	}
	if choices := named.cut(",", "or", "and", "/"); len(p) > 0 && p[0].kind != wordToken && isWeaponName(choices[0]) { // (mace +1 or spear)
		n := choices[0].words()
		h.magic, _ = choices[0][n:].signed()
		h.words, h.damage.Bonus, p = choices[0][:n].String(), plus+h.magic, named[len(choices[0]):]
	}
	h.effects = append(effects(p), h.effects...)
}

// isWeaponName reports whether a phrase is only words, and perhaps a plus.
func isWeaponName(p phrase) bool {
	n := p.words()
	return n == len(p) || n > 0 && p[n].is("+") && isSigned(p[n:])
}

// readWeaponAfterBonus reads the brackets of "by weapon +3 (mace)" or "by weapon +3 (axe 1-8)", and reports whether they had dice.
func (h *harm) readWeaponAfterBonus(named phrase) bool {
	plus := h.damage.Bonus
	switch name, dice := cutAtDice(named); {
	case isEffect(named):
	case dice == nil:
		h.words = named[:named.words()].String()
	case h.takeDice(dice[:sum(dice, "+", "-")]):
		if h.damage.Bonus < plus { // Otherwise they have it in them.
			h.damage.Bonus += plus
		}
		h.name, h.effects = name, append(effects(dice[sum(dice, "+", "-"):]), h.effects...)
		return true
	}
	return false
}

// cutAtDice returns the words before a phrase's first dice, in brackets or out, and all from those dice on, or nil.
func cutAtDice(p phrase) (words, dice phrase) {
	for i, t := range p {
		if isRoll(p[i:]) {
			return words, p[i:]
		}
		within, dice := cutAtDice(t.inner)
		if words = append(words, within...); dice != nil {
			return words, slices.Concat(dice, p[i+1:])
		}
		if t.kind == wordToken && !t.is("d", "dmg", "damage") {
			t.gap = space
			words = append(words, t)
		}
	}
	return words, nil
}

// diceWithin returns a phrase from its first dice on, or nil.
func diceWithin(p phrase) phrase {
	_, dice := cutAtDice(p)
	return dice
}

// takeDice makes a phrase the harm's damage, if it is dice and no more.
func (h *harm) takeDice(p phrase) bool {
	if len(p) == 0 || sum(p, "+", "-") != len(p) {
		return false
	}
	_, err := h.readRoll(p)
	if err == nil {
		h.words = ""
	}
	return err == nil
}

// IsEffect reports whether the words of a blow plainly stand for something other than damage, since they name an effect,
// or follow an attack such as a touch. Any others may be a weapon, or dice that were mistyped.
func (b Blow) IsEffect() bool {
	words := scan(b.Words)
	measured := words.at(0).isFigure() && isEffectUnit(words[sum(words, "-", "+"):])
	unarmed := b.Name != "" && !scan(b.Name).mentions("weapon", "weapons")
	return isEffect(words) || measured || unarmed && !words.has(token.isFigure)
}

// shareBonus gives the bonus of "sword or dagger +1 to damage" to each of the weapons, and that of "1d8/1d8 +2 each" to each blow.
func shareBonus(harms []harm) {
	for i := len(harms) - 1; i > 0; i-- {
		h, before := harms[i], &harms[i-1]
		if h.joint.is("or", "and") && h.kind == InWords && before.kind == InWords && before.damage.Bonus == 0 && h.tokens.mentions("damage", "strength") {
			before.damage.Bonus = h.damage.Bonus - h.magic
		}
		if last := harms[len(harms)-1]; last.each && last.isRolled() && h.damage == last.damage && before.damage == (notation.Damage{Dice: last.damage.Dice}) {
			before.damage = last.damage
		}
	}
}
