package statblock

import (
	"slices"
	"strings"
)

// These lists are the English by which the parts of an attack are told apart. None says what a word does in a fight: that is for
// a rule set, in its tables of weapons and of block words.
var (
	// bodyParts are names that say nothing more of a blow, beside its dice.
	bodyParts = scan("bite claw talon horn tail fist beak hoof hooves tusk gore sting tentacle kick butt touch pincer slam stinger paw fang head mandible " +
		"wing peck pseudopod tendril maw jaw antler punch stomp")

	// effectStems start the words that books print in place of damage, for a blow that does something else.
	effectStems = strings.Fields(`age aging attach bind blind blood breath charm confus constrict corro curse dea destroy die disarm diseas
		disintegrat dissol drain drown energy engulf entangl fear gaze grab grapple hold hug immobil infect insan level nause paraly petrif poison
		rot rusting rusts see slay sleep slime slow smother special spell spore stench stink stone stun suffocat swallow toxi trip venom weak web wither`)

	// powerNames are those of attacks that need no roll to hit, and areaNames those of them that reach many foes.
	powerNames = strings.Fields("special spell spells gaze breath hug swallow see ray rays")
	areaNames  = strings.Fields("breath gaze")

	// wholeRoundNames are those of attacks that are made in place of a routine.
	wholeRoundNames = strings.Fields("trample")

	// thrownNames are those of missiles that no table of weapons has.
	thrownNames = strings.Fields("rock rocks boulder boulders thrown hurled")

	// ammunition is what a power may ride on, that no blow in melee has.
	ammunition = strings.Fields("arrow arrows dart darts bolt bolts")

	// elements name further damage of the same blow, and woundKinds only describe it.
	elements   = strings.Fields("acid fire flame heat cold frost electrical electricity lightning shock")
	woundKinds = strings.Fields("blunt piercing slashing bludgeoning")

	// plainWeapon has the words of "by weapon type" and its like, which say nothing of the weapon.
	plainWeapon = scan("by as per a the its or type melee normal weapon wpn any various varies with depends on according to used carried wielded")

	// furtherWords stand before more damage of the same blow.
	furtherWords = strings.Fields("extra additional bonus further")

	// pairWords may count two of an attack, or only describe one.
	pairWords = strings.Fields("double twin dual paired")

	// rateUnits are what damage may be so much "per", other than a blow.
	rateUnits = strings.Fields("round rd rnd r turn segment minute hour day night week level lvl hd die dice point hp foot age size category previous successive")

	// conditionWords start what says when dice count.
	conditionWords = strings.Fields("if when while against vs versus")

	deadlyWords = strings.Fields("die dies death deadly fatal lethal")

	// leaders are those whose figures may follow a block.
	leaders = strings.Fields("leader chief chieftain captain sergeant king queen shaman")

	// asideNames are those of dice that are listed with the attacks, but are no blow.
	asideNames = strings.Fields("charge ongoing bleed bleeding crit critical regen regenerates heals explodes")

	// denials say that a power is not the monster's own.
	denials = strings.Fields("immune immunity immunities unaffected resistant resistance resists vulnerable not")

	// functionWords do not end a value, so a label that follows one is part of a sentence.
	functionWords = strings.Fields("an the of to in on at for per as by if is are has have with against its their up within than when from")
)

func isNatural(name phrase) bool { return namesAttack(name, attack{name: bodyParts}) }

// isEffect reports whether words name something that is done in place of damage.
func isEffect(p phrase) bool {
	return p.mentions("rust", "save", "none", "nil") || p.has(func(t token) bool {
		return t.kind == wordToken && slices.ContainsFunc(effectStems, func(stem string) bool { return strings.HasPrefix(t.text, stem) })
	})
}

// mayBeWeapon reports whether a name is neither a part of the body nor an effect.
func mayBeWeapon(name phrase) bool { return name != nil && !isNatural(name) && !isEffect(name) }

func isElement(t token) bool { return t.is(elements...) }

func isPlural(name phrase) bool {
	last := name.at(len(name) - 1).text
	return strings.HasSuffix(last, "s") && !strings.HasSuffix(last, "ss")
}

// namesAttack reports whether words beside some dice are an attack's name.
func namesAttack(words phrase, a attack) bool {
	return len(words) <= maxNameWords && words.has(a.name.hasWord)
}

// hasWord reports whether a phrase has a word, in the singular or the plural.
func (p phrase) hasWord(word token) bool {
	stem := func(t token) string { return strings.TrimRight(t.text, "es") }
	return word.kind == wordToken && p.has(func(own token) bool { return stem(own) == stem(word) })
}

// hasWords reports whether a phrase has every token of another, as hasWord finds them.
func (p phrase) hasWords(words phrase) bool {
	return !slices.ContainsFunc(words, func(t token) bool { return !p.hasWord(t) })
}
