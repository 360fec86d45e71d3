package sweep

import (
	"fmt"
	"strings"
	"testing"
)

// withRule returns a scenario whose rule is on line 1, and whose side a is on line 2.
func withRule(rule, a string) string {
	return "rules: [" + rule + "]\na: " + a + "\nb: {monster: orc}\nbaseline: bx\n"
}

const swordsman = "{class: fighter, weapon: sword}"

// placeOf returns where some text first stands in a scenario.
func placeOf(t *testing.T, scenario, text string) string {
	t.Helper()
	before, _, found := strings.Cut(scenario, text)
	if !found {
		t.Fatalf("%q is not in %s", text, scenario)
	}
	lines := strings.Split(before, "\n")
	return fmt.Sprintf("s.yaml:%d:%d: ", len(lines), len(lines[len(lines)-1])+1)
}

func TestWhatHasNoEffectGetsAWarning(t *testing.T) {
	for _, c := range []struct{ rule, a, at, want string }{
		{"{formulas: {attack_bonus: level}}", swordsman, "attack_bonus", "the attack roll of bx reads thac0"},
		{"{formulas: {morale: 9}}", swordsman, "morale", "no result of bx"},
		{"{formulas: {edge: 1, spare: edge}}", swordsman, "edge", "edge has no effect, since only formulas that have none read it"},
		{"{uses: [ascending], formulas: {needs: 5}}", swordsman, "needs", "hit does not read needs"},
		{"{tables: {armors: {harness: {ac: 16}}}}", swordsman, "16", "AC 16 is taken as descending"},
		{"{tables: {spells: {zap: {damage: 2d6, save: true}}}}", swordsman, "save", `nothing in bx or the rules stacked on it reads the column "save" of spells`},
		{"{tables: {monsters: {ogre: {move: 12}}}}", swordsman, "move", `nothing in bx or the rules stacked on it reads the column "move" of monsters`},
		{"{tables: {t: {figther: 1, else: 0}}, formulas: {bonus: 't[class]'}}", swordsman, "figther", `the table t is never asked for the row "figther"`},
		{"{tables: {weapons: {mace: {damage: '#DIV/0!'}}}}", swordsman, "#DIV", "#DIV/0! is no figure"},
		{"{formulas: {thac0: 21 - 2/3 * level}}", swordsman, "2/3", "division rounds down, so 2/3 is 0"},
		{"{triggers: {event: damaged, when: damage >= 6, hurt: 1}}", swordsman, "damage >=", "damaged fires on the one who is struck"},
		{"{triggers: {event: defended, when: hit, hurt: 1}}", swordsman, "hit", "defended fires on the one who is struck, so this is a new roll of its own; the blow's is foe.hit"},
		{"{triggers: {event: damaged, when: solid, hurt: 1}, formulas: {solid: margin > 4}}", swordsman, "solid", "damaged fires on the one"},
		{"{triggers: {event: dropped, when: foe.critical, out: x}}", swordsman, "foe.critical", "dropped belongs to no blow"},
		{"{triggers: {event: dropped, when: incoming >= 6, out: x}}", swordsman, "incoming", "dropped belongs to no blow that is struck"},
		{`{formulas: {fate: 'if(d2 == 1, "dead", "lame")'}, triggers: {event: dropped, out: fate}}`, swordsman, "{event", `this way of being out is named "fate"`},
		{`{formulas: {bonus: 'if(has(weapon.kind) and weapon.kind == "swords", 1, 0)'}}`, swordsman, `"swords"`, "this never matches"},
		{`{formulas: {bonus: 'if(foe.size == "large", 1, 0)'}}`, swordsman, `"large"`, `this never matches, since size is never "large"; write "L", "M" or "S"`},
		{`{traits: {stance: plain}, formulas: {bonus: 'if(stance == "fierce", 1, 0)'}}`, "{class: F, traits: {stance: feirce}}", "feirce", `no rule knows "feirce"`},

		// What nobody in this scenario comes to use.
		{`{formulas: {bonus: 'previous + if(class == "thief", 4, 0)'}}`, swordsman, "bonus", "this leaves bonus as it was for everyone"},
		{`{formulas: {damage: 'previous * if(class == "thief", 2, 1)', bonus: previous + 1}}`, swordsman, "damage", "this leaves damage as it was"},
		{"{formulas: {class_thac0: 20 - level}}", "{class: fighter, thac0: 15}", "class_thac0", "no fight of the scenario reads this class_thac0"},
		{"{formulas: {priority: hp_now}}", swordsman, "priority", "no fight of the scenario reads this priority"},
		{`{triggers: {event: damaged, when: 'class == "thief"', heal: 1}}`, swordsman, "{event", "this trigger never fires in the scenario, since its when"},
		{"{triggers: {event: cast, heal: 1}}", swordsman, "{event", "this trigger never fires in the scenario; cast comes only"},
		{"{triggers: {event: round_end, heal: -1}}", swordsman, "{event", "this trigger does nothing"},
		{"{triggers: {event: damaged, when: hp <= 0, heal: 3}}", swordsman, "<=", "this never holds in the scenario, however the dice fall; hp is the starting figure"},
		{"{formulas: {critical: roll > 20}}", swordsman, ">", "this never holds"},
		{"{tables: {weapons: {mace: {damage: 1d10}}}}", swordsman, "weapons", "no fight of the scenario reads what this changes in weapons"},
		{"{tables: {weapons: {longsword: {damage: 1d10}}}}", swordsman, "longsword", `this adds a row that nobody in the scenario has, and leaves "sword" as it was`},
		{"{tables: {classes: {figther: {hit_die: 10}}}}", swordsman, "figther", `this adds a row that nobody in the scenario has, and leaves "fighter"`},
		{"{tables: {weapons: {katana: {damage: 1d10}}}}", swordsman, "{tables", "this rule changes nothing"},
		{"{tables: {monsters: {orc: {morale: 11}}}}", swordsman, "monsters", "no fight of the scenario reads what this changes in monsters"},
		{"{uses: [powers], formulas: {save_bonus: previous + 2}}", swordsman, "save_bonus", "no fight of the scenario reads this save_bonus"},
		{"{uses: [powers], traits: {save_plus: 2}}", swordsman, "save_plus", "as a trait, save_plus is a name of your own"},
		{"{counters: {n: {max: 3}}, triggers: {event: damaged, set: {n: n + 1}}}", swordsman, "n: {max", "the counter n has no effect"},
		{"{triggers: {event: damaged, when: hp_now <= 0 and foe.critical, out: beheaded}}", swordsman, "{event", "this trigger does nothing, since it is only for one with no hit"},
		{"{triggers: {event: attacked, when: foe.hp_now < 1, to: foe, out: slain}}", swordsman, "{event", "this trigger does nothing, since it is only for one with no hit"},
		{"{triggers: {event: round_end, when: hp_now <= 0, heal: 3}}", swordsman, "{event", "this trigger does nothing, since it is only for one with no hit"},
		{"{tables: {t: {paladin: 1, else: 0}}, formulas: {bonus: 't[class]'}}", swordsman, "paladin", "the table t is never asked for the row"},
		{"{tables: {t: {fighter: 1, monster: 2, else: 0}}, formulas: {bonus: 't[class]'}}", swordsman, "monster", "the table t is never asked for the row"},
		{"cleave", swordsman, "cleave", "cleave changes nothing for anyone"},
		{"{formulas: {morale: 9}}, cleave", swordsman, "cleave", "cleave changes nothing for anyone"},
		{"advantage+3d6", swordsman, "advantage", "advantage changes nothing for anyone"},
		{"no-weapon-armor", swordsman, "no-weapon", "in no-weapon-armor, nothing in bx"},

		// What means something else than it seems to.
		{"{formulas: {bonus: 'previous + if(level > 1, 1, level > 4, 2, 3)'}}", swordsman, "> 4", "this is never chosen"},
		{"{formulas: {bonus: 'previous + if(level >= 1, 1, if(level == 4 and shield, 2, 3))'}}", swordsman, "and", "this is never chosen"},
		{`{formulas: {loses_blow: class == "elf" and class == "dwarf"}}`, swordsman, "and", "this never holds, since its two sides"},
		{`{formulas: {loses_blow: class != "elf" or class != "dwarf"}}`, swordsman, "or class", "this always holds"},
		{"{formulas: {bonus: 'previous + if(d6 == 1, 1, d6 == 2, 2, 0)'}}", swordsman, "d6 == 2", "these dice are rolled apart"},
		{"{formulas: {loses_blow: level == 1-3}}", swordsman, "1-3", "this is a subtraction, which comes to -2"},
		{"{formulas: {loses_blow: hp < hp / 2}}", swordsman, "hp <", "this compares hp with itself"},
		{"{formulas: {roll: 'max(previous, previous)'}}", swordsman, "previous)", "a name is rolled once"},
		{"{formulas: {critical: d20 >= 19}}", swordsman, "d20", "dice that are written out are a new roll"},
		{"{formulas: {damage: 'if(hit, previous, 1)'}}", swordsman, "hit", "damage counts only on a hit"},
		{"{formulas: {thac0: -1}}", swordsman, "thac0", "this replaces thac0 altogether"},
		{"{formulas: {damage_bonus: level}}", "{class: fighter, str: 18}", "damage_bonus", "this replaces damage_bonus altogether, and so drops"},
		{"max-crits", "{class: fighter, weapon: sword +1, traits: {bonus: +2}}", "+2", "this replaces bonus altogether, and so drops"},
		{"max-crits", "{monster: troll, attacks: 3}", "3", "a.attacks counts whole routines, and each has 3 blows here, which makes 9"},
		{"{counters: {rage: {max: 1}}, formulas: {bonus: previous + rage}}", swordsman, "rage", "no trigger sets rage"},
		{"{triggers: {event: damaged, set: {rage: -1}}, counters: {rage: {max: 2}}, formulas: {bonus: previous + rage}}", swordsman, "rage", "this sets rage to 0"},
		{"{tables: {t: {1-6: 1, 7-8: 2}}, formulas: {bonus: 'previous + t[d6]'}}", swordsman, "7-8", "the table t is never asked for the row 7-8"},
		{"{tables: {t: {'>2': 1, else: 2}}, formulas: {bonus: 'previous + t[level + 1]'}}", swordsman, ">2", `the table t is never asked for the row ">2"; a key for numbers`},
		{"{tables: {t: {fighter: 1, else: 2}}, formulas: {bonus: 'previous + t[level]'}}", swordsman, "fighter", "the table t is never asked for the row"},
		{"{tables: {t: {1-3: 1, else: 2}}, formulas: {bonus: 'previous + t[class]'}}", swordsman, "1-3", "the table t is never asked for the row 1-3"},
		{"{tables: {weapons: {sword: {damage: 1d12}}}}", "{class: fighter, weapon: sword, damage: 1d8}", "weapons", "no fight of the scenario reads"},
		{"{tables: {weapons: {sword: {damage: +1}}}}", swordsman, "+1", "this is the whole damage"},
		{"max-crits", "{class: fighter, ac: +2}", "+2", "this is the whole AC"},
		{"max-crits", "{class: fighter, str: 18/76}", "18/76", "the percentile of a.str is never read"},
		{"{formulas: {needs: thac0 - ac}}", swordsman, "ac}", "this is the attacker's own armor"},
		{"{formulas: {hit: roll + bonus >= foe.ac}}", swordsman, "foe.ac", "a low ac is a good one"},
		{"{formulas: {needs: thac0 - foe.ascending_ac}}", swordsman, "foe.asc", "a high ascending_ac is a good one"},
		{"{triggers: {event: attacked, when: foe.critical, hurt: 1}}", swordsman, "foe.critical", "attacked fires on the one who strikes"},
		{"{triggers: {event: round_end, out: none}}", swordsman, "{event", "this puts it out"},
		{"{uses: [cleave]}", swordsman, "{uses", "this rule changes nothing"},
		{"{formulas: {hit: roll + attack_bonus >= foe.ascending_ac}}", "{class: fighter, str: 18}", "hit", "this reads neither modifiers nor needs"},
		{"{formulas: {hit: roll + bonus >= foe.ascending_ac}}", swordsman, "hit", "this reads neither attack_bonus nor needs"},
		{"{formulas: {hit: roll + attack_bonus >= needs}}", swordsman, "attack_bonus", "needs has attack_bonus in it already"},
		{"{formulas: {monster_thac0: 20 - level}}", swordsman, "level", "a monster's level is 0"},
		{"{tables: {armors: {chain and shield: {ac: 3}}}}", swordsman, "chain", "a shield is no row of armors"},
		{"{tables: {weapons: {sword: 1d10}}}", swordsman, "sword", "this value is in no column"},
		{"{aliases: {weapons: {swrod: [zweihander of doom]}}}", swordsman, "swrod", "bx has no weapon by any of these names"},
	} {
		scenario := withRule(c.rule, c.a)
		if got, want := mustCheck(t, scenario).Warnings.Error(), placeOf(t, scenario, c.at)+c.want; !strings.Contains(got, want) {
			t.Errorf("%s\n got %s\nwant %s", c.rule, got, want)
		}
	}
	got := mustCheck(t, withRule("mine.yaml+flat.yaml", swordsman)).Warnings.Error()
	if want := "mine.yaml:4:3: this has no effect, since flat replaces bonus"; !strings.Contains(got, want) {
		t.Errorf("got %s\nwant %s", got, want)
	}
	got = mustCheck(t, withRule("{uses: maul.yaml, tables: {weapons: {bonker: {damage: 1}}}}", swordsman)).Warnings.Error()
	if want := "maul.yaml:4:22: this cell has no effect, since a later rule replaces it"; !strings.Contains(got, want) {
		t.Errorf("got %s\nwant %s", got, want)
	}
	got = mustCheck(t, "rules_for: a\n"+withRule("", swordsman)).Warnings.Error()
	if want := "s.yaml:1:12: rules_for has no effect"; !strings.HasPrefix(got, want) {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestAChangedArmorCounts(t *testing.T) {
	for _, ac := range []string{"4", "AAC 15", "'4 [15]'"} {
		same(t, ac, mustCheck(t, withRule("{tables: {armors: {chain: {ac: "+ac+"}}}}", "{class: fighter, armor: chain}")).Warnings.Error(), "")
	}
}

func TestOneMatchupIsEnoughForARuleToHaveAnEffect(t *testing.T) {
	const rule = `{formulas: {bonus: 'previous + if(class == "thief" and level > 2, 4, 0)'}}`
	same(t, "warnings", mustCheck(t, withRule(rule, "{class: [fighter, thief], level: 1..3}")).Warnings.Error(), "")
}

func TestWhatHasAnEffectGetsNoWarning(t *testing.T) {
	for _, rule := range []string{
		"{uses: [ascending], formulas: {attack_bonus: level}}",
		"{uses: [morale], formulas: {morale: 9}}",
		"{formulas: {thac0: 21 - level * 2/3}}",
		"{tables: {armors: {harness: {ac: AAC 16}}}, formulas: {bonus: previous + 1}}",
		"{tables: {monsters: {orc: {hd: 2}, ogre: {hd: 5}}}}",
		"{tables: {weapons: {sword: {damage: 1d10}, long sword: {damage: 1d12}, mace: {damage: 1}}}}",
		`{formulas: {bonus: 'previous + if(class == "thief", 4, level > 8, 3, level > 4, 2, 1)'}}`,
		`{formulas: {bonus: 'previous + if(level > 4 and shield, 4, level > 4, 3, d2 == 1, 2, d2 == 1, 1, 0)'}}`,
		`{formulas: {loses_blow: 'class != "elf" and class != "dwarf" and (d6 == 1 or d8 == 2)'}}`,
		"{formulas: {damage: 'if(hit, previous, 1)', miss_damage: damage}}",
		"{formulas: {damage: 'if(d20 <= 10, previous, 1)', roll: 'max(previous, again(previous))', bonus: level}}",
		"{per_duel: {initiative: previous}}",
		"{formulas: {hit: roll + attack_bonus >= foe.ascending_ac}}",
		"{formulas: {hit: 'roll + modifiers + foe.ac >= if(is_monster, monster_thac0, class_thac0)'}}",
		"{formulas: {hit: 21 - roll <= foe.ac + level}}",
		"{formulas: {needs: 20 - (level + foe.ac)}}",
		"{uses: [opposed], triggers: {event: attacked, when: foe.fumble, hurt: 1}}",
		"{tables: {t: {true: 1, false: 2}}, formulas: {bonus: 'previous + t[level > 1] + t[shield]'}}",
		"{tables: {t: {a: 1, b: 2}}, formulas: {bonus: 'previous + t[side]'}}",
		"{tables: {monsters: {orc: {ac: 2}}, classes: {fighter: {last_level: 20}}}}",
		"{formulas: {class_thac0: 19}}",
		"{triggers: {event: damaged, when: hp_now <= hp / 2, heal: d4 - 2}}",
		"{tables: {t: {warrior: 1, else: 0}}, formulas: {bonus: 't[class]'}}",
		"{triggers: {event: defended, when: foe.hit and again(hit), to: foe, hurt: damage}}",
		"{triggers: {event: defended, when: parries, hurt: 1}, formulas: {parries: roll > foe.roll}}",
		`{formulas: {mode: '"x"', bonus: 'if(mode == "y", 1, 0)'}}`,
		"mine.yaml, flat.yaml+mine.yaml",
		"{formulas: {damage: 'if(critical and again(hit), previous * 2, previous) + sum(2, if(hit, 1, 0))'}}",
		"{formulas: {damage: 'if(critical and d20 >= 19, previous * 3, previous)'}}",
		"{triggers: {event: before_damage, when: roll > foe.roll, set: {incoming: 0}}}",
		`{formulas: {bonus: 'previous + if(weapon == "sword" and weapon == "long sword", 1, 0)'}}`,
		"{formulas: {hit: true, critical: false}}",
		"{tables: {t: {sword: 1, glaive: 2, else: 0}}, formulas: {bonus: 'previous + t[weapon]'}}",
		`{tables: {t: {dry: 1, mud: -2}}, formulas: {ground: '"dry"', bonus: 'previous + t[ground]'}}`,
		"{uses: [morale], tables: {monsters: {orc: {morale: 11}}}}",
		"{triggers: [{event: round_end, hurt: 1}, {event: round_end, when: hp_now <= 0 and d2 == 1, heal: 3}]}",
		"{per_duel: {out_at: -5}, triggers: {event: damaged, when: hp_now <= 0, out: fainted}}",
		"{counters: {m: {max: 3}, n: {max: 3}}, triggers: [{event: damaged, set: {m: m + 1}}, {event: round_end, set: {n: m}}], formulas: {bonus: previous + n}}",
	} {
		same(t, rule, mustCheck(t, withRule(rule, swordsman)).Warnings.Error(), "")
	}
}

func TestWhatOnlyTheScenarioReadsHasAnEffect(t *testing.T) {
	for _, c := range []struct{ rule, a string }{
		{`{formulas: {bonus: 'previous + if(size == "huge", 1, 0)'}}`, "{class: fighter, traits: {size: huge}}"},
		{"{traits: {might: 0}, formulas: {edge: 2, bonus: previous + might}}", "{class: fighter, traits: {might: =edge}}"},
		{
			`{tables: {t: {calm: 0, sad: 0, wild: 2}}, formulas: {mood: 'if(level > 5, "calm", "sad")', bonus: 'previous + t[mood]'}}`,
			"{class: fighter, traits: {mood: wild}}",
		},
	} {
		same(t, c.rule, mustCheck(t, withRule(c.rule, c.a)).Warnings.Error(), "")
	}
}

func TestWhenASpellIsOfUseHasAnEffect(t *testing.T) {
	scenario := withRule("{tables: {spells: {fireball: {of_use: = round > 2}}}}", "{class: magic-user, level: 5, spell: fireball / magic missile}")
	same(t, "warnings", mustCheck(t, strings.Replace(scenario, "bx", "bx+powers", 1)).Warnings.Error(), "")
}

func TestFaultsInBuiltInFilesHaveTheUsersPlace(t *testing.T) {
	for _, c := range []struct{ rule, a, at string }{
		{"max-crits", "{class: fighter, level: 20}", "20"},
		{"max-crits", "{class: fighter, level: 3, str: 19}", "19"},
		{"max-crits", "{class: fighter, weapon: sling, traits: {range: far}}", "far"},
		{"condensed", swordsman, "condensed"},
		{"{per_round: {damage_roll: previous}}", swordsman, "damage_roll"},
		{"{formulas: {bonus: true}}", swordsman, "bonus"},
		{"{formulas: {attack_level: level + 20}}", swordsman, "attack_level"},
		{"{tables: {classes: {fighter: {hit_die: 0}}}}", swordsman, "0}"},
		{"{tables: {weapons: {sword: {damage: n/a}}}}", swordsman, "n/a"},
		{"{tables: {t: {1: 1, 2+: n/a}}, formulas: {bonus: 't[level]'}}", "{class: fighter, level: 2}", "n/a"},
		{"{tables: {monsters: {orc: {ac: thick}}}}", swordsman, "thick"},
	} {
		scenario := withRule(c.rule, c.a)
		s, err := load(scenario)
		if err == nil {
			_, err = s.Check(t.Context())
		}
		if want := placeOf(t, scenario, c.at); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s, %s\n got %v\nwant it at %s", c.rule, c.a, err, want)
		}
	}
}
