package statblock

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind uint8

const (
	endToken tokenKind = iota // what lies past either end of a phrase
	numberToken
	diceToken
	wordToken
	signToken
	groupToken // brackets, with what is between them
	rateToken  // such as "3/2" or "every other round", in a field of attacks
)

// A gap is the white space before a token.
type gap uint8

const (
	noGap gap = iota
	space
	lineBreak
	paragraph
)

type token struct {
	kind  tokenKind
	text  string // in lower case; of a group, its opening bracket
	typed string
	gap   gap
	inner phrase
}

func (t token) is(texts ...string) bool {
	return t.kind != groupToken && slices.Contains(texts, t.text)
}

func (t token) isFigure() bool { return t.kind == numberToken || t.kind == diceToken }

func (t token) isSeparator() bool { return t.is(",", ";", "|", ".") }

// number returns the value of a whole number, which is past every limit if it has too many digits.
func (t token) number() (int, bool) {
	if t.kind != numberToken || strings.Contains(t.text, ".") {
		return 0, false
	}
	n, _ := strconv.ParseInt(t.text, 10, 32) // On overflow, the largest.
	return int(n), true
}

var numberWords = strings.Fields("one two three four five six seven eight nine ten eleven twelve")

// count is number, for one that may be spelled out.
func (t token) count() (int, bool) {
	if at := slices.Index(numberWords, t.text); at >= 0 {
		return at + 1, true
	}
	return t.number()
}

var (
	// A label may be glued to its figure, as in D1-6 and D1d8.
	gluedLabel = regexp.MustCompile(`^(?i:d(?:\d+d\d|([1-3])-(\d+)))`)
	diceForm   = regexp.MustCompile(`^(?i:\d*d(?:\d+|%)(?:!|k[hl]\d+){0,2})`)
	numberForm = regexp.MustCompile(`^\d+(?:\.\d+)?`)
	wordForm   = regexp.MustCompile(`^(?i:thac0|\pL+(?:['-]\pL+)*)`)
)

// scan cuts text into tokens. Asterisks, which mark special abilities or bold type, are dropped with other markup.
func scan(text string) phrase {
	text = plain(text)
	var flat phrase
	before := lineBreak
	for text != "" {
		r, width := utf8.DecodeRuneInString(text)
		switch {
		case r == '\n' && len(flat) > 0:
			before = min(max(before+1, lineBreak), paragraph)
		case unicode.IsSpace(r), strings.ContainsRune("•·>", r), unicode.Is(unicode.So, r) && r != '°': // Bullets, and boxes to tick.
			before = max(before, space)
		case strings.ContainsRune("*_`\\", r), (r == ',' || r == ';') && flat.at(len(flat)-1).is(string(r)):
		default:
			var kind tokenKind
			kind, width = firstToken(text)
			flat = append(flat, token{kind: kind, text: strings.ToLower(text[:width]), typed: text[:width], gap: before})
			before = noGap
		}
		text = text[width:]
	}
	return nest(flat)
}

func firstToken(text string) (kind tokenKind, width int) {
	r, width := utf8.DecodeRuneInString(text)
	if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
		return signToken, width
	}
	text = text[:min(len(text), 100)] // Longer than any word, and it keeps each match short.
	if m := gluedLabel.FindStringSubmatch(text); m != nil && (m[1] == "" || len(m[2]) > 1 || m[2] > m[1]) {
		return wordToken, 1
	}
	for _, form := range []struct {
		kind    tokenKind
		pattern *regexp.Regexp
	}{{diceToken, diceForm}, {numberToken, numberForm}, {wordToken, wordForm}} {
		if found := form.pattern.FindString(text); found != "" {
			return form.kind, len(found)
		}
	}
	return signToken, width
}

// maxDepth is how deep brackets nest. Deeper ones stay plain signs.
const maxDepth = 8

// nest makes a group of each pair of brackets. One without its partner stays a sign.
func nest(flat phrase) phrase {
	var out phrase
	var open []int
	for _, t := range flat {
		if t.is(")", "]") && len(open) > 0 {
			at := open[len(open)-1]
			out[at].kind, out[at].inner = groupToken, slices.Clone(out[at+1:])
			out, open = out[:at+1], open[:len(open)-1]
			continue
		}
		if t.is("(", "[") && len(open) < maxDepth {
			open = append(open, len(out))
		}
		out = append(out, t)
	}
	return out
}

var spreadsheetNumber = regexp.MustCompile(`^[-+]?\d+(?:\.\d+)?(?:[eE][-+]?\d{1,2})?$`)

// PlainNumber undoes a spreadsheet's 3.00 and 1E+00.
func PlainNumber(text string) string {
	if !strings.ContainsAny(text, ".eE") || !spreadsheetNumber.MatchString(text) {
		return text
	}
	n, _ := strconv.ParseFloat(text, 64) // The pattern lets only numbers through.
	return strconv.FormatFloat(n, 'f', -1, 64)
}
