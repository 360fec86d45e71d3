about: The words of a stat block that give a monster a trait, where the rules have that trait.

# A row applies to a power that has a word starting with each of the row's, and none starting with any under unless. For
# each trait, the first row that applies counts. With figure, a number or dice among the words take the place of value.
# blows says on which blows a trait rides when the block does not say; a trait with none belongs to the whole monster.
# A row with weapon there goes by the name of each blow alone, in which a weapon's plus counts as the word "magic".
tables:
  block_words:
    columns:        [       trait,  value, figure, blows, unless]
    poison:         [      poison,   true,    "-",  last, breath gas cloud spit spore spray gaze non detect neutraliz]
    venom:          [      poison,   true,    "-",  last, breath gas cloud spit spore spray gaze non paraly venomless]
    paraly:         [   paralysis,   true,    "-",   all, breath gas cloud gaze ray spell fear]
    energy drain:   [       drain,      1, number,   all, str con gaze]
    level drain:    [       drain,      1, number,   all, str con gaze]
    gaze petrif:    [        gaze,   true,    "-",   "-", "-"]
    gaze stone:     [        gaze,   true,    "-",   "-", "-"]
    petrif:         [     petrify,   true,    "-",   all, breath gaze ray]
    breath:         [      breath,      3,    "-",   "-", petrif stone sleep paraly water]
    regen:          [regeneration,      3, number,   "-", turn hour day]
    hug:            [         hug,    2d8,   dice,   "-", huge]
    blood drain:    [ blood_drain,    1d3,   dice,   "-", con]
    blood suck:     [ blood_drain,    1d3,   dice,   "-", con]
    swallow:        [     swallow,    3d6,   dice,   "-", "-"]
    silver hit:     [ hit_only_by, silver,    "-",   "-", half]
    silver weapon:  [ hit_only_by, silver,    "-",   "-", half carr wield]
    only silver:    [ hit_only_by, silver,    "-",   "-", half]
    only magic:     [ hit_only_by,  magic,    "-",   "-", half spell]
    magic weap hit: [ hit_only_by,  magic,    "-",   "-", half]
    better weapon:  [ hit_only_by,  magic,    "-",   "-", half]
    immune non weapon:     [hit_only_by, magic, "-", "-", half]
    immune normal weapon:  [hit_only_by, magic, "-", "-", half magic]
    undead:         [      undead,   true,    "-",   "-", turn control command summon creat animat]
    silver:         [      silver,   true,    "-", weapon, silverback]
    magic:          [magic_weapon,   true,    "-", weapon, non missile magician]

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
