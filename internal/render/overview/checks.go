package overview

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tohit-sim/tohit/internal/analysis/inspect"
	"github.com/tohit-sim/tohit/internal/fight/tally"
	"github.com/tohit-sim/tohit/internal/lang/prose"
	"github.com/tohit-sim/tohit/internal/lang/source"
	"github.com/tohit-sim/tohit/internal/run/sweep"
)

// maxLabels is how many of an axis's values are spelled out.
const maxLabels = 12

// An Account says how a file that has no faults was understood.
type Account struct {
	Lines    []string
	Warnings source.Errors
}

func (a *Account) add(format string, args ...any) {
	a.Lines = append(a.Lines, prose.Line(fmt.Sprintf(format, args...)))
}

func (a *Account) addEach(indent string, lines []string) {
	for _, line := range lines {
		a.add("%s%s", indent, line)
	}
}

// Bestiary says how each monster of a bestiary was read.
func Bestiary(c *inspect.BestiaryCheck) *Account {
	a := &Account{Warnings: c.Warnings}
	if c.Unread > 0 {
		a.add("%s read under %s, and %s left out.", prose.Counted(len(c.Monsters), "monster"), c.Rules, prose.Count(c.Unread))
	} else {
		a.add("%s read under %s.", prose.Counted(len(c.Monsters), "monster"), c.Rules)
	}
	for _, m := range c.Monsters {
		a.add("")
		a.add("%s (line %d)", m.Name, m.At.Line)
		a.addEach("  ", m.Reading)
	}
	return a
}

// Rules says what some rule files are, and on which editions they work.
func Rules(c *inspect.RulesCheck) *Account {
	a := &Account{Warnings: c.Warnings}
	for _, f := range c.Files {
		a.add("%s: %s", f.Name, cmp.Or(f.About, "(it has no about line)"))
	}
	if c.AnyEdition {
		a.add("It names no edition, so it needs a scenario's baseline, or one put before it with +.")
	}
	for _, trial := range c.Trials {
		if trial.Err != nil {
			first, _, _ := strings.Cut(trial.Err.Error(), "\n")
			a.add("It does not work on %s: %s", trial.Edition, first)
		} else {
			a.add("It works on %s, where it was tried in %s: each class at its first level, against a monster.",
				trial.Edition, prose.Counted(trial.Matchups, "matchup"))
		}
	}
	return a
}

// Scenario says how much a scenario will run, and who fights in it.
func Scenario(c *inspect.ScenarioCheck) *Account {
	a, s := &Account{Warnings: c.Warnings}, c.Sweep
	jobs, unit := s.Len()*len(s.RuleSets), "duel"
	if s.Groups {
		unit = "fight"
	}
	a.add("%s under %s, at %s each: %s in all.", prose.Counted(s.Len(), "matchup"), prose.Counted(len(s.RuleSets), "rule set"),
		prose.Counted(s.Duels, unit), prose.Counted(int64(jobs)*s.Duels, unit))
	if c.Distinct < jobs {
		a.add("Those that come to the same %s are played once, which leaves %s.", unit, prose.Counted(int64(c.Distinct)*s.Duels, unit))
	}
	if c.Compiled < c.Distinct {
		a.add("Faults that depend on the dice were looked for in %d of the %s; --all looks in each.", c.Compiled, prose.Count(c.Distinct))
	}
	if s.Groups {
		a.add("In groups, faults that depend on the dice were looked for in a few fights, so a rare one may still show in a run.")
	}
	a.outline(s)
	for _, cast := range c.Casts {
		a.add("")
		if cast.Partial {
			a.add("Under %s, where that differs:", cast.RuleSet)
		} else {
			a.add("Under %s:", cast.RuleSet)
		}
		for _, side := range tally.Sides() {
			described := cast.Described[side]
			for i, combatant := range described {
				a.add("  %v: %s", side, combatant.Line)
				if i+1 == len(described) || !slices.Equal(combatant.Reading, described[i+1].Reading) { // A group's block is read once.
					a.addEach("       ", combatant.Reading)
				}
			}
			if left := cast.LeftOut[side]; left > 0 {
				a.add("  %v: and %s more, which --all shows", side, prose.Count(left))
			}
		}
	}
	return a
}

// outline lists the rule sets and the axes.
func (a *Account) outline(s *sweep.Sweep) {
	a.add("")
	a.add("Baseline: %s", s.RuleSets[0].Name)
	var names []string
	for _, set := range s.RuleSets[1:] {
		names = append(names, set.Name)
	}
	if len(names) > 0 {
		whom := ""
		if s.RulesFor == sweep.ForA || s.RulesFor == sweep.ForB {
			whom = fmt.Sprintf(" for side %s alone", s.RulesFor)
		}
		a.add("Rules%s: %s", whom, strings.Join(names, ", "))
	}
	for _, axis := range s.Axes {
		labels := axis.Labels
		if len(labels) > maxLabels {
			labels = append(slices.Clone(labels[:maxLabels-2]), "...", fmt.Sprintf("%s (%d in all)", labels[len(labels)-1], len(labels)))
		}
		a.add("Axis %s: %s", axis.Name, strings.Join(labels, ", "))
	}
	for _, fixed := range s.Fixed {
		if side, key, _ := strings.Cut(fixed.Key, "."); side != "set" && key == "front" {
			a.add("Front of side %s: %s", side, fixed.Value)
		}
	}
}
