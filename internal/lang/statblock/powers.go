package statblock

import (
	"slices"
	"strconv"
	"strings"
)

// Words returns the words of a power, with those that a hyphen joins apart. They do not include the name of a saving
// throw against something else, as in "web (save vs. paralysis)" or "+4 vs. poison".
func (s Special) Words() []string {
	words := wordsOf(s.Text)
	at := slices.IndexFunc(words, func(word string) bool { return word == "vs" || word == "versus" })
	if at < 0 || at+1 == len(words) {
		return words
	}
	head, _, bracketed := strings.Cut(s.Text, "(")
	name := scan(head)
	hasOwnEffect := len(name) > 0 && !isNatural(name) && !name.mentions(powerNames...) && !name.mentions("stone") && !s.IsDeadly()
	if bracketed && at >= len(wordsOf(head)) && hasOwnEffect || strings.HasPrefix(s.Text, "+") {
		return slices.Delete(words, at, at+2)
	}
	return words
}

// IsDeadly reports whether a power says that it kills.
func (s Special) IsDeadly() bool {
	return slices.ContainsFunc(wordsOf(s.Text+" "+s.Detail), func(word string) bool { return slices.Contains(deadlyWords, word) })
}

// AllWords is Words, with those of the first sentence of its detail.
func (s Special) AllWords() []string {
	first, _, _ := strings.Cut(s.Detail, ". ")
	return append(s.Words(), wordsOf(first)...)
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r < 'a' || r > 'z' })
}

// String returns the power as a message quotes it.
func (s Special) String() string {
	if s.Detail == "" {
		return s.Text
	}
	return shorten(s.Text + ": " + s.Detail)
}

// Weapon returns the words that say what a blow is struck with.
func (b Blow) Weapon() Special {
	if b.Magic {
		b.Name = "magic " + b.Name
	}
	name, _, _ := strings.Cut(b.Name, " or ")
	return Special{Text: name + " " + b.Words}
}

// Dice returns the first dice of a power that count hit points, as the 2d8 of "hug for 2-16", or "".
func (s Special) Dice() string { return firstDice(scan(s.Text + " " + s.Detail)) }

// leastCritical is the lowest roll to hit that books print as a range, as in "swallows whole (18-20)".
const leastCritical = 15

func firstDice(p phrase) string {
	for i, t := range p {
		var h harm
		low, _ := t.number()
		isAttackRoll := low >= leastCritical && p.at(i+1).is("-") && p.at(i+2).is("20")
		if (isRoll(p[i:]) || t.kind == diceToken && p.at(i+sum(p[i:], "+", "-")).is("hp")) && !isAttackRoll {
			if _, err := h.readRoll(p[i:]); err == nil && h.isRolled() {
				return h.damage.String()
			}
		}
		if dice := firstDice(t.inner); dice != "" {
			return dice
		}
	}
	return ""
}

// Amount returns the number in a power that counts levels or hit points, as in "drains 2 levels" or "regenerates
// 3/round", or "".
func (s Special) Amount() string { return firstAmount(scan(s.Text + " " + s.Detail)) }

func firstAmount(p phrase) string {
	for i, t := range p {
		n, isNumber := t.count()
		if t.is("double") && p.at(i+1).is("energy", "level") {
			return "2"
		}
		unit := p.at(i + 1)
		if unit.is("experience") {
			unit = p.at(i + 2)
		}
		counts := unit.is("level", "levels", "lvl", "energy", "life", "/", "per", "a") || points(p[i+1:]) > 0 || unit.kind == endToken
		if isNumber && n > 0 && counts && !p.at(i-1).is("-", "+", "natural", "a") {
			return strconv.Itoa(n)
		}
		if amount := firstAmount(t.inner); amount != "" {
			return amount
		}
	}
	return ""
}

// tieToNamedBlows puts a power such as "poison tail" on the blows that it names. One such as "poisoned arrows" is left
// out if there are none.
func (r *reader) tieToNamedBlows() {
	var kept []Special
	for _, s := range r.Specials {
		if text := scan(s.Text); s.Blows == nil && len(s.Words()) <= 2*maxNameWords && isEffect(text) && !text.hasRoll() {
			shot, told := len(text) == 2 && text.mentions(ammunition...), scan(strings.Join(s.AllWords(), " "))
			if s.Detail != "" && told.mentions("or") && told.mentions("bitten", "clawed", "stung", "touched") { // It names another blow too.
				told = text
			}
			for n, blow := range r.Routine {
				if name := scan(blow.Weapon().Text); (shot || isNatural(name)) && told.has(name.hasWord) || shot && strings.Contains(name.String(), "bow") {
					s.Blows = append(s.Blows, n+1)
				}
			}
			if shot && s.Blows == nil {
				r.leave("", text)
				continue
			}
		}
		kept = append(kept, s)
	}
	r.Specials = kept
}

// joinGaze gives a bare gaze among the attacks the effect that stands for it among the damage, as in "1 bite + gaze"
// with "1d6 + petrification".
func (r *reader) joinGaze() {
	gaze := slices.IndexFunc(r.Specials, func(s Special) bool { return slices.Equal(s.Words(), []string{"gaze"}) })
	effect := slices.IndexFunc(r.Specials, func(s Special) bool { return strings.HasPrefix(s.Text, "petrif") && len(s.Words()) == 1 })
	if gaze >= 0 && effect >= 0 {
		r.Specials[gaze] = Special{Text: "gaze (" + r.Specials[effect].Text + ")"}
		r.Specials = slices.Delete(r.Specials, effect, effect+1)
	}
}
