# The tags of the 3D figure: those of `person`, and these. An attribute's first option is the one
# that a figure has when nothing is said of it.
attributes:
  top: [sweater, t_shirt, tank_top, shirt, polo, hoodie, jacket, suit, coat, raincoat, lab_coat,
        dress, gown, robe, overalls, armour, spacesuit, turtleneck, cardigan, waistcoat, puffer,
        tunic, jersey, scrubs, uniform, chef_jacket, hi_vis, hero_suit]
  sleeves: [usual, short, long, none]
  top_pattern: &patterns [plain, stripes, pinstripes, checks, dots, floral, stars, camouflage]
  bottom: [trousers, jeans, leggings, shorts, skirt, long_skirt]
  bottom_pattern: *patterns
  shoes: [trainers, dress_shoes, boots, sandals, flats, barefoot, wellingtons]
  neckwear: [none, scarf, tie, bow_tie, necklace, stethoscope]
  gloves: [no, yes]
  belt: [no, yes]
  cape: [no, yes]
  backpack: [no, yes]
  apron: [no, yes]
  wings: [no, yes]
  headphones: [no, yes]
  freckles: [no, yes]
  lipstick: [no, yes]
  build: [average, slim, heavy, muscular]
  height: [average, short, tall]
  being: [human, robot, elf]
  expression: [smile, neutral, grin, surprised, sad, angry]

# Further options of `person`'s `hat`.
hats: [wizard, top_hat, cowboy, crown, sailor, chef, beret, headband, pirate, knight,
       space_helmet, peaked, mortarboard, santa, viking]

# What a figure has of `person`'s attributes when nothing is said of them.
plain:
  top_length: medium
  top_direction: slant_down
  top_curl: straight
  side_length: short
  braid: no
  headwear: none
  hair_colour: brown
  facial_hair: none
  glasses: none
  skin_tone: light_medium
  apparent_age: young
  styling: neutral
  face_shape: oval
  brows: medium
  eyes: medium
  nose: medium
  hair_volume: medium
  earrings: none

# What goes with a tag, the earlier entry first. It never overrules a tag that was stated. A figure
# keeps the option that it has if that is listed. Otherwise it takes the first, or under `vary` one
# that depends on the person, so that people are not all dressed alike.
suits:
  - when: {hat: none}
    then: {headwear: none}
  - when: {hat: [hijab, shawl]}
    then: {headwear: scarf}
  - when: {hat: wrap}
    then: {headwear: turban}
  - when: {hat: any}
    then: {headwear: hat}
  - when: {beard: [goatee, short, full]}
    then: {facial_hair: beard}
  - when: {beard: none}
    then: {facial_hair: [none, stubble, moustache]}
  - when: {facial_hair: beard}
    then: {beard: [short, goatee, full]}
  - when: {glasses_shape: none}
    then: {glasses: none}
  - when: {glasses_shape: any}
    then: {glasses: [clear, sun]}
  - when: {glasses: [clear, sun]}
    then: {glasses_shape: [rectangular, round]}

  - when: {braid_type: none}
    then: {braid: no}
  - when: {braid_count: none}
    then: {braid: no}
  - when: {braid_position: none}
    then: {braid: no}
  - when: {braid_count: many}
    then: {braid: yes, braid_type: [plait, locs], braid_position: [high, low]}
  - when: {braid_type: locs}
    then: {braid: yes, braid_count: many, braid_position: high}
  - when: {braid_type: [ponytail, bun]}
    then: {braid: yes, braid_count: [one, two]}
  - when: {braid_type: any}
    then: {braid: yes}
  - when: {braid_count: any}
    then: {braid: yes}
  - when: {braid_position: any}
    then: {braid: yes}
  - when: {braid: yes}
    then: {top_length: long, top_direction: [back, middle_part, side_part, down],
           side_length: [ear, neck, long]}
  - when: {top_length: bald}
    then: {side_length: shaved, braid: no, hair_volume: flat}
  - when: {top_length: crew}
    then: {top_direction: up, side_length: [short, shaved], braid: no, hair_volume: flat}
  - when: {top_length: receding}
    then: {side_length: [short, shaved, ear]}
  - when: {top_length: [short, medium]}
    then: {side_length: [short, shaved, ear], braid: no,
           top_direction: [slant_down, down, slant_up, sideways, middle_part, up, back]}
  - when: {side_length: [neck, long]}
    then: {top_length: long, top_direction: [side_part, middle_part, down, slant_down, back]}
  - when: {top_curl: straight}
    then: {side_curl: straight}
  - when: {top_curl: wavy}
    then: {side_curl: wavy}
  - when: {top_curl: curly}
    then: {side_curl: curly}
  - when: {top_curl: coily}
    then: {side_curl: coily}
  - when: {side_curl: wavy}
    then: {top_curl: [wavy, straight, curly, coily]}
  - when: {side_curl: curly}
    then: {top_curl: [curly, straight, wavy, coily]}
  - when: {side_curl: coily}
    then: {top_curl: [coily, straight, wavy, curly]}

  - when: {expression: smile}
    then: {mouth: smile}
  - when: {expression: grin}
    then: {mouth: grin}
  - when: {expression: surprised}
    then: {mouth: open}
  - when: {expression: any}
    then: {mouth: closed}
  - when: {mouth: smile}
    then: {expression: smile}
  - when: {mouth: grin}
    then: {expression: grin}
  - when: {mouth: any}
    then: {expression: neutral}

  - when: {top: [sweater, t_shirt]}
    then: {clothing: [crew_neck, open_neck]}
  - when: {top: [tank_top, dress, gown, scrubs]}
    then: {clothing: open_neck}
  - when: {top: [shirt, polo, waistcoat, uniform]}
    then: {clothing: collar}
  - when: {top: [suit, lab_coat]}
    then: {clothing: suit}
  - when: {top: [hoodie, jacket, coat, raincoat, cardigan, puffer]}
    then: {clothing: coat}
  - when: {top: robe}
    then: {clothing: draped}
  - when: {top: any}
    then: {clothing: crew_neck}
  - when: {clothing: [crew_neck, open_neck, draped], headwear: scarf}
    then: {top: sweater}
  - when: {clothing: [crew_neck, open_neck, draped, coat], hat: hood}
    then: {top: hoodie}
  - when: {clothing: crew_neck}
    vary: {top: [t_shirt, sweater]}
  - when: {clothing: open_neck}
    then: {top: t_shirt}
  - when: {clothing: collar}
    then: {top: shirt}
  - when: {clothing: suit}
    then: {top: suit}
  - when: {clothing: coat}
    then: {top: jacket}
  - when: {clothing: draped, top: sweater, headwear: [none, hat, turban]}
    then: {neckwear: scarf}
  - when: {clothing: draped}
    then: {top: sweater}

  - when: {top: any}
    then: {sleeves: usual}
  - when: {top: suit}
    then: {bottom: trousers, shoes: dress_shoes}
  - when: {top: [armour, spacesuit]}
    then: {bottom: trousers, shoes: boots, top_pattern: plain, bottom_pattern: plain}
  - when: {top: overalls}
    then: {bottom: trousers, shoes: [boots, trainers]}
  - when: {top: hero_suit}
    then: {bottom: leggings, shoes: boots}
  - when: {top: dress}
    then: {bottom: skirt, shoes: [flats, sandals, boots, dress_shoes]}
  - when: {top: [gown, robe]}
    then: {bottom: long_skirt, shoes: [flats, sandals, boots, dress_shoes]}
  - when: {top: lab_coat}
    then: {top_pattern: plain}

# These only fill in what a figure lacks, so changing its top leaves its jeans as they are.
fills:
  - when: {top: [waistcoat, uniform, chef_jacket]}
    then: {bottom: trousers, shoes: dress_shoes}
  - when: {styling: feminine, apparent_age: old}
    then: {side_length: neck}
  - when: {styling: feminine}
    vary: {side_length: [long, neck, long]}
  - when: {apparent_age: old}
    then: {hair_colour: grey}
  - when: {skin_tone: [medium_dark, dark, very_dark]}
    then: {hair_colour: black}
  - when: {top: [shirt, polo, lab_coat]}
    then: {bottom: trousers}
    vary: {shoes: [dress_shoes, trainers]}
  - when: {top: [coat, raincoat]}
    vary: {bottom: [trousers, jeans], shoes: [boots]}
  - when: {top: tank_top}
    vary: {bottom: [shorts, jeans], shoes: [trainers, sandals]}
  - when: {top: [t_shirt, hoodie]}
    vary: {bottom: [jeans, trousers, jeans], shoes: [trainers]}
  - when: {top: [sweater, jacket, turtleneck, cardigan, puffer, hi_vis]}
    vary: {bottom: [trousers, jeans], shoes: [trainers, boots]}
