package sweep

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tohit-sim/tohit/internal/fight"
	"github.com/tohit-sim/tohit/internal/fight/tally"
	"github.com/tohit-sim/tohit/internal/lang/rulebook"
	"github.com/tohit-sim/tohit/internal/lang/source"
	"github.com/tohit-sim/tohit/internal/lists"
)

func withBestiary(t *testing.T, bestiary, b string) *Sweep {
	t.Helper()
	return withBestiaryIn(t, "m.csv", bestiary, b)
}

func withBestiaryIn(t *testing.T, file, bestiary, b string) *Sweep {
	t.Helper()
	s, err := Load(fstest.MapFS{
		"s.yaml": {Data: []byte("baseline: bx\nrules: [odnd]\nbestiary: " + file + "\na: {hd: 1}\nb: " + b)}, file: {Data: []byte(bestiary)},
	}, "s.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestListedNumbers(t *testing.T) {
	const bestiary = "name,AC,HD,hp,Dmg,No. Appearing\nrat,7,1,,1d3,2d4 (6d10)\nbandit,6,1,\"5, 3\",1d6,"
	for b, want := range map[string]string{
		`{stats: "Orcs (12): AC 6; HD 1; D 1-8"}`:                    "[1-1 ] false",
		`{stats: "Orcs (12): AC 6; HD 1; D 1-8", count: listed}`:     "[12-12 ] true",
		`{stats: "AC 6; HD 1; hp 5, 3, 3; D 1-8"}`:                   "[1-1 5 2-2 3] true",
		`{stats: "AC 6; HD 1; hp 5, 3, 3; D 1-8", hp: 4}`:            "[1-1 4] false",
		`{stats: "AC 6; HD 1; hp 5, 3, 3; D 1-8", count: 2}`:         "[2-2 ] true",
		`{group: [{name: orc, stats: "AC 6; HD 1; hp 5,3; D 1-8"}]}`: "[orc 11-1 5 orc 21-1 3] true",
		"{monster: rat, count: listed}":                              "[2-8 ] true",
		"{monster: bandit, count: listed}":                           "[1-1 5 1-1 3] true",
		"{monster: bandit}":                                          "[1-1 ] false",
	} {
		s := withBestiary(t, bestiary, b)
		members := lists.Map(s.Parties(0, 0)[1].Members, func(m fight.Member) string {
			return fmt.Sprintf("%s%d-%d %s", m.Name, m.Count.Lowest(), m.Count.Highest(), m.Combatant.HP.Value)
		})
		same(t, b, fmt.Sprint(members, s.Groups), want)
	}
	same(t, "the note", mustLoad(t, against(`{stats: "Orcs (12): AC 6; HD 1"}`)).Warnings.Error(), "s.yaml:1:13: one of these fights; count: listed makes it 12")
	mustBeOneMistake(t, [][2]string{
		{against("{hd: 1, count: listed}"), "needs stats or monster"},
		{against("{monster: orc, count: listed}"), `no number is listed for "orc"`},
		{against("{monster: bestiary}"), "the scenario has no bestiary"},
		{against("{monster: orc}") + "bestiary: lost.csv", "lost.csv"},
		{against("{hd: 1, thac0: 19, attack_bonus: 0}"), "give one of them"},
	})
}

func TestBestiaryKeepsWhatItCanRead(t *testing.T) {
	s := withBestiary(t, `Source,Monster,AC,HD,Damage,Lore
B1,wolf,13,2,1d6,"Long, long
ago"
B1,ghost,#REF!,2,1d6
B1,moth,10,1-Jan,1d6
B1,wolf,15,3,1d8
B1,spill,12,1,1d6,x,y
B1,eel,12,,1d6
B1,fern,12,1,`, "{monster: bestiary}")
	same(t, "axis", s.Axes, "[{b.monster [wolf wolf (2)] false}]")
	for _, want := range []string{
		`m.csv:4:10: "ghost" is left out: under AC, #REF! is no figure`, `m.csv:5:12: "moth" is left out: under HD, 1-Jan is a date`,
		`m.csv:7:21: "spill" is left out: this row has 7 cells`, `m.csv:8:4: "eel" is left out: it has no hit dice`,
		"m.csv:1:16: these ACs are all taken as ascending", `reads the column "Lore"`,
		`"bestiary" leaves out fern: bx gives no damage`,
	} {
		if got := s.Warnings.Error(); !strings.Contains(got, want) {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}

func TestNoMonsterOrCellIsLost(t *testing.T) {
	for _, c := range []struct{ file, text, want, warning string }{
		{"m.csv", "Name,AC,HD,Damage\nrat,7,1,1d3\n\nName,HD,AC,Damage\nbat,2,6,1d2", "rat: AC 7, HD 1, damage 1d3; bat: AC 6, HD 2, damage 1d2", ""},
		{"m.csv", "Name,AC,HD,+,Damage\nogre,5,4,1,1d10", "ogre: AC 5, HD 4, damage 1d10", "m.csv:1:12: a column with no name is left out"},
		{"m.csv", "Name,AC,HD,HP+,Damage Die\ntroll,4,6,3,10", "troll: AC 4, HD 6, damage 1d10", `reads the column "HP+"`},
		{"m.csv", "Name,AAC,HD,Att +,Dmg\nogre,14,4,4,1d10", "ogre: AAC 14, HD 4, attack bonus +4, damage 1d10", ""},
		{"m.csv", "Name,AAC,HD,Atk,Dmg\nogre,14,2,2,1d10", "ogre: AAC 14, HD 2, damage 1d10/1d10", "the 2 under Atk is taken as its number of attacks"},
		{"m.csv", "Name,AC,HD,Attack 1,Damage 1,Attack 2,Damage 2\ngiant,4,8,club,2d8,rock,3d6", "giant: AC 4, HD 8, damage 2d8/3d6", "club and rock are taken as two"},
		{"m.csv", "Name,AC,HD,Damage 3\ntroll,4,6,2d10", "troll: AC 4, HD 6, damage 2d10", "Damage 3 is taken as the first"},
		{
			"m.md", "Ogre: AC 5, HD 4, D 1d10\n\n| Name | AC | HD | Damage |\n|---|---|---|---|\n| Wolf | 7 | 2 | 1d6 |\n\nRat: AC 7, HD 1, D 1d3",
			"Ogre: AC 5, HD 4, damage 1d10; Wolf: AC 7, HD 2, damage 1d6; Rat: AC 7, HD 1, damage 1d3", "",
		},
		{
			"m.md", "| # | Name | AC | HD (+) | Damage |\n| 1 | Orc | 6 | 1+1 | 1d6 |\n\nKnight: AAC 17; HD 3; D 1d8\nSquire: AC 14; HD 1; D 1d8",
			"Orc: AC 6, HD 1+1, damage 1d6; Knight: AAC 17, HD 3, damage 1d8; Squire: AAC 14, HD 1, damage 1d8", "Squire: AC 14 is taken as ascending",
		},
		{"m.md", "Ox: AC 4; HD 6; D 1d4\n\n|Name|AC|HD|Damage|\n|Asp|6|1|1d3|\n\nPoison: save or die.", "Ox: AC 4, HD 6, damage 1d4; Asp: AC 6, HD 1, damage 1d3", ""},
		{"m.txt", "Slime\nHD 2, D 1d4\n\nWolf\nAC 7, hp 9\nAtt bite (1d6)", "Wolf: AC 7, hp 9, damage 1d6", `"Slime" is left out: it has no AC`},
		{"m.txt", "Ghoul\nSpecial Attacks: paralysis\nArmor Class: 6\nHit Dice: 2\nDamage: 1d3", "Ghoul: AC 6, HD 2, damage 1d3", "no effect: paralysis"},
		{"m.txt", "## Ogre\n\n### Stats\n\nAC 5, HD 4, D 1d10", "Ogre: AC 5, HD 4, damage 1d10", ""},
		{"m.txt", "Orc: AC 14, HD 1, D 1d8\nOx: AC 10, HD 2, D 1d4", "Orc: AAC 14, HD 1, damage 1d8; Ox: AC 10, HD 2, damage 1d4", "Ox: AC 10 is taken as descending"},
	} {
		s := withBestiaryIn(t, c.file, c.text, "{monster: bestiary}")
		read := lists.Map(s.RuleSets[0].Stack.Bestiary().Monsters, func(m rulebook.Monster) string { return m.Name + ": " + m.Block.String() })
		same(t, c.text, strings.Join(read, "; "), c.want)
		checked, err := s.Check(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if got := checked.Warnings.Error(); !strings.Contains(got, c.warning) || c.warning == "" && got != "" {
			t.Errorf("%s\n got %s\nwant %s", c.text, got, c.warning)
		}
	}
}

func TestAThousandMonsters(t *testing.T) {
	bestiary := "name,AC,HD,Damage\n" + numbered(1000, "beast %d,5,2,1d6 + stench\n")
	if s := withBestiary(t, bestiary, "{monster: bestiary}"); s.Len() != 1000 {
		t.Errorf("there are %d matchups", s.Len())
	}
	few, err := withBestiary(t, strings.Split(bestiary, "beast 20")[0], "{monster: bestiary}").Check(t.Context())
	if err != nil || len(few.Warnings) != 1 || !strings.Contains(few.Warnings[0].Message, "tohit check m.csv shows each") {
		t.Errorf("got %v and %v, want one warning for them all", few, err)
	}
}

func FuzzBestiary(f *testing.F) {
	f.Add("Beasts,by level\nname,AC,HD,Att,Dmg,NA\nrat,7,1,2,1d3 + poison,2d4\nbat,13")
	f.Add("Rat: AC 7, HD 1, hp 3, 4, #AT 2, D sword/1-3 + energy drain, Sv F1\n\nGuard (Ftr2)\nAC: 5\nhp: 9\nAttacks: 2 spears")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := Load(fstest.MapFS{
			"s.yaml": {Data: []byte("baseline: bx+powers\nbestiary: m.txt\na: {hd: 1}\nb: {monster: bestiary}")}, "m.txt": {Data: []byte(text)},
		}, "s.yaml")
		if err == nil && s.Len() <= 10 {
			_, err = s.Check(t.Context())
		}
		var faults source.Errors
		faults.Add(err)
		for _, e := range faults {
			if e.Pos.File != "m.txt" && e.Pos.File != "s.yaml" && !faults.Full() {
				t.Errorf("%q gives a fault outside the user's files: %v", text, e)
			}
		}
	})
}

func TestWordsGiveOnlyThePowersThatTheyMean(t *testing.T) {
	for words, want := range map[string]string{
		"; SA paralytic poison":                                             "paralysis: true",
		"; SA poison and paralysis":                                         "poison: no/no/yes; paralysis: true",
		"; SA disease (save vs. poison)":                                    "",
		"; SA bite (save vs. poison or die)":                                "poison: yes/no/no",
		"; SD +2 vs. breath weapons":                                        "",
		"; Save: Death 12, Wands 13, Paralysis 14, Breath 15":               "",
		"; SA poison\nPoison: 1d6 extra damage.":                            "",
		"; SA paralysis\nParalysis: Until a spell cures it.":                "paralysis: true",
		"; SA gaze (save vs. petrification)":                                "gaze: true",
		"\nUndead: Those that it kills rise again.":                         "undead: true",
		"\nParalysis: Anyone bitten or struck by its claws must save.":      "paralysis: true",
		" or dart (1d3 + poison)\nPoison: Causes death.":                    "",
		"\nPoison: Its bite causes death.":                                  "poison: yes/no/no",
		"; SA energy drain\nEnergy drain: One who is struck loses a level.": "drain: 1",
		"; SA double energy drain":                                          "drain: 2",
		"; SA level drain on a natural 20":                                  "drain: 1",
		"; SA hug (18-20)":                                                  "hug: 2d8",
		"\nBlood drain: 1d8 hp per round.":                                  "blood_drain: 1d8",
		"; SD regenerates (1)":                                              "regeneration: 1",
		"; SA detect undead, hold breath":                                   "",
		"; SD vulnerable to silver weapons":                                 "",
		"\nTheir queen can only be hit by magic.":                           "",
	} {
		s := mustLoad(t, fmt.Sprintf("baseline: bx+powers\na: {hd: 1}\nb: {stats: %q}", "AC 5; HD 3; Att bite (1d4), 2 claws (1d6)"+words))
		bound, err := rulebook.Bind(FirstFighters(s.Parties(0, 0)))
		if err != nil {
			t.Fatal(err)
		}
		traits := ""
		for _, line := range bound.Reading(tally.B) {
			if text, ok := strings.CutPrefix(line, "traits: "); ok {
				traits = text
			}
		}
		same(t, words, traits, want)
	}
}

func TestBlockWithNoDamageUsesTheWeaponItNames(t *testing.T) {
	const usual = "the edition's usual one is used"
	for block, want := range map[string]string{
		"Guard: F2, AC 4, hp 9; chain, short bow, mace +1":      "fights with the mace",
		"AC 7, HD 2. She carries a spear and a lamp.":           "fights with the spear",
		"AC 7, HD 2. It is afraid of fire, spears, and noises.": usual,
		"AC 7, HD 2, immune to arrows, sling stones":            usual,
		"AC 7, HD 2, Treasure: dagger":                          usual,
	} {
		checked, err := mustLoad(t, against(`{stats: "`+block+`"}`)).Check(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if got := checked.Warnings.Error(); !strings.Contains(got, want) {
			t.Errorf("%s\n got %s\nwant %s", block, got, want)
		}
	}
}
