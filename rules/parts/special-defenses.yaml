about: The undead, monsters that only silver or magic can hurt, and the troll's regeneration, as B/X has them.
edition: bx
uses: [regeneration]

# A listed monster has each trait from the column of that name in its row.
traits:
  undead: = has(monster.undead) and monster.undead      # poison, paralysis, drains, sleep and hold do nothing to it
  hit_only_by: = if(has(monster.hit_only_by), monster.hit_only_by, "anything")                # silver or magic
  half_damage_from: = if(has(monster.half_damage_from), monster.half_damage_from, "nothing")  # silver or everything
  silver: false                                         # its weapon is
  magic_weapon: false                                   # though it is given no plus
  regeneration: = if(has(monster.regeneration), monster.regeneration, 0)
  regeneration_delay: = if(has(monster.regeneration_delay), monster.regeneration_delay, 0)    # rounds, from its first wound

counters:
  rounds_wounded: {start: 0, max: regeneration_delay + 1}

formulas:
  # Spells and breath hurt anything. Our reading: so do the claws of a monster that is itself proof against weapons, or
  # has 5 hit dice or more.
  mighty_monster: hd >= 5
  strikes_as_magic: weapon_plus > 0 or magic_weapon or natural_attacks and (hit_only_by != "anything" or mighty_monster)
  can_hurt_foe: if(foe.hit_only_by == "anything", true,
    foe.hit_only_by == "silver", strikes_as_magic or silver,
    foe.hit_only_by == "magic", strikes_as_magic,
    fail("its foe's trait hit_only_by must be magic, silver or anything"))
  damage_is_halved: if(half_damage_from == "nothing", false,
    half_damage_from == "silver", from_blow and foe.silver and not foe.strikes_as_magic,
    half_damage_from == "everything", true,
    fail("the trait half_damage_from must be silver, everything or nothing"))
  damage: if(can_hurt_foe, previous, 0)
  miss_damage: if(can_hurt_foe, previous, 0)
  spoils: previous and (casting or can_hurt_foe)

  regenerates_now: previous and (regeneration_delay == 0 or rounds_wounded > regeneration_delay)

triggers:
  # This holds even where a later rule replaces damage.
  - event: before_damage
    when: not foe.can_hurt_foe and from_blow
    set: {incoming: 0}
  - event: before_damage
    when: damage_is_halved
    set: {incoming: incoming / 2}

  - event: damaged
    when: regeneration_delay > 0 and rounds_wounded == 0
    set: {rounds_wounded: 1}
  - event: round_end
    when: regeneration_delay > 0 and rounds_wounded > 0
    set: {rounds_wounded: rounds_wounded + 1}
