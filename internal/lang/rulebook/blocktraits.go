package rulebook

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tohit-sim/tohit/internal/lang/statblock"
	"github.com/tohit-sim/tohit/internal/lists"
)

// The table that says which words of a stat block give which trait, and the traits that say whom a monster saves as.
const (
	blockWords  = "block_words"
	saveAsClass = "save_as_class"
	saveAsLevel = "save_as_level"
)

// A wording is a row of block_words.
type wording struct {
	stems, unless               []string
	trait, value, figure, blows string
	custom                      bool
}

func (s *Stack) readWordings() {
	t := s.tables[blockWords]
	if t == nil {
		return
	}
	for _, row := range t.words(0) {
		w := wording{stems: strings.Fields(strings.ToLower(row))}
		read := func(column string) string {
			c := t.cell(wordAsKey(row), wordAsKey(column))
			if c == nil || c.expr == nil {
				return ""
			}
			w.custom = w.custom || c.custom
			return c.text
		}
		w.trait, w.value, w.figure, w.blows = read("trait"), read("value"), read("figure"), read("blows")
		w.unless = strings.Fields(strings.ToLower(read("unless")))
		s.wordings = append(s.wordings, w)
	}
}

// startsAny returns a test of whether a stem starts any of some words.
func startsAny(words []string) func(stem string) bool {
	return func(stem string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, stem) })
	}
}

func (w wording) isNamedBy(power statblock.Special) bool {
	has := startsAny(power.Words())
	return !slices.ContainsFunc(w.stems, func(stem string) bool { return !has(stem) })
}

// isTitleOf reports whether a power is described under the row's words and no others.
func (w wording) isTitleOf(power statblock.Special) bool {
	return power.Detail != "" && len(power.Words()) == len(w.stems) && w.isNamedBy(power)
}

func (w wording) fits(power statblock.Special) bool {
	if w.blows == "" && w.value == "true" && w.isTitleOf(power) {
		return true // There is nothing that the description could change.
	}
	// Dice that the trait has no use for make it some other power, such as a poison that does damage.
	return w.isNamedBy(power) && !slices.ContainsFunc(power.AllWords(), w.isBarredBy) && (w.figure == "dice" || power.Dice() == "")
}

// isBarredBy reports whether a word is under unless. Those of three letters or fewer must be whole, since "str" is no part of "struck".
func (w wording) isBarredBy(word string) bool {
	const longestWhole = 3
	return slices.ContainsFunc(w.unless, func(stem string) bool {
		return strings.TrimSuffix(word, "s") == stem || word == stem || len(stem) > longestWhole && strings.HasPrefix(word, stem)
	})
}

// isToldOtherwise reports whether the rest of a block shows that a power is not a row's: a word whose description has
// only damage, as in "Poison: 1d6 damage", or a description of nothing but a gaze or a choice that is not used.
func (r *reading) isToldOtherwise(w wording, power statblock.Special) bool {
	if w.isTitleOf(power) {
		bare := slices.DeleteFunc(slices.Clone(r.Specials), func(s statblock.Special) bool { return s.Detail != "" || !w.isNamedBy(s) })
		unused := func(text string) bool {
			return strings.HasPrefix(text, "or ") && w.isNamedBy(statblock.Special{Text: text})
		}
		return w.blows != "" && !slices.ContainsFunc(bare, w.fits) && (len(bare) > 0 || slices.ContainsFunc(r.LeftOut, unused))
	}
	told, differs := r.description(w)
	return differs && w.blows != "" && told.Dice() != "" && !told.IsDeadly()
}

// description returns what a block says under a row's own words as a title, and whether that differs from the row.
func (r *reading) description(w wording) (told statblock.Special, differs bool) {
	at := slices.IndexFunc(r.Specials, func(s statblock.Special) bool { return w.isTitleOf(s) && !w.fits(s) })
	if at < 0 {
		return told, false
	}
	return r.Specials[at], true
}

// inPlay reports whether the rules have a row's trait. A user's own trait of a built-in's name may mean anything.
func (s *Stack) inPlay(w wording) bool {
	l := s.names[w.trait]
	for l != nil && l.custom && !w.custom {
		l = l.beneath
	}
	return l != nil && w.value != ""
}

// ofWeapon, under blows, marks a row that is matched with the name of each blow, and not with powers.
const ofWeapon = "weapon"

// A claim is a trait that a block's words give.
type claim struct {
	wording
	texts  []string
	onBlow []int
	stated bool // its figure is the block's
	plain  bool // the words say no more than the trait does
}

// takeSpecials gives the combatant the traits that its powers name, and leaves out the other powers.
func (r *reading) takeSpecials(c *combatant) {
	var claims []*claim
	for _, power := range slices.Concat(r.Specials, r.powersInNames(c.rules)) {
		var taken []string
		for _, w := range c.rules.wordings {
			if w.blows == ofWeapon || !w.fits(power) || slices.Contains(taken, w.trait) || r.isToldOtherwise(w, power) {
				continue
			}
			if !c.rules.inPlay(w) {
				r.needsPowers = r.needsPowers || !w.custom
				continue
			}
			i := slices.IndexFunc(claims, func(earlier *claim) bool { return earlier.trait == w.trait })
			if i < 0 {
				i, claims = len(claims), append(claims, &claim{wording: w, plain: true})
			}
			claims[i].add(w, power)
			taken = append(taken, w.trait)
		}
		// The "sword" of "1-8 (sword)" only says what the dice are of.
		_, isWeapon := c.rules.directories[Weapons].find(power.Text)
		switch {
		case taken != nil:
		case isWeapon && power.Blows != nil && slices.ContainsFunc(r.Routine, isRolled):
			r.remarks = lists.AppendNew(r.remarks, power.Text)
		default:
			r.leaveOut(power.String())
		}
	}
	for _, cl := range claims {
		r.grant(c, cl)
	}
}

// takeWeaponTraits gives the traits that a blow's weapon has, as a "silver dagger" or a "sword +1" does.
func (r *reading) takeWeaponTraits(c *combatant) {
	for _, w := range c.rules.wordings {
		if w.blows != ofWeapon || !c.rules.inPlay(w) || c.Weapon.Set && c.Weapon.At != r.at {
			continue
		}
		cl := &claim{wording: w, plain: true}
		for i, blow := range r.Routine {
			if w.fits(blow.Weapon()) {
				cl.onBlow, cl.texts = append(cl.onBlow, i+1), lists.AppendNew(cl.texts, blow.Name)
			}
		}
		if cl.onBlow != nil {
			r.grant(c, cl)
		}
	}
}

// powersInNames returns the powers that only a blow's name gives, as "poison bite" does.
func (r *reading) powersInNames(rules *Stack) (powers []statblock.Special) {
	for _, w := range rules.wordings {
		told := slices.ContainsFunc(r.Specials, w.isNamedBy)
		for i, blow := range r.Routine {
			first, _, _ := strings.Cut(blow.Name, " or ")
			if name := (statblock.Special{Text: first}); w.blows != "" && w.blows != ofWeapon && !told && w.fits(name) {
				words := slices.DeleteFunc(name.Words(), func(word string) bool { return !slices.ContainsFunc(w.stems, startsAny([]string{word})) })
				if rules.inPlay(w) {
					r.note("the name %q is taken to give %s", first, w.trait)
				}
				powers = append(powers, statblock.Special{Text: strings.Join(words, " "), Blows: []int{i + 1}})
			}
		}
	}
	return powers
}

func (cl *claim) add(w wording, power statblock.Special) {
	cl.texts, cl.onBlow = append(cl.texts, power.String()), append(cl.onBlow, power.Blows...)
	figure := map[string]func() string{"dice": power.Dice, "number": power.Amount}[w.figure]
	if figure != nil && !cl.stated && figure() != "" {
		cl.value, cl.stated = figure(), true
	}
	const fewWords = 1 // beyond the row's own, as in "poison bite"
	cl.plain = cl.plain && power.Detail == "" && len(power.Words()) <= len(w.stems)+fewWords && (w.figure != "" || !strings.ContainsAny(power.Text, "0123456789"))
}

// grant gives a trait, on the blows that it rides on.
func (r *reading) grant(c *combatant, cl *claim) {
	if slices.ContainsFunc(c.Traits, func(own Setting) bool { return own.Name == cl.trait }) {
		return
	}
	value, blows := cl.value, max(len(r.natural), len(c.Damage.Value), 1)
	sure := cl.plain && (cl.stated || !strings.ContainsAny(value, "23456789")) // A figure of ours is a guess.
	if cl.blows != "" && blows > 1 {
		if cl.onBlow == nil || blows != len(r.Routine) {
			sure, cl.onBlow = false, nil
		}
		if cl.onBlow == nil && cl.blows == "last" {
			cl.onBlow = []int{blows}
		}
		value = onBlows(value, cl.onBlow, blows)
	}
	c.suggest(Setting{Name: cl.trait, Value: value, At: r.at})
	r.traits = append(r.traits, cl.trait+": "+value)
	if told, differs := r.description(cl.wording); differs {
		r.note("it has the trait %s: %s, though %q may mean something else", cl.trait, value, told)
	} else if !sure {
		r.note("%q is taken as the trait %s: %s", strings.Join(cl.texts, ", "), cl.trait, value)
	}
}

// onBlows writes a trait's value for some blows of a routine, as in no/no/yes or 0/1.
func onBlows(value string, on []int, blows int) string {
	with, without := value, "0"
	if value == "true" {
		with, without = "yes", "no"
	}
	each := slices.Repeat([]string{without}, blows)
	for _, blow := range on {
		each[blow-1] = with
	}
	if on == nil || !slices.Contains(each, without) {
		return value
	}
	return strings.Join(each, "/")
}

// takeSave gives the class and level that the block says the monster saves as.
func (r *reading) takeSave(c *combatant) {
	save := r.SaveAs
	if save == nil || !c.rules.Defines(saveAsClass) || !c.rules.Defines(saveAsLevel) {
		return
	}
	if save.Class != "" {
		e, known := c.rules.directories[Classes].find(save.Class)
		if !known || e.row.word == none {
			r.leaveOut("saves as " + save.String())
			return
		}
		if first, _ := c.rules.levelRange(e.row); first == 0 && save.Level == 0 {
			c.suggest(Setting{Name: saveAsLevel, Value: "0", At: r.at})
			return
		}
		c.suggest(Setting{Name: saveAsClass, Value: e.row.text, At: r.at})
	}
	if save.Level > 0 {
		c.suggest(Setting{Name: saveAsLevel, Value: strconv.Itoa(save.Level), At: r.at})
	}
}
