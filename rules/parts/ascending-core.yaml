about: What an edition with ac_ascends stands on. A blow hits when d20 + attack bonus reaches the ascending AC.
uses: [core]

# A game may do without any of these.
tables:
  weapons: {}
  armors: {}
  monsters: {}

# The other built-in rules count AC downward and read a THAC0, so both are worked out here, and the edition need not
# think of them. The base of 19 makes AC 10 and a bonus of +0 the same as B/X's AC 9 and THAC0 19.
formulas:
  class_attack_bonus: fail("this edition gives its classes no attack bonus; give it a formula class_attack_bonus")
  monster_attack_bonus: hd
  unarmored_ascending_ac: if(has(armors["none"].ac), ascending_base - armors["none"].ac, 10)
  armor_ascending_ac: ascending_base - armor_ac     # of the armor alone, or of a monster's hide
  needs: foe.ascending_ac - attack_bonus - modifiers

  # A hit_die may be written 8 or d8.
  class_die: if(lowest(class.hit_die) in (1, highest(class.hit_die)), highest(class.hit_die),
    fail("a class's hit_die is one die, such as d8; class_dice says how many, and class_hp_plus what is added"))
  class_dice: max(level, 1)
  class_hp_plus: 0
  monster_die: 8

  ascending_base: 19
  unarmored_ac: ascending_base - unarmored_ascending_ac
  armor_ac: if(given(armor) and armor == "none", unarmored_ac, previous)
  thac0: if(class != "none" or given(hd), previous,
    fail("this combatant has no way to attack; give it an attack_bonus, or else a class, a monster or hd"))
  class_thac0: ascending_base - class_attack_bonus
  monster_thac0: ascending_base - monster_attack_bonus

  # The built-in house rules know four kinds of class. An alias says which of them one of the edition's is.
  class_group: if(class == "none", "none", has(class.group), class.group, class == "fighter", "fighter",
    class == "cleric", "cleric", class == "magic-user", "magic-user", class == "thief", "thief", class)
