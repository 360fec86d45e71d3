package statblock

import (
	"slices"
	"strings"
)

// A setting is what stands around a word that may be a label.
type setting struct {
	punctuated   bool // it follows a comma or the like
	startsLine   bool
	afterComma   bool
	afterWord    bool
	afterFigure  bool
	afterOrdinal bool
	colon        bool // one follows it
	figure       bool // its value starts with one
}

// settingAt returns what stands before a token.
func (s *splitter) settingAt(i int) setting {
	t, before, earlier, inHeading := s.tokens[i], s.tokens.at(i-1), s.tokens.at(i-2), s.current() == nil
	afterDash := inHeading && before.is("-") && before.gap != noGap && t.gap != noGap && !t.is("level")
	afterBullet := before.is("-", "#") && before.gap >= lineBreak
	return setting{
		punctuated:   i == 0 || before.isSeparator() && !earlier.is("vs") || before.is(":") && (inHeading || earlier.isFigure()) || afterDash,
		startsLine:   t.gap >= lineBreak || afterBullet,
		afterComma:   before.is(","),
		afterWord:    before.kind == wordToken,
		afterFigure:  before.isFigure(),
		afterOrdinal: isOrdinal(phrase{earlier, before}),
	}
}

func (a setting) opens() bool { return a.punctuated || a.startsLine }

// accepts reports whether a label's spelling is a label where it stands. That goes by the field which it would end.
func (s *splitter) accepts(l label, around setting, value phrase) bool {
	if accepted, decided := s.acceptsSpelling(l, around, value); decided {
		return accepted
	}
	current, repeats := s.current(), s.repeats(l)
	switch {
	case current == nil:
		return s.acceptsFirst(l, around, value)
	case current.field == THAC0 && around.afterFigure && around.colon && l.field <= HP && (repeats || current.value.mentions("-")):
		return false // A figure for each number of hit dice, as in "4 HD: 17".
	case current.field.isText():
		return !repeats && s.acceptsInText(l, around, value)
	case repeats && (l.field == HD && strings.Contains(current.key, "xp") || current.key == "equipment"):
		return false // A value for each number of hit dice, or such as bracers of AC 4.
	case repeats && l.field == AC && current.field == AC && value.at(1).inner.words() > 0:
		return false // That of another part, as in "AC 4; AC 7 (belly)".
	case repeats:
		return !l.common && (l.field != current.field && around.opens() && (around.colon || around.figure) ||
			l.field <= HP && around.figure && current.field != Peaceful)
	case l.common && current.field.isBlows():
		return acceptsInBlows(l, around, value)
	case l.field == HP || l.field == HD: // These also follow their figure, as in "HD 1-4 hp".
		return around.colon || around.figure || around.punctuated
	}
	return around.colon || around.figure || around.punctuated || !l.common || suits(l, value) ||
		around.startsLine && l.field != Level && (l.field != Unused || l.key == "notes")
}

func (s *splitter) repeats(l label) bool { return l.field < Powers && s.seen[l.field] }

// acceptsSpelling decides for the spellings that are oftener something else.
func (s *splitter) acceptsSpelling(l label, around setting, value phrase) (accepted, decided bool) {
	current := s.current()
	next, another := longestLabel(value)
	switch {
	case l.common && !around.colon && (len(value) == 0 || value[0].isSeparator() || another > 0 && !next.common):
	case l.field == Unused && slices.Contains(abilities, l.key) && !around.colon && !around.figure: // 1d4 Str
	case l.field == Save && !around.colon && value.at(0).is("vs", "versus", "or", "against"):
	case l.field == Level && around.afterOrdinal && around.colon && !around.figure: // That of the spells in "1st level: bless".
	case l.key == "d" && !around.colon && !around.figure && current != nil && slices.Contains(treasureFields, current.key) && !namesDamage(value): // Treasure: C, D
	case l.key == "at" && !around.colon && around.afterWord && (!around.opens() || !around.figure):
	case l.field == Attacks && !around.colon && namesModel(value):
	case l.key == "bonus":
		_, length := bonusToHit(value)
		accepted = around.colon && (around.opens() || !around.afterWord) && value[:length].mentions("hit")
	case l.key == "melee":
		accepted = around.colon && around.opens()
	case l.field == Weapon || l.key == "number":
		apart := current == nil || around.opens() || !current.field.isBlows() || around.afterFigure && l.key == "weapons"
		accepted = apart && (around.colon || l.key == "wpn" && !s.seen[Damage])
	case l.field == AC && l.common:
		accepted = s.acceptsArmor(l, around, value)
	case l.key == "health":
		accepted = around.figure && !s.tokens.hasPlainLabel(HP)
	case l.key == "nat" && value.at(0).is("19", "20"): // A natural roll.
	case l.key == "th" || l.key == "nat": // With no hit dice, Th is a class.
		accepted = around.figure && (around.opens() || around.colon) && s.tokens.hasPlainLabel(HD)
	default:
		return false, false
	}
	return accepted && !s.repeats(l), true
}

// namesDamage reports whether a value is such as "by weapon" or "longsword", and no further field or sentence.
func namesDamage(value phrase) bool {
	_, label := longestLabel(value)
	name := value.upTo(",", ";", ".")
	return value.at(0).is("by", "as") || label == 0 && len(name) <= 2 && name.words() == len(name) && len(name.at(0).text) > 2 && name[0].gap < paragraph
}

// acceptsArmor decides for a word such as "armor" or "defense", which gives the AC where no plainer label does.
func (s *splitter) acceptsArmor(l label, around setting, value phrase) bool {
	if around.figure && around.colon && strings.HasPrefix(l.key, "arm") {
		return true
	}
	current := s.current()
	amongFigures := current == nil && around.opens() || current != nil && !current.field.isText()
	named := value.words() > 0 && (value[0].is("as") || current != nil && current.field < Save && (around.opens() || !around.afterWord))
	valued := around.figure || value.words() > 0
	return (around.colon && valued || amongFigures && (around.figure || named)) && !s.tokens.hasPlainLabel(AC)
}

// acceptsFirst decides for a label that would end the heading.
func (s *splitter) acceptsFirst(l label, around setting, value phrase) bool {
	_, another := longestLabel(value)
	switch {
	case l.field == Name:
		return around.colon && around.opens()
	case around.figure && (around.opens() || !l.common), (around.opens() || around.colon) && suits(l, value),
		around.opens() && startsAttacks(l, value):
		return true
	case around.colon && around.opens() && (another == 0 || l.field >= Powers):
		return true
	case l.common: // The level of "Reed Knight Level 3 AC 17" is no part of the name.
		next, length := longestLabel(value[min(1, len(value)):])
		return l.field == Level && around.figure && around.afterWord && length > 0 && next.field == AC
	case around.colon && another == 0 && !around.afterFigure: // The HD of "Troll, 6 HD:" is part of the name.
		return true
	}
	return value.at(0).kind == wordToken && (around.punctuated || l.field == AC || around.startsLine && len(s.heading.trim()) == 0)
}

// acceptsInText decides for a label among sentences.
func (s *splitter) acceptsInText(l label, around setting, value phrase) bool {
	if s.current().field == prose {
		if l.field <= Damage && s.tellsOfAnother(around) {
			return false
		}
		unfinished := !s.seen[AC] && l.field <= Damage // so this is no description that follows the block
		isDamage := l.field == Damage && around.punctuated && isRoll(value) && s.current().value.at(0).gap < paragraph
		return isDamage || around.opens() && (around.colon || startsAttacks(l, value)) || around.figure && (around.startsLine || (around.punctuated || unfinished) && !l.common)
	}
	switch {
	case around.colon, (around.opens() || l.field == Size) && suits(l, value):
		return true
	case around.figure:
		return !l.common || around.punctuated || around.startsLine && l.field != Level && l.key != "at"
	}
	return !l.common && (around.punctuated || around.startsLine && l.field > HP)
}

// acceptsInBlows decides for an everyday word among attacks or damage, where "special", "weapon", "save" and "level" are
// more often part of the value.
func acceptsInBlows(l label, around setting, value phrase) bool {
	switch {
	case around.colon, around.afterFigure && suits(l, value), around.figure && (around.opens() || l.field == Damage || l.field == Peaceful):
		return true
	case l.field == Powers && around.punctuated && !around.afterComma && value.words() > 0 && !isJoint(value[0]):
		return true
	case slices.Contains([]Field{Powers, Unused, Weapon, Level}, l.field):
		return false
	}
	return around.opens() && len(value) > 0 && !value[0].is("vs", "versus", "or", "for", "drain")
}

// startsAttacks reports whether a label with no colon and no figure is plainly that of the attacks.
func startsAttacks(l label, value phrase) bool {
	return l.field == Attacks && !l.common && (strings.HasPrefix(l.key, "#") || shapeOf(value).whole)
}

// suits reports whether a value in words is plainly one for a label, as in "Size L" and "Save F3".
func suits(l label, value phrase) bool {
	switch l.field {
	case Attacks:
		armed := value.at(0).is("weapon") || value.words() > 0 && value.at(value.words()).inner.hasRoll() && !value[0].is(functionWords...)
		return l.key != "at" && (isNatural(value[:min(len(value), 1)]) || armed && value.words() <= 2)
	case Size:
		return sizes[value.at(0).text] != ""
	case Save:
		_, ranked := readRank(value[:min(len(value), 2)])
		return ranked && value[0].kind == wordToken && !value[0].is("at", "vs")
	}
	return false
}
