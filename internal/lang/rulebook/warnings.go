package rulebook

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/tohit-sim/tohit/internal/lang/formula"
	"github.com/tohit-sim/tohit/internal/lang/prose"
	"github.com/tohit-sim/tohit/internal/lang/source"
	"github.com/tohit-sim/tohit/internal/lists"
)

// Warnings are found at three stages, each in its own files:
//
//   - From a stack alone, by a review: warnunread, warntables, warnwords, warnconditions, warnformulas, warntriggers.
//   - From one matchup, by a Binding: warnmatchup, warnbonuses, warndeclared.
//   - From all the matchups of a scenario, by a Trace: warnscenario.

// Warnings returns what looks like a mistake in the files, whoever fights.
func (s *Stack) Warnings() source.Errors { return WarningsOf(nil, s) }

// WarningsOf returns the warnings of stacks that are run side by side, with the values that a scenario may give their
// names. What has an effect under one of the stacks gets no warning that it has none.
func WarningsOf(settings []Setting, stacks ...*Stack) source.Errors {
	var warnings source.Errors
	all := usage{live: map[written]bool{}}
	for _, s := range stacks {
		v := &review{Stack: s, usage: &all, found: &warnings}
		warnings.Add(s.warnings.Err())
		if !s.isBookAlone() || s.bestiary != nil {
			v.run(settings)
		}
	}
	warnings.Add(all.warnings().Err())
	return warnings
}

// A review looks through a stack that has no errors for what its writers probably do not mean.
type review struct {
	*Stack
	*usage
	found *source.Errors

	settings         map[string][]*formula.Expr // by name
	reach            *reach                     // all that a result can depend on
	read, readTables map[string]bool            // what any formula has in it, whether or not that one is in reach
}

func (v *review) warn(at source.Pos, format string, args ...any) {
	v.found.Add(source.Errorf(at, format, args...))
}

func (v *review) run(settings []Setting) {
	v.findRead()
	v.warnOfUnreadBuiltins()
	if v.bestiary == nil && !v.hasUsersFile() {
		return
	}
	v.parseSettings(settings)
	v.findReach()
	v.sites(func(f *File, at site) {
		if !f.builtin {
			v.noteWords(f, at)
			v.warnOfConditions(at.Expr)
			v.warnOfFormula(f, at.Expr)
		}
	})
	v.noteFormulas()
	for i, f := range v.files {
		if f.builtin {
			continue
		}
		for _, d := range f.defs {
			v.warnOfDefinition(f, d)
			v.noteCounter(d)
		}
		for _, t := range f.triggers {
			v.warnOfTrigger(t)
		}
		for _, part := range f.tables {
			v.noteTable(part, i)
			v.warnOfSignedCells(part)
		}
		v.noteAliases(f)
	}
	v.noteBestiary()
}

// parseSettings keeps each value as a word, and as a formula if it can be one. Its faults are reported where it is bound.
func (v *review) parseSettings(settings []Setting) {
	v.settings = map[string][]*formula.Expr{}
	for _, s := range settings {
		e, err := parseValue(s.Value, s.At)
		if err != nil || e == nil || e.Form == formula.NumberForm {
			continue
		}
		v.settings[s.Name] = append(v.settings[s.Name], e)
		if e.Form != formula.WordForm {
			continue
		}
		if other, err := settingFormula(e, v.Stack); err == nil && other != e {
			v.settings[s.Name] = append(v.settings[s.Name], other)
		}
	}
}

// settingsOf returns the values that the scenario lays on top of a name.
func (v *review) settingsOf(name string) []site {
	over := &layer{beneath: v.names[name], file: firstPlace}
	return lists.Map(v.settings[name], func(e *formula.Expr) site { return site{e, over} })
}

func (s *Stack) hasUsersFile() bool {
	return slices.ContainsFunc(s.files, func(f *File) bool { return !f.builtin })
}

// A written is something in a user's file: a formula, a word, a table, a column, a row or a cell.
type written struct {
	at   source.Pos
	name string
}

// usage gathers, over several stacks, which of the things that users wrote some result can depend on.
type usage struct {
	live   map[written]bool
	unused []unused
}

// An unused is something that no result of one stack depends on.
type unused struct {
	written
	warning string
	// isColumn says that it shares a warning with others of its line, whose names replace the warning's %s.
	isColumn bool
}

// note records whether something has an effect under one stack, and what to say if it has none under any.
func (u *usage) note(w written, live bool, warning func() string) {
	if live {
		u.live[w] = true
	} else {
		u.unused = append(u.unused, unused{written: w, warning: warning()})
	}
}

func (u *usage) warnings() source.Errors {
	var warnings source.Errors
	done := maps.Clone(u.live)
	for i, first := range u.unused {
		if done[first.written] {
			continue
		}
		if done[first.written] = true; first.isColumn {
			names := []string{strconv.Quote(first.name)}
			for _, other := range u.unused[i:] {
				if !done[other.written] && other.at.File == first.at.File && other.at.Line == first.at.Line && other.warning == first.warning {
					names, done[other.written] = append(names, strconv.Quote(other.name)), true
				}
			}
			first.warning = strings.Replace(first.warning, "%s", prose.Either(names), 1)
		}
		warnings.Add(source.Errorf(first.at, "%s", first.warning))
	}
	return warnings
}
