package statblock

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tohit-sim/tohit/internal/lang/source"
)

// A Field is a kind of entry in a stat block, or of column in a table of monsters.
type Field uint8

// The fields. Those before Powers are given once.
const (
	Name Field = iota
	AC
	AscendingAC
	HD
	HP
	Level
	Class
	THAC0
	AttackBonus
	Morale
	Size
	Save
	Appearing
	Weapon // stands in for damage that is not given
	Attacks
	Damage
	Powers   // special attacks and abilities
	Defenses // special defenses
	Unused   // may bear on a fight, but is never simulated
	Peaceful // has no bearing on a fight
	loose    // clauses that follow the attacks or the damage, and are no part of them
	prose    // text under no label, or under an unknown one
)

// isText reports whether a field holds sentences, in which a label is likelier to be an ordinary word.
func (f Field) isText() bool { return f >= Powers && f != Peaceful && f != loose }

func (f Field) isBlows() bool { return f == Attacks || f == Damage }

type label struct {
	field Field
	key   string // its letters and digits, and any # or %
	// common marks a label that is also an everyday word or a single letter.
	common bool
}

// spellings has each field's labels. Those after the bar are common.
var spellings = [...]string{
	Name:        "| name, monster, monster name, creature, creature name",
	AC:          "ac, dac, armor class, armour class, descending ac, ac descending, ac desc, desc ac | armor, armour, def, defense, defence", //nolint:misspell // As British books print it.
	AscendingAC: "aac, ascending ac, ac ascending, ac asc, asc ac, ascending armor class, ascending armour class",
	HD:          "hd, hit dice, hit die, hd hp",
	HP:          "hp, hps, htk, starting hp, total hp, hp max, max hp | hits, health, hit points, average hp, avg hp",
	Level:       "lv, lvl | level, levels",
	Class:       "| class",
	THAC0:       "thac0, thaco, to hit ac 0, attack ac 0, thac | th",
	AttackBonus: "ab, bab, bhb, hb, bth, bth modifier, attack bonus, atk bonus, att bonus, base attack bonus, base attack, hit bonus, total hit bonus, to hit bonus, " +
		"attack modifier, attack mod, atk mod, thmod, thb, to hit modifier | to hit, bonus",
	Morale:    "ml, morale, mor, mrl | moral",
	Size:      "sz | size",
	Save:      "sv, sav, save as, saves as, saving throw, saving throws | save, saves, st",
	Appearing: "na, no appearing, number appearing, no app, #ap, #app, #appearing, no enc, no encountered, number encountered, #enc, #e | appearing, number",
	Weapon:    "| weapon, weapons, wpn",
	Attacks: "attack forms, attack routine, melee attacks, melee atk, #a, nat, no att, num att, #at, #att, #atk, #atks, #attack, #attacks, #of attacks, #of att, #of atks, att, atk, atks, atts, no of attacks, no attacks, " +
		"no of att, num attacks, num of attacks, number of attacks, number attacks, attacks round, attacks per round | attack, attacks, at, melee",
	Damage: "dmg, dam, dg, dm, att dmg, atk dmg, #at dmg, #at dam, att dam, attack damage, attacks damage, damage attack, damage attacks, damage per attack, dmg att, dmg attack, dmg attacks, dmg per attack, " +
		"dam att, dam attack, damage att, damage dice, damage die | damage, d, da",
	Powers:   "sa, spatt, special attack, special attacks, special abilities, special ability, special qualities, sq | sp, spec, special, specials, abilities, powers",
	Defenses: "sd, spdef, special defense, special defenses, special defence, special defences | defenses, defences, immunities", //nolint:misspell // As British books print it.
	Unused: "mr, magic resistance, special weaknesses, psionic ability, psionics, attack defense modes, ranged attacks, missile attacks, str, dex, con, init | " +
		"spells, strength, dexterity, constitution, initiative, notes, note, remarks, comments",
	Peaceful: "mv, mov, movement, al, aln, align, alignment, xp, exp, xpv, xp value, x p, x p value, cl, cl xp, hde, hde xp, challenge level, " +
		"challenge level xp, level xp, level x p, level xp value, level x p value, " +
		"tt, trs, treasure type, treasure class, hoard class, hc, int, wis, cha, frequency, " +
		"%in lair, % lair, lair probability, lair chance, climate terrain, activity cycle, active time | move, speed, treasure, hoard, intelligence, wisdom, " +
		"charisma, experience, rarity, in lair, organization, diet, terrain, habitat, environment, type, source, page, languages, equipment, " +
		"description, id, weight, sources, climate, campaign, senses, loot",
}

// maxLabelTokens is the length of the longest label, with its points and slashes.
const maxLabelTokens = 8

var labels = func() map[string]label {
	all := map[string]label{}
	for field, list := range spellings {
		for i, half := range strings.Split(list, "|") {
			for name := range strings.SplitSeq(half, ",") {
				if key := labelKey(name); key != "" {
					all[key] = label{Field(field), key, i > 0}
				}
			}
		}
	}
	return all
}()

func labelKey(text string) string {
	switch text = strings.TrimSpace(text); {
	case strings.HasPrefix(text, "#"), strings.HasPrefix(text, "%"):
		return text[:1] + source.Fold(text)
	case strings.HasSuffix(text, "#"):
		return "#" + source.Fold(text)
	}
	return source.Fold(text)
}

// FieldOf returns the field that a column's heading names.
func FieldOf(heading string) (Field, bool) {
	l, known := headingLabel(heading)
	return l.field, known
}

// vagueHeadings are labels only in a block, where what stands around them tells.
var vagueHeadings = []string{"def", "defense", "defence", "bonus", "health"} //nolint:misspell // As British books print it.

// headingLabel knows a heading such as "Hit Dice (HD)" by either of its parts.
func headingLabel(heading string) (label, bool) {
	if rest := bonusMark.ReplaceAllString(heading, ""); rest != heading {
		if l := labels[labelKey(rest)]; l.field == Attacks || l.field == HP { // A bonus to hit points is not the whole of them.
			return label{field: AttackBonus, key: "ab"}, l.field == Attacks
		}
	}
	outer, inner, _ := strings.Cut(strings.ReplaceAll(heading, "[", "("), "(")
	for _, spelling := range []string{heading, outer, inner} {
		if l, known := labels[labelKey(spelling)]; known && !slices.Contains(vagueHeadings, l.key) {
			return l.asTyped(heading), true
		}
	}
	l, known := labels[labelKey(strings.TrimRight(heading, "123456789"))] // Damage 1, Damage 2
	return l, known && l.field.isBlows()
}

// bonusMark makes a heading that of a bonus, as in "Atk +" or "HP (bonus)".
var bonusMark = regexp.MustCompile(`(?i)^\s*\+|\+\s*$|\((?:\+|bonus|mod|modifier)\)`)

// asTyped tells "Attack/Damage", which gives both, from "Attack Damage".
func (l label) asTyped(text string) label {
	if l.field == Damage && strings.HasPrefix(strings.TrimPrefix(l.key, "#"), "at") && strings.ContainsAny(text, "/(") {
		l.field = Attacks
	}
	return l
}

// longestLabel returns the label that a phrase starts with, and its length in tokens, or 0.
func longestLabel(p phrase) (found label, length int) {
	key := ""
	for i, t := range p[:min(len(p), maxLabelTokens)] {
		switch {
		case i > 0 && t.gap == paragraph, length == i && i > 0 && !found.common && t.gap != noGap && len(t.text) == 1 && t.kind == wordToken: // AL N is not ALN.
			return found, length
		case t.kind == wordToken, i == 0 && t.is("#", "%"), (key == "tohitac" || key == "attackac") && t.is("0"):
			key += labelKey(t.text)
			if l, known := labels[key]; known {
				found, length = l.asTyped(p[:i+1].tight()), i+1
			}
		case i == 0 || !t.is(".", "/"):
			return found, length
		}
	}
	return found, length
}

func (p phrase) isLabel() bool {
	_, length := longestLabel(p)
	return length == len(p)
}

// hasPlainLabel reports whether a phrase has a field's label, in a spelling that cannot be mistaken.
func (p phrase) hasPlainLabel(field Field) bool {
	for i := range p {
		if l, length := longestLabel(p[i:]); length > 0 && !l.common && l.field == field {
			return true
		}
	}
	return false
}
