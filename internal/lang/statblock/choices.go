package statblock

import "slices"

// A listed thing is an attack or a harm, as one item of its field.
type listed interface {
	asItem() item
	hasDice() bool
}

func (it item) asItem() item { return it }

func (h harm) hasDice() bool { return h.isRolled() }

// A choice is one way to take the "or"s of a list: the items that are used, and those that are not.
type choice[T listed] struct{ used, unused []T }

func (c choice[T]) hasDice() bool { return slices.ContainsFunc(c.used, T.hasDice) }

// choices returns the ways to take a list, the likeliest first. An "or" mostly parts whole routines, of which the first
// with dice counts. But it may offer another for one blow alone, as in "claw/claw/bite or breath/tail".
func choices[T listed](list []T) []choice[T] {
	var narrow choice[T]
	narrowFirst := false
	for i, it := range list {
		if !it.asItem().isAlternative() {
			narrow.used = append(narrow.used, it)
			continue
		}
		narrow.unused = append(narrow.unused, it)
		if i+1 < len(list) && standsForOne(it, list[i+1]) {
			narrowFirst = true
		}
	}
	wide := routines(list)
	first := wide[max(0, slices.IndexFunc(wide, choice[T].hasDice))]
	if narrowFirst {
		return []choice[T]{narrow, first}
	}
	return []choice[T]{first, narrow}
}

// standsForOne reports whether a choice with no dice is for one blow alone, since the routine goes on after it.
func standsForOne[T listed](offer, next T) bool {
	goesOn := next.hasDice() && !next.asItem().isAlternative()
	return !offer.hasDice() && goesOn && (next.asItem().joint.is("/") || isEffect(offer.asItem().tokens))
}

// routines returns a choice for each part of a list between its "or"s.
func routines[T listed](list []T) (all []choice[T]) {
	start := 0
	for i := range len(list) + 1 {
		if i == len(list) || list[i].asItem().isAlternative() {
			all, start = append(all, choice[T]{list[start:i], slices.Concat(list[:start], list[i:])}), i
		}
	}
	return all
}

// dropOtherKinds applies ofFirstKind to the attacks' own damage, and to the field of damage, which it returns.
func (r *reader) dropOtherKinds(attacks []attack, harms []harm) []harm {
	for i, a := range attacks {
		alone := i == 0 && (len(attacks) == 1 || attacks[1].isAlternative())
		if a.parts == nil && (alone || r.hdVaries && a.count == 1 || r.kinds > 1 && len(a.harms) == r.kinds) {
			attacks[i].harms = r.ofFirstKind(a, a.harms)
		}
	}
	switch {
	case len(attacks) == 1 && (attacks[0].parts == nil || len(attacks[0].parts) == 1 && attacks[0].isSingle()):
		return r.ofFirstKind(attacks[0], harms)
	case len(attacks) == 0:
		return r.ofFirstKind(attack{}, harms)
	}
	return harms
}

// ofFirstKind returns the damage of an attack that has a figure for each size of monster, or of its foe.
func (r *reader) ofFirstKind(a attack, harms []harm) []harm {
	used := choices(harms)[0].used
	last := len(harms) - 1
	series := last > 1 && len(used) == last && harms[last].isRolled() && harms[1].joint.is(",") // 2d6, 3d6, or 4d6
	if series && r.hdVaries {
		used = harms
	}
	if len(used) < 2 || !harms[0].isRolled() || !r.areKinds(a, used) && (!series || !a.isSingle()) {
		return harms
	}
	r.note("its damage varies, and the first, %v, is used", harms[0].damage)
	for _, h := range harms[1:] {
		r.leave("or", h.tokens)
	}
	return harms[:1]
}

// areKinds reports whether several figures of damage are choices for one attack, and no routine.
func (r *reader) areKinds(a attack, harms []harm) bool {
	pair := len(harms) == 2 && harms[1].joint.is("/")
	if len(harms) == 2 && a.rate != nil && a.isSingle() && harms[1].isRolled() { // The rate is that of one weapon.
		return true
	}
	for i, h := range harms {
		if !h.isRolled() || h.times > 0 || i > 0 && h.damage == harms[i-1].damage {
			return false
		}
	}
	switch unnamed := harms[0].name == nil && (harms[1].name == nil || harms[1].name.mentions("two-handed")); {
	case pair && r.kinds == 0 && harms[1].tokens.tight() == "2": // 1d4/2 is a fraction.
		return false
	case len(harms) == r.kinds && (len(harms) != a.blows() || a.name != nil):
		return true
	case pair && unnamed && mayBeWeapon(a.name) && !isPlural(a.name) && (a.count == 0 || a.count == 2 && !a.namesWeapon()): // sword (1d8/1d12)
		return true
	case pair && (r.mayBeCharacter() || r.attacks == nil) && harms[0].name == nil && harms[0].effects == nil && namesOneWeapon(harms[1].tokens): // 1d8/1d12 (sword)
		return true
	case a.count == 0 && len(harms) > 2 && harms[len(harms)-1].isAlternative(), harms[0].tokens.mentions("hd") && harms[1].tokens.mentions("hd"):
		return r.hdVaries
	case a.count == 0, len(harms) == a.blows():
		return false
	case pair: // Against foes of two sizes, or in one hand and two. For more blows, it may be claws and a bite.
		return a.count == 1 && (r.hdVaries || unnamed)
	}
	return r.hdVaries || r.kinds > 0
}

// namesOneWeapon reports whether dice are followed by brackets with one weapon, and perhaps why it has a bonus.
func namesOneWeapon(p phrase) bool {
	clauses := p.at(len(p)-1).inner.cut(",", "/", "and", "&")
	isOther := func(clause phrase) bool {
		return !clause.mentions("str", "strength", "specialized", "specialization", "specialist")
	}
	name := clauses[0][:clauses[0].words()]
	return len(name) > 0 && mayBeWeapon(name) && !isPlural(name) && isOther(name) && !slices.ContainsFunc(clauses[1:], isOther)
}
