package main

import (
	"context"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tohit-sim/tohit/internal/analysis/inspect"
	"github.com/tohit-sim/tohit/internal/lang/prose"
	"github.com/tohit-sim/tohit/internal/lang/source"
	"github.com/tohit-sim/tohit/internal/render/overview"
	"github.com/tohit-sim/tohit/internal/sealed"
	"github.com/tohit-sim/tohit/rules"
	"github.com/tohit-sim/tohit/scenarios"
)

func (c *cli) checkCommand() *cobra.Command {
	var all bool
	var baseline string
	cmd := &cobra.Command{
		Use:   "check FILE...",
		Short: "Find a file's mistakes, or say how it was understood",
		Long: `Find all the mistakes in scenarios, rule files and bestiaries, without playing any duels.

For a good scenario, it says how each combatant was understood under each rule set, and how
many matchups and duels will run. A rule file is tried with each class against a monster. For
a bestiary, it lists how each monster was read and what was left out.`,
		Example: `  tohit check my-duel.yaml
  tohit check my-rule.yaml
  tohit check adnd1e+my-rule.yaml
  tohit check monsters.csv --baseline adnd1e`,
		Args:              takes(1, math.MaxInt, "a scenario, a rule file or a bestiary"),
		ValidArgsFunction: completeScenarios,
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("baseline") {
				if i := slices.IndexFunc(args, isNoBestiary); i >= 0 {
					return usagef("--baseline is for bestiaries, and %s is none; a scenario has a line baseline, and rules stack as in adnd1e+my-rule.yaml", args[i])
				}
			}
			return c.check(cmd.Context(), args, baseline, all)
		},
	}
	cmd.Flags().BoolVar(&all, "all", false, "leave out no matchup and no combatant, however long it takes")
	cmd.Flags().StringVar(&baseline, "baseline", inspect.UsualRules(), "the `RULES` under which a bestiary is read")
	return cmd
}

// isNoBestiary reports whether an argument is known to be something else. A file that cannot be read has its own error.
func isNoBestiary(arg string) bool {
	kind := kindOf(arg)
	return kind != inspect.BestiaryFile && (kind != inspect.Unknown || !isPath(arg))
}

func (c *cli) check(ctx context.Context, args []string, baseline string, all bool) error {
	var faults source.Errors
	separator := ""
	for _, arg := range args {
		account, err := c.account(ctx, arg, baseline, all)
		if err != nil {
			faults.Add(err)
			continue
		}
		c.printWarnings(account.Warnings)
		verdict := "no mistakes"
		if n := len(account.Warnings); n > 0 {
			verdict += ", and " + prose.Counted(n, "warning")
		}
		_, err = fmt.Fprintf(c.stdout, "%s%s: %s.\n%s\n", separator, prose.Line(arg), verdict, strings.Join(account.Lines, "\n"))
		faults.Add(err)
		separator = "\n"
	}
	return faults.Err()
}

func (c *cli) account(ctx context.Context, arg, baseline string, all bool) (*overview.Account, error) {
	if kindOf(arg) == inspect.BestiaryFile {
		check, err := inspect.Bestiary(ctx, disk{}, filepath.ToSlash(arg), baseline)
		if err != nil {
			return nil, err
		}
		return overview.Bestiary(check), nil
	}
	if namesRules(arg) {
		check, err := inspect.Rules(ctx, disk{}, arg)
		if err != nil {
			return nil, err
		}
		return overview.Rules(check), nil
	}
	scenario, err := c.loadScenario(arg)
	if err != nil {
		return nil, err
	}
	check, err := inspect.Scenario(ctx, sealed.Open(scenario), all)
	if err != nil {
		return nil, err
	}
	return overview.Scenario(check), nil
}

// namesRules tells rules from a scenario. A name that both a shipped scenario and a rule have is the scenario's.
func namesRules(arg string) bool {
	if isPath(arg) && exists(arg) {
		return kindOf(arg) == inspect.RuleFile
	}
	_, builtin := rules.Lookup(arg)
	return strings.Contains(arg, "+") || builtin && !slices.Contains(scenarios.Shipped(), arg)
}
