package statblock

// A shape is how a phrase starts, if it is taken for an attack with its dice:
//
//	[count ["x"]] name ["x" count] ["(" remark ")"] [","] ["at"] [bonus] ["," | "for" | "@" | ":"] (roll | "(" [bonus ","] roll ")")
//
// It tells such an attack from what else may follow a plus or a semicolon.
type shape struct {
	name    phrase
	counted bool
	aimed   bool // it has a bonus to hit
	whole   bool // it has a name that is no effect's, and then dice
}

// isPlain reports whether it can only be an attack, and no more damage of the one before.
func (s shape) isPlain() bool { return s.whole && (s.counted || s.aimed || isNatural(s.name)) }

func shapeOf(p phrase) (s shape) {
	skip := func(texts ...string) {
		if p.at(0).is(texts...) {
			p = p[1:]
		}
	}
	if _, isNumber := p.at(0).count(); isNumber || p.at(0).is("a", "an") {
		s.counted, p = true, p[1:]
		skip("x")
	}
	n := 0
	for p.at(n).kind == wordToken && !p[n].is("x") && !p[n].is(functionWords...) {
		n++
	}
	if s.name, p = p[:n], p[n:]; p.at(0).is("x") && p.at(1).kind == numberToken {
		s.counted, p = true, p[2:]
	}
	if p.at(0).kind == groupToken && !p[0].inner.hasRoll() {
		p = p[1:]
	}
	parted := p.at(0).is(",")
	skip(",")
	skip("at")
	if p.at(0).kind == groupToken {
		p = p[0].inner
	}
	if _, length := bonusToHit(p); length > 0 {
		s.aimed, p = true, p[length:]
	}
	skip(",", "for", "@", ":")
	named := n > 0 && n <= maxNameWords && !isEffect(s.name) && !s.name.mentions(furtherWords...) && !addsDamage(s.name) && !isEffectUnit(s.name)
	s.whole = named && (isRoll(p) || isRoll(p.at(0).inner))
	s.whole = s.whole && (!parted || s.isPlain()) // Not such as "throws rocks, 3d6".
	return s
}
