package statblock

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tohit-sim/tohit/internal/lang/notation"
)

// A Cell is one value in a monster's row, under its column's heading.
type Cell struct{ Heading, Text string }

// ParseRow reads a monster's row. Cells under headings that [FieldOf] does not know are passed over. A fault comes back
// as a [FieldError].
func ParseRow(cells []Cell) (*Block, error) {
	var fields []entry
	hasScores := slices.ContainsFunc(cells, func(c Cell) bool { return strings.EqualFold(c.Heading, "W") })
	for _, c := range cells {
		if l, known := headingLabel(c.Heading); known && strings.Trim(c.Text, " -?") != "" {
			if len(c.Text) > MaxLength {
				return nil, &FieldError{l.field, c.Heading, fmt.Errorf("the cell is longer than the limit of %d characters", MaxLength)}
			}
			if err := checkCell(l.field, c.Text); err != nil {
				return nil, &FieldError{l.field, c.Heading, err}
			}
			if l.key == "d" && hasScores {
				continue // Dexterity, whose bonus is in the other figures already.
			}
			text := decimalComma.ReplaceAllString(c.Text, "0.$1")
			if l.key == "damagedie" && slices.Contains(dieSizes, text) {
				text = "d" + text
			}
			e := entry{label: l, typed: c.Heading, value: scan(PlainNumber(text)).trim()}
			if _, length := e.value.signed(); l.field == Attacks && length == len(e.value) && length > 0 {
				e.field = AttackBonus
			}
			fields = append(fields, e)
		}
	}
	r := &reader{isRow: true}
	r.undoLayout(fields)
	if err := r.read(r.oneOfEach(fields)); err != nil {
		return nil, err
	}
	if r.damage != nil && r.damage.value.tight() == "n/a" && len(r.Routine) > 0 {
		return nil, &FieldError{Damage, r.damage.typed, errors.New("n/a is no figure; write dice, or none for a blow that does no damage")}
	}
	r.noteBareCount()
	return &r.Block, nil
}

var dieSizes = strings.Fields("2 3 4 6 8 10 12 20")

// noteBareCount warns of a number under "Atk", which may be a bonus whose plus a spreadsheet has dropped.
func (r *reader) noteBareCount() {
	ascends := r.AC != nil && (r.AC.Ascending || r.AC.Value >= notation.WorstArmorType)
	alike := len(r.Routine) > 1 && r.damage != nil && len(items(r.damage.value)) == 1
	if ascends && alike && r.THAC0 == nil && r.AttackBonus == nil && slices.Contains([]string{"atk", "att", "attack"}, r.keys[Attacks]) && isCount(r.attacks.value) {
		r.note("the %v under %s is taken as its number of attacks; head the column #AT, or AB if it is a bonus", r.attacks.value, r.attacks.typed)
	}
}

// oneOfEach joins the columns of a routine. Of any others that give the same field it keeps the first, and reports the
// second if it differs.
func (r *reader) oneOfEach(all []entry) (kept []entry) {
	for _, e := range all {
		first := slices.IndexFunc(kept, func(earlier entry) bool { return earlier.field == e.field })
		switch {
		case first < 0 && e.field == Damage && isNumbered(e.typed) && !strings.HasSuffix(e.typed, "1"):
			kept = append(kept, e)
			r.note("%s is taken as the first of all its blows, since none comes before it", e.typed)
		case first < 0 || e.field >= Powers || e.field == Save:
			kept = append(kept, e)
		case e.field.isBlows() && isNumbered(e.typed) && isNumbered(kept[first].typed):
			if !e.value.isNone() {
				kept[first].value = slices.Concat(kept[first].value, scan("/"), e.value)
			}
		case e.field == Attacks && isCount(kept[first].value) != isCount(e.value): // One counts them, and one names them.
			count, names := kept[first].value, e.value
			if isCount(names) {
				count, names = names, count
			}
			kept[first].value = phrase{count[0], {kind: groupToken, text: "(", typed: "(", gap: space, inner: names}}
		case e.field != Name && kept[first].value.String() != e.value.String():
			r.leave("the second column for "+strings.ToLower(kept[first].typed)+",", e.value)
		}
	}
	return kept
}

func isNumbered(heading string) bool { return strings.TrimRight(heading, "123456789") != heading }

func isCount(p phrase) bool { return len(p) == 1 && p[0].kind == numberToken }

var (
	decimalComma     = regexp.MustCompile(`^0,(\d+)$`)
	trailingMinus    = regexp.MustCompile(`^\d+ ?-$`)
	spreadsheetError = regexp.MustCompile(`^(?i:#[a-z/0]+[!?]|#n/a|err:\d+)$`)
	spreadsheetDate  = regexp.MustCompile(`^(?i:(?:\d+[- .]+)?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[- .]+\d+)*|` +
		`\d\d?[/.]\d\d?[/.]20\d\d|20\d\d-\d\d-\d\d)$`)
)

// checkCell refuses what a spreadsheet puts in place of a figure.
func checkCell(field Field, text string) error {
	switch {
	case field == Name || field == Appearing || field > Damage:
	case spreadsheetError.MatchString(text):
		return fmt.Errorf("%s is no figure", text)
	case trailingMinus.MatchString(text):
		return fmt.Errorf("%s has a minus after it; put that first if the figure is negative, or else finish it, as in 1-1 or 1-6", text)
	case spreadsheetDate.MatchString(text):
		return fmt.Errorf("%s is a date, which a spreadsheet makes of such as 1-6 or 1/2; format the column as text, and type it again", text)
	}
	return nil
}
