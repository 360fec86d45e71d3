package statblock

import (
	"slices"
	"strconv"
)

// A comma or a slash between two attacks mostly means "and". These are the lists in which it means "or".

// settleJoint returns what parts an attack from the earlier ones of a list, where a slash or a comma may stand for "or".
func (r *reader) settleJoint(earlier []attack, a attack, list phrase) token {
	if len(earlier) == 0 {
		return a.joint
	}
	before, loneComma := earlier[len(earlier)-1], a.joint.is(",") && r.damage == nil
	switch form, formBefore := formOf(a.tokens), formOf(before.tokens); {
	case form != "" && formBefore != "" && form != formBefore && a.joint.is(",", ";", "/"), a.name.String() == "ranged" && a.joint.isSeparator():
		return orJoint
	case a.joint.is("/") && a.replaces(before), a.joint.is(",", ";") && a.rate != nil && before.rate != nil:
		return orJoint
	case loneComma && mayBeChoices(before, a):
		r.note(`%q is taken as a choice; part them with "and" for two blows`, shorten(list.String()))
		return orJoint
	}
	return a.joint
}

// formOf returns the "wolf" of an attack that is made in "wolf form", or "".
func formOf(p phrase) string {
	words := wordsOf(p.String())
	if at := slices.Index(words, "form"); at > 0 {
		return words[at-1]
	}
	return ""
}

// mayBeChoices reports whether two attacks are such as "by weapon, claw (1d4)", which writers mean either way.
func mayBeChoices(a, b attack) bool {
	byWeapon := func(a attack) bool { return a.tokens.tight() == "byweapon" }
	natural := func(a attack) bool { return a.count == 0 && isNatural(a.name) && a.hasDice() }
	return byWeapon(a) && natural(b) || natural(a) && byWeapon(b)
}

// isLoneWeapon reports whether an attack is such as "sword (1d8)", with no count to show that it is part of a routine.
func (a attack) isLoneWeapon() bool {
	return a.count == 0 && a.name != nil && a.hasDice() && !isNatural(a.name) && !isEffect(a.name) && !a.isOccasional()
}

// replaces reports whether an attack after a slash is another choice, and no further blow: it follows a whole routine in
// brackets, or is one that takes all of a round.
func (a attack) replaces(before attack) bool {
	return a.hasDice() && (len(before.parts) > 1 && before.count == 0 || a.count == 0 && a.name.mentions(wholeRoundNames...))
}

// offerEach makes a choice of every attack in "1 (butt, kick, or stamp)" or "1 (club, sling)".
func offerEach(parts []attack) {
	last := len(parts) - 1
	weapons := !slices.ContainsFunc(parts, func(a attack) bool { return !mayBeWeapon(a.name) || a.joint.is("and", "&", "+") })
	if last < 1 || countBlows(parts) > len(parts) || !parts[last].isAlternative() && !weapons {
		return
	}
	offerFrom(parts, 1)
}

// offerFrom makes a choice of each attack after the first few.
func offerFrom(attacks []attack, first int) {
	for i := first; i < len(attacks); i++ {
		attacks[i].joint = orJoint
	}
}

// offerSeries makes a choice of each in "sword, spear, or bow" and "bite, sting, or tail". In "claw, bite, or spear" the
// first two go together.
func (r *reader) offerSeries(attacks []attack) {
	last := len(attacks) - 1
	if last < 2 || !attacks[last].isAlternative() || r.damage != nil && len(r.damage.value.upTo("or").cut("/")) == last {
		return
	}
	natural := isNatural(attacks[0].name)
	for i, a := range attacks {
		alike := natural && isNatural(a.name) && a.count == 0 || !natural && mayBeWeapon(a.name) && !a.namesWeapon() && a.count <= 1 && a.count == attacks[0].count
		if !alike || isPlural(a.name) || i > 0 && (i < last && !a.joint.is(",") || a.name.String() == attacks[i-1].name.String()) {
			return
		}
	}
	offerFrom(attacks, 1)
	r.note(`%v and %v are taken as a choice; part them with "and" for two blows`, attacks[0].name, attacks[1].name)
}

// someOf returns the number and the list of "any two of: bite, claw, tail", or 0 and the phrase as it is.
func someOf(p phrase) (int, phrase) {
	rest := p
	if rest.at(0).is("any") {
		rest = rest[1:]
	}
	n, counted := rest.at(0).count()
	if !counted || n == 0 || !rest.at(1).is("of") {
		return 0, p
	}
	for rest = rest[2:]; rest.at(0).is("the", "these", "following", ":"); {
		rest = rest[1:]
	}
	if _, counted := rest.at(0).count(); counted && len(items(rest)) == 1 { // 2 of 6 tentacles
		return 0, slices.Concat(scan(strconv.Itoa(n)), rest[1:])
	}
	return n, rest
}

// noteChoices warns of "sword (1d8), spear (1d6)" and "club/rock", which writers mean either way.
func (r *reader) noteChoices(strikes []strike) {
	for i := 1; i < len(strikes); i++ {
		a, b := strikes[i-1].attack, strikes[i].attack
		weapons := i == 1 && b.joint.is(",") && a.isLoneWeapon() && b.isLoneWeapon()
		if weapons || b.name.mentions(thrownNames...) && !b.joint.is("and") && a.name != nil && !a.name.mentions(thrownNames...) {
			r.note(`%v and %v are taken as two blows; part them with "or" if they are a choice`, a.name, b.name)
		}
	}
}
