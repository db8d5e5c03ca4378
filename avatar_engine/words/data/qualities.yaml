# Adjectives, by what they describe: a slot of things.yaml, or a thing with a certain tag, which
# comes first. Meanings are written as there. `length=+1` is a step along a ladder of grammar.yaml.
person:
  styling=masculine: masculine, manly, butch, macho, boyish
  styling=feminine: feminine, womanly, girly, femme, ladylike
  styling=neutral: androgynous, non binary, nonbinary, gender neutral, genderless, enby
  apparent_age=old: old, elderly, aged, senior, ancient, wizened, wrinkled, wrinkly, retired, venerable,
    geriatric, old age, oldest
  apparent_age=middle_aged: middle aged, middle age, mature, midlife, ageing, aging, fortysomething,
    fiftysomething, grizzled
  apparent_age=young?: young, youthful, college age, college aged
  apparent_age=teen: teen, teenage, teenaged, high school
  age=+1: older
  age=-1: younger
  height=tall: tall, towering, giant, gigantic, statuesque, leggy
  height=tall build=slim: lanky, gangly, willowy, rangy
  height=short: short, tiny, small, little, diminutive, short statured
  height=short build=slim: petite
  height=average: average height, medium height, normal height
  stature=+1: taller
  stature=-1: shorter, smaller
  build=slim: slim, thin, skinny, slender, slight, scrawny, lithe, svelte, bony, gaunt, frail,
    underweight, slightly built
  build=heavy: heavy, fat, overweight, chubby, plump, stout, portly, obese, heavyset, heavy set, plus size,
    plus sized, curvy, rotund, tubby, pudgy, podgy, chunky,
    hefty, corpulent, full figured, voluptuous, pot bellied, potbellied, pot belly, beer belly, big belly,
    round belly, big boned, heavily built
  build=heavy?: large, big, huge, round, stocky, husky, thickset
  build=slim?: lean, wiry, trim
  build=muscular: muscular, muscly, muscled, muscles, buff, ripped, athletic, strong, brawny, burly, beefy,
    jacked, toned, fit, well built, broad shouldered, broad shoulders, hulking, strapping, powerful,
    powerfully built, sturdy, bulky, hunky
  build=average: average, medium, normal, average build, medium build
  bulk=+1: heavier, fatter, bigger, chubbier, plumper, larger
  bulk=-1: thinner, slimmer, skinnier, leaner
  build=muscular!: stronger
  top_length=bald: bald, hairless, bald headed, baldheaded
  top_length=receding!: balding, going bald, bald on top, thinning on top
  hair_colour=blond: blond, blonde, towheaded, strawberry blonde, strawberry blond, ash blonde, ash blond,
    dirty blonde, dirty blond, golden blonde, golden blond, honey blonde, honey blond
  top_curl=curly side_curl=curly: curly, curly headed
  top_curl=wavy side_curl=wavy: wavy
  hair_colour=brown: brunette, brunet
  hair_colour=red: redhead, redheaded, red headed, red head, ginger, auburn
  hair_colour=grey: greying, graying, going grey, going gray, silver fox
  facial_hair=none: clean shaven, cleanshaven, clean shaved, beardless, shaven, shaved, smooth faced,
    smooth shaven
  hat=none: hatless, bareheaded, bare headed, bare head, hood down
  skin_tone=very_light: pale, pasty, pallid
  skin_tone=very_light hair:white: albino
  skin_tone=light: fair
  skin_tone=medium: tan, tanned, suntanned, sun tanned, bronzed, sun kissed, suntan
  tone=+1: darker
  tone=-1: paler, lighter, fairer
  expression=smile: smiling, smiles, smiley, happy, cheerful, friendly, kind, kindly, content, pleased,
    cheery, smirking, warm, gentle, glad, happier, merry, cheeky, mischievous
  expression=grin: grinning, grins, laughing, laughs, beaming, jolly, joyful, excited, delighted, ecstatic,
    giggling, overjoyed, jovial
  expression=surprised: surprised, shocked, astonished, amazed, startled, gasping, stunned, scared,
    frightened, terrified, afraid, open mouthed, surprise
  expression=sad: sad, unhappy, crying, gloomy, miserable, depressed, melancholy, sorrowful, upset,
    tearful, glum, frowning, worried, mournful, downcast, sulky, sullen, sadder, pouting
  expression=angry: angry, furious, mad, grumpy, cross, scowling, fierce, enraged, annoyed, irritated,
    glaring, menacing, evil, cranky, grouchy, angrier, irate, mean
  expression=neutral: neutral, serious, calm, stern, stoic, expressionless, deadpan, solemn, blank,
    unsmiling, thoughtful, bored, grim
  eyes=narrow: squinting, sleepy
  being=robot: robotic, mechanical, cybernetic
  being=elf: elven, elvish, elfin
  sleeves=short: short sleeved, short sleeves, shortsleeved, half sleeves, rolled up sleeves,
    rolled sleeves, sleeves rolled up, cap sleeves, short sleeve
  sleeves=long: long sleeved, long sleeves, longsleeved, full sleeves, long sleeve, longsleeve
  sleeves=none: sleeveless, no sleeves, without sleeves, strapless, bare arms, off the shoulder
  hat=hood: hooded
  top=t_shirt? bottom=jeans? shoes=trainers?: casual, casually
  top=suit? shoes=dress_shoes?: formal, formally, smartly dressed, dapper, suited
  top=tank_top? bottom=leggings? shoes=trainers?: sporty
  top=robe?: robed
head:
  top_length=bald: shaved, shaven, bald, smooth
  face_shape=round: round
  face_shape=square: square
sleeves:
  sleeves=short: short, shorter, rolled up, rolled
  sleeves=long: long, longer, full
hair:
  top_length=long side_length=long: long, flowing, waist length, shoulder length, hip length, floor length,
    down to her waist, down to his waist, to her waist, down to her shoulders, to her shoulders,
    down to his shoulders, to his shoulders, past her shoulders, past his shoulders, down her back
  top_length=long side_length=neck: chin length, neck length, jaw length, medium length, mid length, medium,
    longish, bobbed
  top_length=medium side_length=ear: ear length
  top_length=short side_length=short|shaved: short, shortish, cut short
  top_length=crew side_length=short|shaved: very short, cropped, close cropped, closely cropped, buzzed, clipped,
    super short, really short
  top_length=bald: shaved, shaven, bald
  top_length=receding!: receding, thinning, balding, sparse
  top_length=long? side_length=short: long on top, longer on top
  length=+1: longer
  length=-1: shorter
  top_curl=straight side_curl=straight: straight, sleek, straightened, silky, smooth
  top_curl=wavy side_curl=wavy: wavy, waved
  top_curl=wavy? side_curl=wavy?: tousled, messy, windswept, unkempt, scruffy, shaggy, ruffled, dishevelled,
    disheveled, floppy
  top_curl=curly side_curl=curly: curly, curled, permed
  top_curl=curly? side_curl=curly? hair_volume=full: frizzy, wild, bushy, unruly, crazy
  top_curl=coily side_curl=coily: coily, kinky, coiled, tightly curled, tightly coiled, afro textured
  curl=+1: curlier, wavier
  curl=-1: straighter
  hair_volume=full: thick, big, voluminous, full, fluffy, poofy, puffy, huge, large, bigger, thicker, fuller
  hair_volume=flat: thin, flat, fine, limp, lank, wispy, flatter, thinner
  top_direction=up top_length=medium?: spiky, spikey, spiked, sticking up, standing up
  top_direction=back: slicked back, slick back, swept back, combed back, brushed back, slicked, pushed back, gelled
  top_direction=slant_down: side swept, swept to the side, swept to one side
  top_direction=middle_part: parted in the middle, parted down the middle, centre parted, center parted,
    middle parted
  top_direction=side_part: side parted, parted on the side, parted to the side, parted, parted on one side
  top_direction=sideways: combed, combed over, combed to the side
  braid_type=ponytail? side_length=ear!: tied back, pulled back, tied, tied up, scraped back
  braid_type=bun? side_length=ear!: up, pinned up
  braid_type=plait side_length=ear!: braided, plaited
  braid_type=none side_length=long?: loose, down, untied, let down
  hair_colour=dyed?: dyed, colourful, colorful, rainbow
  hair:ead9a8: sun bleached, bleached, peroxide
  any: neat, tidy
  hair:2f2521: dark
  hair:d9bd85: light, fair, pale
braid_type=ponytail: &gathered
  braid_position=high: high
  braid_position=low: low
  braid_count=one: one, single, 1
  braid_count=two: two, twin, double, 2, pair
  any: side, messy, neat, tight, loose, long, short
braid_type=bun: *gathered
braid_type=plait:
  braid_position=high: high
  braid_position=low: low
  braid_count=one: one, single, 1
  braid_count=two: two, twin, double, 2, pair
  braid_count=many side_length=long!: many, lots, tiny, multiple, dozens, several
  any: loose, tight
top_direction=down: &fringe
  any: long, short, straight, thick, heavy, full, wispy, blunt
top_direction=slant_down: *fringe
top_direction=up:
  top_length=short hair_volume=medium: short, small
  any: long, tall
beard:
  beard=full: full, long, big, bushy, thick, huge, large, flowing, great, wild, shaggy, massive, heavy,
    enormous, fluffy, longer, bigger, fuller, thicker, braided
  beard=short: short, trimmed, neat, trim, small, close cropped, cropped, well groomed, groomed, thin, scruffy,
    patchy, shorter, tidy
  beard=goatee: pointed, pointy
  beard:2f2521: dark
  beard:c9ab75: light, fair
moustache:
  any: light, heavy, thick, bushy, big, thin, small
  beard:2f2521: dark
eyes:
  eyes=wide: big, large, wide, round, huge, doe, bigger, larger, wider
  eyes=narrow: narrow, small, squinty, squinting, beady, sleepy, tired, hooded, smaller, narrower
  eyes=medium: almond, almond shaped
  eyes:33221a: dark
  eyes:8fb0c9: light, pale
brows:
  brows=thick: thick, bushy, heavy, bold, big, strong, full, thicker, bushier
  brows=thin: thin, fine, faint, plucked, sparse, slim, narrow, thinner
nose:
  nose=large: big, large, long, broad, wide, prominent, hooked, bulbous, huge, aquiline, bigger, larger, strong
  nose=small: small, little, button, tiny, snub, petite, upturned, dainty, smaller
face:
  face_shape=round: round, chubby, plump, full, moon, fat, rounder, rounded
  face_shape=long: long, narrow, thin, gaunt, lean, slim, longer, thinner
  face_shape=square: square, angular, chiselled, chiseled, strong, broad, wide, squarer
  face_shape=oval: oval, heart shaped
skin:
  skin_tone=very_light: pale, very light, very fair, very pale, pasty, milky, snow white
  skin_tone=light: light, fair, rosy
  skin_tone=medium: medium, tan, tanned, bronzed, sun kissed, suntanned
  skin_tone=medium_dark: medium dark, dusky, swarthy
  skin_tone=light_medium: light medium
  skin_tone=dark: dark, deep
  skin_tone=very_dark: very dark, very deep
  tone=+1: darker
  tone=-1: lighter, paler, fairer
  being=robot: metal, metallic
lips:
  lips:5e1f2e: dark
smile:
  expression=grin: big, wide, broad, toothy, huge, bright, beaming, bigger
  any: warm, friendly, gentle, kind, slight, small, little, cheerful, happy, soft, shy, cheeky, mischievous
freckles:
  any: lots, many, few, light
# A pattern is written for the top, and serves the bottom too.
top:
  top_pattern=stripes: striped, stripes, stripe, stripy, stripey, breton, hooped, candy striped
  top_pattern=pinstripes: pinstriped, pinstripe, pinstripes, pin striped, pin stripe, pin stripes
  top_pattern=checks: checked, check, checks, checkered, chequered, plaid, tartan, gingham, argyle, houndstooth,
    checkerboard
  top_pattern=dots: dotted, dots, polka dot, polka dots, polka dotted, polkadot, spotted, spots, spotty, dotty
  top_pattern=floral: floral, flowery, flowered, flowers, flower, paisley, daisies, roses, tropical, hawaiian
  top_pattern=stars: stars, star, starry, starred, star spangled
  top_pattern=camouflage top:olive pattern:39432a: camouflage, camo, camouflaged
  top_pattern=plain: plain, solid, unpatterned
  top:denim: denim
  top:2b2624: leather
  top:7d6a4f: tweed
  top:a97c50: suede
  top:steel: metal, metallic, iron, shining, shiny metal
  top:33353d: dark
  top:e4e1d8: light, pale
  top:neon_yellow: fluorescent, reflective
top=dress:
  top=gown: long, floor length, ankle length, full length, maxi, longer
  any: short, knee length, mini, little
top=gown:
  top=dress: shorter
  any: long, flowing, floor length
top=robe:
  any: long, flowing
  hat=hood: hooded
top=coat:
  any: long, winter
  top=jacket: shorter
top=jacket:
  top=coat: long, longer
  top=hoodie: hooded
  top=raincoat: waterproof, rain
top=shirt:
  any: collared, buttoned, formal, smart
  top_pattern=checks?: flannel
top=sweater:
  top=hoodie: hooded
  any: knitted, knit, woollen, woolen, wool, woolly, wooly, cable knit, chunky
bottom:
  bottom:denim: denim
  bottom:2b2624: leather
  bottom:7d6a4f: tweed, corduroy
  bottom:33353d: dark
  bottom:d9d2c0: light, pale
bottom=trousers:
  bottom=jeans: denim
  bottom=shorts: short, shorter
  any: long
bottom=jeans:
  bottom:27344f: dark, dark wash
  bottom:86a3c4: light, faded, pale, stonewashed, light wash, washed
  any: denim
bottom=skirt:
  bottom=long_skirt: long, maxi, ankle length, floor length, full length, longer, flowing
  any: short, mini, knee length, shorter
shoes:
  shoes:5c3a24: leather
  shoes:a97c50: suede
  shoes:steel: metal, iron
  shoes:2c2a2c: dark
shoes=trainers:
  shoes=dress_shoes? shoes:5c3a24: leather
  shoes=dress_shoes: smart, formal, polished
hat:
  headwear:straw: straw
  headwear:5c3a24: leather
  headwear:steel: metal, iron
  headwear:33353d: dark
hat=brimmed:
  hat=beanie: knitted, knit, wool, woollen, woolen, woolly, wooly, fur, furry
  hat=wizard: pointy, pointed, conical
  any: tall, wide, big, large, wide brim, wide brimmed, broad brimmed, brimmed, broad
hat=cap:
  hat=beanie: knitted, knit, wool, woollen, woolen, woolly, wooly
hat=wizard:
  any: pointy, pointed, tall
hat=hood:
  any: up, raised, pulled up
glasses:
  glasses_shape=round: round, circular, oval, circle, rounded
  glasses_shape=rectangular: square, rectangular, rectangle, angular, boxy, cat eye, wraparound
  glasses=sun: dark, tinted, mirrored
  glasses=clear: clear
  glasses:9a9da3: wire, metal, rimless
  glasses:4a2c18: tortoiseshell, horn
earrings:
  earrings=large: big, large, dangly, dangling, long, huge, chunky, statement, bigger
  earrings=small: small, little, tiny, diamond, pearl, smaller
gloves:
  gloves:3d2a1e: leather
  gloves:steel: metal, iron
belt:
  belt:5c3a24: leather
cape:
  hat=hood: hooded
  cape:2c2b33: dark
  any: long, flowing
backpack:
  backpack:7a4c2a: leather
apron:
  apron:7a4c2a: leather
  apron:denim: denim
