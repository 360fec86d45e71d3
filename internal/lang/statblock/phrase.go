package statblock

import (
	"slices"
	"strings"
)

// A phrase is a run of tokens.
type phrase []token

// at returns a token, or an endToken past either end.
func (p phrase) at(i int) token {
	if i < 0 || i >= len(p) {
		return token{}
	}
	return p[i]
}

// String returns the phrase in lower case, on one line.
func (p phrase) String() string { return strings.ToLower(p.typed()) }

var closing = strings.NewReplacer("(", ")", "[", "]")

func (p phrase) typed() string {
	var b strings.Builder
	for i, t := range p {
		if i > 0 && t.gap != noGap {
			b.WriteByte(' ')
		}
		b.WriteString(t.typed)
		if t.kind == groupToken {
			b.WriteString(t.inner.typed() + closing.Replace(t.text))
		}
	}
	return b.String()
}

// tight returns the tokens with nothing between them, as package notation reads them.
func (p phrase) tight() string {
	var b strings.Builder
	for _, t := range p {
		b.WriteString(t.text)
	}
	return b.String()
}

// trim drops the punctuation at both ends.
func (p phrase) trim() phrase {
	p = p.trimStart()
	for last := p.at(len(p) - 1); last.isSeparator() || last.is(":", "-", "/", "#", "(", "[", ")", "]"); last = p.at(len(p) - 1) {
		p = p[:len(p)-1]
	}
	return p
}

func (p phrase) trimStart() phrase {
	for p.at(0).isSeparator() || p.at(0).is(":", "=") {
		p = p[1:]
	}
	return p
}

// firstLine returns a phrase up to its first line break.
func (p phrase) firstLine() phrase {
	for i := 1; i < len(p); i++ {
		if p[i].gap >= lineBreak {
			return p[:i]
		}
	}
	return p
}

// unwrap returns what is inside a phrase that is all in brackets.
func (p phrase) unwrap() phrase {
	if len(p) == 1 && p[0].kind == groupToken {
		return p[0].inner
	}
	return p
}

// has reports whether any token passes a test, in brackets or out.
func (p phrase) has(test func(token) bool) bool {
	return slices.ContainsFunc(p, func(t token) bool { return test(t) || t.inner.has(test) })
}

func (p phrase) mentions(words ...string) bool {
	return p.has(func(t token) bool { return t.is(words...) })
}

// cut parts a phrase at the given signs or words, outside brackets.
func (p phrase) cut(at ...string) []phrase {
	var parts []phrase
	start := 0
	for i, t := range p {
		if t.is(at...) {
			parts, start = append(parts, p[start:i]), i+1
		}
	}
	return append(parts, p[start:])
}

// upTo returns the first part that cut would.
func (p phrase) upTo(at ...string) phrase {
	if end := slices.IndexFunc(p, func(t token) bool { return t.is(at...) }); end >= 0 {
		return p[:end]
	}
	return p
}

// isNone reports whether a value says that there is nothing.
func (p phrase) isNone() bool {
	return slices.Contains([]string{"", "none", "nil", "no", "n/a", "na", "-", "0", "nodamage", "noattack", "noattacks"}, p.tight()) &&
		!p.has(func(t token) bool { return t.kind == groupToken })
}

// signed reads a number with its sign from the start of a phrase, and returns how many tokens that took, or 0.
func (p phrase) signed() (n, length int) {
	n, ok := p.at(1).number()
	switch {
	case ok && p[0].is("+"):
		return n, 2
	case ok && p[0].is("-"):
		return -n, 2
	}
	return 0, 0
}

// integer is signed, for a number that need not have a sign.
func (p phrase) integer() (n, length int) {
	if n, ok := p.at(0).number(); ok {
		return n, 1
	}
	return p.signed()
}

// andAHalf returns the whole part of the "2.5" or "2 1/2" that a phrase starts with, and how many tokens that took, or 0.
func (p phrase) andAHalf() (whole string, length int) {
	switch whole, isDecimal := strings.CutSuffix(p.at(0).text, ".5"); {
	case p.at(0).kind != numberToken:
	case isDecimal:
		return whole, 1
	case len(p) >= 4 && p[1:4].tight() == "1/2":
		return whole, 4
	}
	return "", 0
}

// startsWithFigure reports whether a phrase starts with a number or dice, perhaps after a sign or in brackets.
func (p phrase) startsWithFigure() bool {
	first := p.at(0)
	return first.isFigure() || first.is("+", "-", "<") && p.at(1).isFigure() || first.text == "[" && first.inner.startsWithFigure()
}

// isOrdinal reports whether a phrase starts with such as "2nd".
func isOrdinal(p phrase) bool {
	return p.at(0).kind == numberToken && p.at(1).is("st", "nd", "rd", "th")
}

// words returns how many words the phrase starts with.
func (p phrase) words() int {
	n := 0
	for p.at(n).kind == wordToken {
		n++
	}
	return n
}
