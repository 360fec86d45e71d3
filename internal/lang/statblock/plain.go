package statblock

import (
	"html"
	"regexp"
	"strings"

	"github.com/tohit-sim/tohit/internal/lang/source"
)

var keyboard = strings.NewReplacer("½d", " 1/2 d", "½D", " 1/2 D", "½", " 1/2", "¼", " 1/4", "¾", " 3/4", "⅓", " 1/3", "⅛", " 1/8", "⁄", "/", "×", " x ", "…", "..",
	"’", "'", "′", "'", "″", `"`, "”", `"`, "\r", "", "Ø", "0", "ø", "0", "'''", " ", "{{", "\n", "}}", "\n", "{", "(", "}", ")", "ﬁ", "fi", "ﬂ", "fl", "--", "-")

// rewrites undo what web pages, forums and PDFs do to text, in this order.
var rewrites = []struct {
	pattern *regexp.Regexp
	with    string
}{
	{regexp.MustCompile(`<!-[^<>]*->`), " "}, // A comment, whose dashes are single by now.
	{regexp.MustCompile(`(?i)<br ?/?>|</(?:p|li|tr|div|h\d)>`), "\n"},
	{regexp.MustCompile(`(?i)</?(?:b|i|u|em|strong|p|li|ul|tr|td|th|div|span|h\d|hr)(?: [^<>]*=[^<>]*)?>|\[/[biu]\]`), " "},
	{regexp.MustCompile(`(?i)\[[biu]\](\S)`), " $1"},
	{regexp.MustCompile(`\[([^][]+)\]\((?:https?:|[#/]|[\w./-]+\.(?:md|html?)\b)[^()]*\)|\[\[(?:[^][|]*\|)?(\pL[^][]*)\]\]`), "$1$2"}, // Links.
	{regexp.MustCompile(`<(\pL|\d+[-d]\d|[-+]\d)`), "$1"},                                                                             // Brackets for an editor's additions, whose other end is dropped later.
	{regexp.MustCompile(`(?m)(^|\s)(\pL{2,})-\n(\p{Ll}{2})`), "$1$2$3"},                                                               // A word broken at the end of a line.
	{regexp.MustCompile(`(\pL)[:\s]*\.(?: ?\.){2,}\s*([-+\d])`), "$1: $2"},                                                            // A row of dots before a value.
	{regexp.MustCompile(`(?i)(\pL)((?:armou?r\s+class|hit\s+dice)\s*:)`), "$1 $2"},
	{regexp.MustCompile(`(?m)(^(?:Attacks|Damage|Save As|Size)|\bSv)(\p{Lu}[\p{Ll}\d])`), "$1 $2"}, // A label that is glued to a word.
	{regexp.MustCompile(`[☐□❑][☐□❑\s]*(\d)`), ", $1"},                                              // Boxes to tick part one monster's hit points from the next's.
	{regexp.MustCompile(`(\S)[ \t]+[•·][ \t]`), "$1; "},                                            // Bullets within a line part its fields.
	{regexp.MustCompile(`(?i)(\d)\s+minus\s+(\d)`), "$1-$2"},
	{regexp.MustCompile(`(?i)(\d)\s+times\s+(\d)`), "$1 x $2"},
	{regexp.MustCompile(`(?i)(\d)-in-(\d)`), "$1 in $2"},
	{regexp.MustCompile(`(?i)\bh\.p\b\.?`), "hp"},
	{regexp.MustCompile(`(\d)\\(d?\d)`), "$1/$2"},
	{regexp.MustCompile(`(?i)([;,]\s*)ho(\s+\d)`), "${1}HD$2"},                          // A scanner's mistake.
	{regexp.MustCompile(`(?i)(?:(d\d+) ?\* ?|(\d)\*)(d?\d+(?:$|[^\dh]))`), "$1$2 x $3"}, // A star for "times", which is otherwise dropped.
	{regexp.MustCompile(`(?i)(\pL)\*([2-9][\s(]+\d*d\d)`), "$1 x $2"},
	{regexp.MustCompile(`(\d)(?:~|\.\.)(\d)`), "$1-$2"},
	{regexp.MustCompile(`(?i)\b2(?:[-\s]*handed|-?h)(\s+\pL)`), "two-handed$1"},
	{regexp.MustCompile(`(?i)\b[il](d\d)|(\b(?:d|dmg|dam|damage)[:\s]+|\d/)[il](-\d)`), "${2}1$1$3"}, // A scanner's letter for the figure.
}

// plain returns text as it would be typed.
func plain(text string) string {
	text = keyboard.Replace(source.Plain(html.UnescapeString(text)))
	for _, r := range rewrites {
		text = r.pattern.ReplaceAllString(text, r.with)
	}
	return text
}
