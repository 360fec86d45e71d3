package statblock

import "slices"

// withoutScores takes out each run of ability scores, such as "S 16, I 9, D 14", since their letters are also those of
// labels and classes. It returns the runs too.
func withoutScores(p phrase) (rest phrase, runs []phrase) {
	const fewest = 3
	for i := 0; i < len(p); i++ {
		end, count := i, 0
		for p[i].is("s", "st", "str", "strength") {
			next := len(p) - len(p[end:].trimStart())
			length := scoreLength(p[next:])
			if length == 0 || count > 0 && p[next].is("s") {
				break
			}
			end, count = next+length, count+1
		}
		if count < fewest {
			t := p[i]
			inner, within := withoutScores(t.inner)
			t.inner = inner
			rest, runs = append(rest, t), append(runs, within...)
			continue
		}
		rest, runs = append(rest, token{kind: signToken, text: ";", typed: ";"}), append(runs, p[i:end])
		i = end - 1
	}
	return rest, runs
}

var abilities = []string{
	"s", "st", "str", "strength", "i", "in", "int", "intelligence", "w", "wi", "wis", "wisdom", "d", "dx", "dex", "dexterity",
	"c", "cn", "co", "con", "constitution", "ch", "cha", "chr", "charisma",
}

// scoreLength returns the length of the "S 18/50", "Dex: 16 (+2)" or "D14" that a phrase starts with, or 0.
func scoreLength(p phrase) int {
	if p.at(0).kind == diceToken && p[0].text[0] == 'd' && !p.at(1).is("+", "/") {
		return 1
	}
	n := 1
	if p.at(n).is(":", "-") {
		n++
	}
	if p.at(0).kind != wordToken || !slices.Contains(abilities, p[0].text) || p.at(n).kind != numberToken || p.at(n+1).is("-") {
		return 0
	}
	if n += sum(p[n:], "/"); p.at(n).kind == groupToken {
		n++
	}
	return n
}

// hasScore reports whether a phrase has such as "W: 15".
func (p phrase) hasScore(letter string) bool {
	for i, t := range p {
		if t.is(letter) && p.at(i+1).is(":") && scoreLength(p[i:]) > 0 {
			return true
		}
	}
	return false
}
