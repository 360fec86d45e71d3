about: The words of a stat block that give a monster a trait, where the rules have that trait.

# A row applies to a power that has a word starting with each of the row's, and none starting with any under unless,
# where one of three letters or fewer must be the whole word. For each trait, the first row that applies counts.
# With figure, a number or dice among the words take the place of value.
# blows says on which blows a trait rides when the block does not say; a trait with none belongs to the whole monster.
# A row with weapon there goes by the name of each blow alone, in which a weapon's plus counts as the word "magic".
tables:
  block_words:
    columns:        [       trait,  value, figure, blows, unless]
    poison:         [      poison,   true,    "-",  last, breath gas cloud spit spore spray gaze non detect neutraliz nonlethal paraly sleep halluc ignor flesh]
    venom:          [      poison,   true,    "-",  last, breath gas cloud spit spore spray gaze non paraly venomless nonlethal sleep]
    paraly:         [   paralysis,   true,    "-",   all, breath gas cloud gaze ray spell fear stare shriek howl song]
    energy drain:   [       drain,      1, number,   all, str con gaze strength constitution]
    level drain:    [       drain,      1, number,   all, str con gaze strength constitution]
    gaze petrif:    [        gaze,   true,    "-",   "-", "-"]
    gaze stone:     [        gaze,   true,    "-",   "-", "-"]
    stare petrif:   [        gaze,   true,    "-",   "-", "-"]
    petrif:         [     petrify,   true,    "-",   all, breath gaze ray stare]
    breath:         [      breath,      3,    "-",   "-", petrif stone sleep paraly water hold]
    regen:          [regeneration,      3, number,   "-", turn hour day]
    hug:            [         hug,    2d8,   dice,   "-", huge]
    blood drain:    [ blood_drain,    1d3,   dice,   "-", con constitution]
    blood suck:     [ blood_drain,    1d3,   dice,   "-", con constitution]
    swallow:        [     swallow,    3d6,   dice,   "-", "-"]
    silver hit:     [ hit_only_by, silver,    "-",   "-", half]
    silver weapon:  [ hit_only_by, silver,    "-",   "-", half carr wield vulnerab double extra]
    only silver:    [ hit_only_by, silver,    "-",   "-", half]
    only magic:     [ hit_only_by,  magic,    "-",   "-", half spell cure curab]
    magic weap hit: [ hit_only_by,  magic,    "-",   "-", half as]
    better weapon:  [ hit_only_by,  magic,    "-",   "-", half]
    immune non weapon:     [hit_only_by, magic, "-", "-", half blunt edged]
    immune normal weapon:  [hit_only_by, magic, "-", "-", half magic]
    undead:         [      undead,   true,    "-",   "-", turn control command summon creat animat detect destroy rise vs versus against]
    silver:         [      silver,   true,    "-", weapon, silverback]
    magic:          [magic_weapon,   true,    "-", weapon, non nonmagic missile magician]

  # For a character of a class that the edition lacks, and with no THAC0 of its own: the class that attacks most like it.
  block_classes:
    columns:     [   nearest, short]
    paladin:     [   fighter, pal p anti-paladin]
    ranger:      [   fighter, rgr r]
    barbarian:   [   fighter, bar bbn brb]
    cavalier:    [   fighter, cav]
    knight:      [   fighter, kt]
    druid:       [    cleric, drd dr]
    monk:        [    cleric, mnk mk]
    illusionist: [magic-user, ill i]
    necromancer: [magic-user, nec]
    assassin:    [     thief, asn a]
    acrobat:     [     thief, acr]
    bard:        [     thief, brd b]
