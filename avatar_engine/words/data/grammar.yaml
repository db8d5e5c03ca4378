# The small words, by the work that they do in a sentence.
words:
  and: and, n, plus, as well as, along with, also
  or: or, nor
  stop: but, then, while, though, although, however, yet, just, only
  a: a, an, some, another
  the: the, his, her, their, my, its, your, our, those, these, this
  subject: he, she, they, i, him, them, me, you, who, himself, herself
  it: it, that, which, both
  with: with, w, wearing, wear, wears, wore, has, have, having, had, sporting, sports, rocking, give, gives, add,
    put on, put, on, over, under, underneath, beneath, on top of, carrying, carries, featuring, grow,
    topped with, tucked into, using, needs, get, got
  in: in, dressed in, clad in, dressed, clad, dress him in, dress her in, dress them in, dress me in, wrapped in
  all: all, entirely, head to toe, from head to toe
  is: is, are, am, was, were, be, as, like, looks, looks like, looking, become, becomes, dressed as,
    dressed like, dressed up as, dress him as, dress her as, dress me as, made of, made from, painted
  to: to, into, for
  make: make, dye, keep, want, turn, set, paint, recolour, recolor, let, draw, create, generate, show
  swap: swap, replace, change, changing, alter, touch, switch, exchange, trade
  "no": "no, zero"
  not: not, less, without, w o, never, neither, minus, sans, lacking, lacks, instead of, rather than, no more,
    no longer, except, free of
  remove: remove, take off, take away, get rid of, lose, drop, ditch, delete, shave, shave off, cut off,
    undo, erase, take out, stop
  "off": "off, none, removed, gone, shaved off, taken off"
  matching: matching, to match
  scene: holding, holds, next to, beside, behind, in front of, against, near, riding, rides, at, by, eating,
    drinking, playing, walking a, walking her, walking his, hugging, surrounded by, from, inside, outside
  filler: of, very, really, quite, rather, fairly, pretty, slightly, somewhat, bit, a bit, a little bit, a lot,
    much, more, most, extremely, super, so, too, kind of, sort of, pair of, set of, please, can, could, would,
    should, will, do, does, now, again, instead, take, out, there, here, one, colour, color, coloured, colored,
    toned, shade, shade of, rimmed, framed, shaped, style, styled, print, printed, pattern, patterned, design,
    worn, around, round her neck, round his neck, neck, waist, back, hands, feet, shoulders, ears, across, about,
    approximately, roughly, completely, totally, fully, covered, covering, photo, picture, portrait, image,
    render, 3d, model, version, full body, always, usually, still, else, same, any, anything, whose, usual,
    perched, slung, draped, on top, three piece, two piece, shock of, at the sides, on the sides, regular, ordinary, neatly, nicely, crew neck, v neck, yes, hi, hello, ok, okay, basically, thanks, thank you, named, called, years, year, early, mid, late, nice
  # These are reported as unused, yet do not end a description as an unknown noun would.
  undrawn: silk, satin, velvet, cotton, linen, lace, cashmere, wool, woollen, woolen, felt, rubber, latex, nylon,
    fur, canvas, fabric, cloth, sequins, shiny, glossy, baggy, tight, oversized, fitted, elegant, stylish,
    beautiful, handsome, cute, cool, cozy, cosy, neat, messy, ripped, torn, piercing, sparkling, glowing,
    tie dye, tie dyed, afro american, afro caribbean, afro latina, afro latino, afro cuban, afro brazilian,
    white collar, blue collar, cat ears, bunny ears, gap toothed

# The styling that a pronoun or a role's name gives to a figure that is made from words alone.
pronouns:
  {he: masculine, him: masculine, his: masculine, she: feminine, her: feminine, hers: feminine,
   waitress: feminine, barmaid: feminine, stewardess: feminine, huntress: feminine, valkyrie: feminine,
   heroine: feminine, superheroine: feminine, policewoman: feminine, postwoman: feminine,
   firewoman: feminine, spacewoman: feminine, waiter: masculine, barman: masculine, butler: masculine,
   groom: masculine, bridegroom: masculine, policeman: masculine, postman: masculine, mailman: masculine,
   fireman: masculine, fisherman: masculine, handyman: masculine, strongman: masculine}

# What "no hat" means, by slot or by a thing's tag. Without an entry, a tag goes back to the plain.
removal:
  hair: top_length=bald
  top_direction=down: top_direction=side_part
  braid_type=ponytail: &loose braid_type=none side_length=long?
  braid_type=bun: *loose
  braid_type=plait: *loose
  braid_type=locs: *loose
  expression=smile: expression=neutral
  expression=grin: expression=neutral
  top_length=long: top_length=medium
  top_length=bald: top_length=short
  beard: facial_hair=none
  moustache: facial_hair=none
  lips: lipstick=no
  sleeves: sleeves=none
  hat: hat=none
  glasses: glasses=none
  earrings: earrings=none
  shoes: shoes=barefoot
  shoes=boots: shoes=trainers
  accessories: glasses=none earrings=none neckwear=none gloves=no belt=no cape=no backpack=no wings=no
    headphones=no

# "The coat" may mean a jacket that the figure has on, and does not make it a coat.
alike:
  - top=jacket|suit|coat|raincoat|lab_coat|hoodie|cardigan|puffer|chef_jacket|hi_vis
  - top=t_shirt|shirt|polo|tank_top|sweater|hoodie|turtleneck|tunic|jersey|scrubs|uniform
  - top=dress|gown|robe
  - bottom=trousers|jeans|leggings
  - bottom=skirt|long_skirt
  - shoes=trainers|dress_shoes|boots|sandals|flats|wellingtons
  - hat=cap|beanie|brimmed|brimless|helmet|wizard|top_hat|cowboy|crown|sailor|chef|beret|pirate|knight|space_helmet|peaked|mortarboard|santa|viking
  - glasses=clear|sun

# Of two tops, the earlier here is worn over the later.
layers: [spacesuit, armour, hi_vis, raincoat, coat, puffer, lab_coat, robe, suit, jacket, cardigan,
         chef_jacket, waistcoat, overalls, hoodie, gown, dress, hero_suit, sweater, turtleneck, tunic,
         scrubs, uniform, jersey, shirt, polo, t_shirt, tank_top]

ladders:
  length:
    - top_length=bald side_length=shaved
    - top_length=crew side_length=short
    - top_length=short side_length=short
    - top_length=medium side_length=ear
    - top_length=long side_length=neck
    - top_length=long side_length=long
  curl: [top_curl=straight, top_curl=wavy, top_curl=curly, top_curl=coily]
  age: [apparent_age=child, apparent_age=teen, apparent_age=young, apparent_age=middle_aged, apparent_age=old]
  stature: [height=short, height=average, height=tall]
  bulk: [build=slim, build=average, build=heavy]
  tone: [skin_tone=very_light, skin_tone=light, skin_tone=light_medium, skin_tone=medium,
         skin_tone=medium_dark, skin_tone=dark, skin_tone=very_dark]
