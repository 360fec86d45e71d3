package rulebook

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/tohit-sim/tohit/internal/lang/formula"
	"github.com/tohit-sim/tohit/internal/lang/source"
)

// This file warns of formulas, counters and aliases that no result can depend on, whoever fights.

// findRead notes the names and tables that any formula has in it.
func (v *review) findRead() {
	v.read, v.readTables = map[string]bool{}, map[string]bool{}
	v.sites(func(_ *File, at site) {
		switch {
		case at.Form == formula.NameForm:
			v.read[at.Text] = true
		case at.Form == formula.IndexForm:
			v.readTables[at.Text] = true
		case at.Form == formula.CallForm && at.Text == formula.Saves:
			v.read[Saved], v.read[SaveNeeds], v.read[saveRoll] = true, true, true
		}
	})
}

// findReach finds what fights read, and then what only replays, attack tables and the scenario's settings do.
func (v *review) findReach() {
	r := v.reachOfFights()
	if needs := v.names[Needs].written(); needs != nil && needs.custom && !r.seen[needs] && !v.names[Hit].written().custom {
		v.warn(needs.at, "hit does not read needs here, so this changes only the roll that attack tables show as needed; replace hit too")
	}
	r.followNames(Needs, OrderReason, Saved, SaveNeeds)
	for _, f := range v.files {
		r.followEach(f.narrate...)
	}
	for name := range v.settings {
		r.follow(v.settingsOf(name)...)
	}
	v.reach = r.followTriggers()
}

// warnOfUnreadBuiltins warns of a built-in rule that replaces a name which this edition does not have.
func (v *review) warnOfUnreadBuiltins() {
	for _, f := range v.files[v.edition+1:] {
		for _, d := range f.defs {
			if f.builtin && v.bottom(d.name).at == d.at && !v.read[d.name] && d.name != Needs && d.name != OrderReason {
				v.warn(d.at, "nothing in %s or the rules stacked on it reads %s", v.Edition().Name, d.name)
			}
		}
	}
}

func (v *review) noteFormulas() {
	for _, name := range slices.Sorted(maps.Keys(v.names)) {
		for l := v.names[name]; l != nil; l = l.beneath {
			if l.custom && l.supply == nil {
				v.note(written{l.at, name}, v.reach.seen[l] || v.isForOtherRules(l), func() string { return v.whyUnread(l) })
			}
		}
	}
}

// isForOtherRules reports whether a formula does all that its writer can have meant, though nothing here reads it: an
// edition offers a name that built-in rules know, or a rule switches one off, as critical: false does.
func (v *review) isForOtherRules(l *layer) bool {
	if l.file <= v.edition {
		return l.name != AttackBonus && l.name != AscendingAC && l.name != armorAscendingAC && isBuiltinWord(l.name)
	}
	return l.beneath != nil && l == v.names[l.name] && l.expr != nil && l.expr.Form == formula.TruthForm && l.expr.Number == 0
}

func (v *review) whyUnread(l *layer) string {
	edition, top, r := v.Edition().Name, v.names[l.name], v.reach
	switch {
	case r.seen[top] && top != l:
		over := top
		for between := top; between != l; between = between.beneath {
			if r.seen[between] && between.supply == nil {
				over = between
			}
		}
		return fmt.Sprintf("this has no effect, since %s replaces %s without reading previous; stack that first", v.files[over.file].title(), l.name)
	case l.name == AttackBonus && !v.names[Hit].written().custom:
		return fmt.Sprintf("the attack roll of %s reads thac0, not attack_bonus, so this has no effect; put uses: [ascending] in this file, "+
			"or write thac0: ascending_base - (the bonus)", edition)
	case l.name == AscendingAC && !v.names[Hit].written().custom:
		return fmt.Sprintf("the attack roll of %s reads ac, not ascending_ac, so this has no effect; put uses: [ascending] in this file, "+
			"or change ac, in which lower is better", edition)
	case l.name == armorAscendingAC:
		return "the attack roll reads ascending_ac, not armor_ascending_ac, so this has no effect; change that"
	case l.trait && v.ownName(l.name) != nil && l.beneath == nil:
		return fmt.Sprintf("as a trait, %s is a name of your own, apart from the built-in one, and nothing reads it; "+
			"to change the built-in one, put it under formulas", l.name)
	case l.counter != nil && v.read[l.name] && l.beneath == nil:
		return fmt.Sprintf("the counter %s has no effect, since no result depends on it; read it in a formula such as bonus", l.name)
	case v.read[l.name] && l.beneath == nil:
		return fmt.Sprintf("%s has no effect, since only formulas that have none read it", l.name)
	case l.beneath != nil:
		return fmt.Sprintf("no result of %s or the rules stacked on it depends on %s, so this has no effect without a rule that reads it", edition, l.name)
	}
	return fmt.Sprintf("nothing in %s or the rules stacked on it reads %s%s", edition, l.name, v.nearestOther(l.name))
}

func (f *File) title() string { return cmp.Or(f.Name, "a later rule") }

// noteCounter notes whether anything changes a counter.
func (v *review) noteCounter(d definition) {
	if d.counter == nil || !v.read[d.name] || d.counter.start != nil && d.counter.start.Form != formula.NumberForm {
		return // One that nothing reads has a warning already, and a start may be a roll worth keeping.
	}
	sets := func(t *trigger) bool {
		return slices.ContainsFunc(t.sets, func(a assignment) bool { return a.name == d.name })
	}
	isSet := slices.ContainsFunc(v.files, func(f *File) bool { return slices.ContainsFunc(f.triggers, sets) })
	v.note(written{at: d.at}, isSet, func() string {
		return fmt.Sprintf("no trigger sets %s, so it never changes; add one, with set: {%[1]s: %[1]s + 1}", d.name)
	})
}

// noteAliases notes whether there is a row for each group of other names.
func (v *review) noteAliases(f *File) {
	for _, g := range f.synonyms {
		d := &v.directories[g.catalog]
		known := slices.ContainsFunc(g.names, func(name string) bool { _, ok := d.find(name); return ok })
		v.note(written{at: g.at}, known, func() string {
			return fmt.Sprintf("%s has no %v by any of these names%s", v.Edition().Name, g.catalog, source.Suggest(g.names[0], d.rows))
		})
	}
}
