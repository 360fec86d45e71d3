package statblock

import "slices"

// An item is one member of a list of attacks or of damage.
type item struct {
	joint  token // what parts it from the item before
	tokens phrase
}

// orJoint makes an item a choice.
var orJoint = token{kind: wordToken, text: "or"}

func (it item) isAlternative() bool { return it.joint.is("or") }

// items cuts a list at its commas, slashes, "and"s and "or"s.
func items(p phrase) []item {
	list := []item{{}}
	for i, t := range p {
		last := &list[len(list)-1]
		switch {
		case t.is(",") && p.at(i+1).is("usually", "typically", "normally", "often", "generally", "such"): // It goes on to say which.
		case t.is(".") && p.at(i-1).kind == diceToken && p.at(i+1).kind == diceToken: // A slip for a comma.
			list = append(list, item{joint: token{kind: signToken, text: ","}})
		case t.is("and", "&") && isRoll(p[i+1:]) && isRoll(last.tokens) && isElement(p.at(i+1+sum(p[i+1:], "+", "-"))): // 1d8 and 1d6 cold
			last.tokens = append(last.tokens, token{kind: signToken, text: "+", typed: "+", gap: t.gap})
		case t.is("+") && isRoll(last.tokens) && isRepeated(last.tokens) && isRoll(p[i+1:]) && i+1+sum(p[i+1:], "+", "-") == len(p): // 1-4 (x2) + 1-8
			list = append(list, item{joint: token{kind: signToken, text: "/"}})
		case t.is("+") && last.tokens.hasRoll() && p.at(i+2).is("x") && isRoll(afterCount(p[i+1:])): // 1d8 + 2 x 1d4
			list = append(list, item{joint: token{kind: signToken, text: "/"}})
		case isRoll(last.tokens) && sum(last.tokens, "+", "-") == len(last.tokens) && isRoll(p[i:]): // Only a space parts them.
			joint := token{kind: signToken, text: "/"}
			if after := p[i+sum(p[i:], "+", "-"):]; after.words() >= 2 && !after[0].is("or", "and", "plus") { // They start a remark.
				joint.text = ","
			}
			list = append(list, item{joint: joint, tokens: phrase{t}})
		case !t.is(",", ";", "/", "|", "&", "and", "or", "then") || isWithin(p, i, last.tokens):
			last.tokens = append(last.tokens, t)
		case len(last.tokens) > 0:
			list = append(list, item{joint: t})
		case !last.isAlternative() && len(list) > 1:
			last.joint = t
		}
	}
	if list = slices.DeleteFunc(list, func(it item) bool { return len(it.tokens.trim()) == 0 }); len(list) > 0 {
		list[0].joint = token{}
	}
	return list
}

// isWithin reports whether a slash or an "or" belongs to the item that stands before it, as those of "1d4/round",
// "range 20/40/60" and "save or die" do.
func isWithin(p phrase, i int, item phrase) bool {
	next := p.at(i + 1)
	if p[i].is("or") {
		outcomes := item.cut("save")
		return len(outcomes) > 1 && !outcomes[len(outcomes)-1].mentions("or") || next.is("more", "better", "less", "die")
	}
	perUnit := next.is("round", "rd", "rnd", "r", "turn", "day", "level", "hd", "pack", "swarm", "group")
	ranged := item.mentions("range", "ranges") && next.kind == numberToken && !isRoll(p[i+1:])
	start := i - len(item)
	return p[i].is("/") && (perUnit || bonusAgainst(p[i:]) > 0 || p.at(i-2).is("on") || ranged || start > 0 && isRanges(p[start:]))
}

// bonusAgainst returns the length of the "/+3 vs. undead" that a phrase starts with, or 0.
func bonusAgainst(p phrase) int {
	if _, length := p[1:].signed(); length == 0 || !p[0].is("/") || !p.at(3).is("vs", "versus", "against") {
		return 0
	}
	foes := p[4:].trimStart()
	return len(p) - len(foes) + foes.words()
}

// isRepeated reports whether a phrase ends with such as "x2" or "(x2)".
func isRepeated(p phrase) bool {
	times := p.at(len(p) - 1).inner
	if times == nil {
		times = p[max(0, len(p)-2):]
	}
	return len(times) == 2 && times[0].is("x") && times[1].kind == numberToken
}

// isRanges reports whether a phrase starts with a missile's three ranges, as in "10/20/30".
func isRanges(p phrase) bool {
	const step = 5 // feet or yards
	short, _ := p.at(0).number()
	medium, _ := p.at(2).number()
	long, _ := p.at(4).number()
	return sum(p, "/") == 5 && 0 < short && short < medium && medium < long && short%step+medium%step+long%step == 0
}
