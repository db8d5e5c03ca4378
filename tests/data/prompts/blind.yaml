# Forty prompts, and the facts that each states, written by a model that had not seen the lexicon or
# the vocabulary. The checks were added before the first run. See benchmarks/prompts.py.
- prompt: "short plump granny, white hair in a bun, lilac cardigan"
  facts:
    short: height=short
    plump: build=heavy
    old woman: apparent_age=old styling=feminine
    hair is white: hair:white
    hair in a bun: braid_type=bun
    cardigan: top=cardigan
    cardigan is lilac: top:purple top:light
- prompt: "Hi! Could you make me a guy with curly black hair and glasses, wearing a green hoodie? Thanks :)"
  facts:
    man: styling=masculine
    curly hair: top_curl=curly
    hair is black: hair:black
    glasses: glasses=clear
    hoodie: top=hoodie
    hoodie is green: top:green
- prompt: "little girl w/ pigtails, freckles + yellow wellies"
  facts:
    child: apparent_age=child
    girl: styling=feminine
    pigtails: braid_count=two
    freckles: freckles=yes
    wellington boots: shoes=wellingtons
    boots are yellow: shoes:yellow
- prompt: "A female surgeon in teal scrubs. Dark skin. No jewelry."
  facts:
    woman: styling=feminine
    surgeon: top=scrubs gloves=yes
    scrubs: top=scrubs
    scrubs are teal: top:teal bottom:teal
    dark skin: skin_tone=dark|very_dark
    no jewellery: earrings=none neckwear=none|stethoscope
- prompt: "ancient wizard, beard down to his waist, purple robes, but NOT the pointy hat"
  facts:
    old: apparent_age=old
    man: styling=masculine
    wizard: top=robe
    very long beard: beard=full
    robe: top=robe
    robe is purple: top:purple
    no pointed hat: hat=none
- prompt: "red shirt blue pants white sneakers"
  facts:
    shirt: top=shirt|t_shirt
    shirt is red: top:red
    trousers: bottom=trousers
    trousers are blue: bottom:blue
    trainers: shoes=trainers
    trainers are white: shoes:white
- prompt: "Big burly bloke, bald as an egg, with a ginger moustache and a waistcoat"
  facts:
    burly: build=muscular|heavy
    man: styling=masculine
    bald: top_length=bald
    moustache: facial_hair=moustache
    moustache is ginger: beard:orange|red
    waistcoat: top=waistcoat
- prompt: "wiry marathon runner, she's got a ponytail and an orange tank top"
  facts:
    lean: build=slim
    runner: bottom=shorts shoes=trainers
    woman: styling=feminine
    ponytail: braid_type=ponytail
    tank top: top=tank_top
    tank top is orange: top:orange
- prompt: "my son is 7, he has messy blond hair and always wears shorts and a baseball cap"
  facts:
    about 7 years old: apparent_age=child
    boy: styling=masculine
    messy hair: top_curl=wavy|curly
    hair is blond: hair_colour=blond
    shorts: bottom=shorts
    baseball cap: hat=cap
- prompt: "SAILOR. CLEAN SHAVEN. STRIPED TOP. BROAD SHOULDERS."
  facts:
    sailor: hat=sailor
    no facial hair: facial_hair=none
    top: top=sweater|t_shirt|shirt
    top is striped: top_pattern=stripes
    broad shoulders: build=muscular
- prompt: "An elegant lady in a floor-length emerald gown and ivory gloves, with a string of pearls."
  facts:
    woman: styling=feminine
    dress: top=gown|dress
    dress is floor-length: top=gown
    dress is emerald green: top:green
    gloves: gloves=yes
    gloves are ivory: gloves:white
    pearl necklace: neckwear=necklace neckwear:white
- prompt: "goth teen... pale af, black lipstick, combat boots"
  facts:
    goth: top:black bottom:black
    teenager: apparent_age=teen
    pale skin: skin_tone=very_light
    lipstick: lipstick=yes
    lipstick is black: lips:black
    combat boots: shoes=boots
- prompt: "middle aged dad with a beer belly, receding hairline, polo and sandals"
  facts:
    middle-aged: apparent_age=middle_aged
    man: styling=masculine
    big belly: build=heavy
    receding hairline: top_length=receding
    polo shirt: top=polo
    sandals: shoes=sandals
- prompt: "chef (female, chubby, rosy cheeks) - apron yes, hat no"
  facts:
    chef: top=chef_jacket
    woman: styling=feminine
    chubby: build=heavy
    rosy cheeks: ""
    apron: apron=yes
    no hat: hat=none
- prompt: "I'd like a Black woman with a big afro, gold hoops and a mustard jumpsuit"
  facts:
    dark skin: skin_tone=medium_dark|dark|very_dark
    woman: styling=feminine
    large afro: top_direction=up top_curl=coily hair_volume=full
    hoop earrings: earrings=large
    earrings are gold: earrings:yellow
    jumpsuit: ""
    jumpsuit is mustard: top:yellow bottom:yellow
- prompt: "pirate with an eyepatch n a scar on his cheek, crimson bandana"
  facts:
    pirate: top=coat shoes=boots
    man: styling=masculine
    eyepatch: ""
    scar on cheek: ""
    bandana: hat=wrap
    bandana is crimson: headwear:red
- prompt: "Businessman; charcoal suit; pink shirt; lose the tie"
  facts:
    man: styling=masculine
    business person: top=suit
    suit: top=suit
    suit is charcoal: top:grey top:dark
    shirt: top=suit
    shirt is pink: inner:pink
    no tie: neckwear=none
- prompt: "a barefoot toddler in denim dungarees with big brown eyes"
  facts:
    toddler: apparent_age=child
    barefoot: shoes=barefoot
    dungarees: top=overalls
    dungarees are denim: top:blue
    big eyes: eyes=wide
    eyes are brown: eyes:brown
- prompt: "frail gent in his eighties, flat cap, tweed jacket, walking stick"
  facts:
    frail: build=slim
    man: styling=masculine
    in his eighties: apparent_age=old
    flat cap: hat=cap
    jacket: top=jacket
    jacket is tweed: ""
    walking stick: ""
- prompt: "petite redhead, green eyes, shoulder length hair, no bangs"
  facts:
    petite: height=short
    hair is red: hair_colour=red
    eyes are green: eyes:green
    shoulder-length hair: side_length=long|neck
    no fringe: top_direction=side_part|middle_part|back
- prompt: "super jacked dude, buzzcut, shirtless, gray sweatpants"
  facts:
    very muscular: build=muscular
    man: styling=masculine
    buzz cut: top_length=crew
    no top: ""
    sweatpants: bottom=trousers
    sweatpants are grey: bottom:grey
- prompt: "A young doctor who wears a burgundy hijab, and has a stethoscope round her neck"
  facts:
    young adult: apparent_age=young
    doctor: top=lab_coat
    woman: styling=feminine
    hijab: hat=hijab
    hijab is burgundy: headwear:red
    stethoscope: neckwear=stethoscope
- prompt: "cowgirl!! long braid, tan boots, plaid shirt!!"
  facts:
    cowgirl: hat=cowboy styling=feminine
    long hair: top_length=long
    braid: braid_type=plait
    boots: shoes=boots
    boots are tan: shoes:beige|brown
    shirt: top=shirt
    shirt is plaid: top_pattern=checks
- prompt: "lanky student with neither beard nor glasses, just a beanie and a rucksack"
  facts:
    tall: height=tall
    thin: build=slim
    student: backpack=yes
    no beard: facial_hair=none
    no glasses: glasses=none
    beanie: hat=beanie
    backpack: backpack=yes
- prompt: "punk / hot pink mohawk / nose ring / black leather jacket"
  facts:
    punk: top=jacket shoes=boots
    mohawk: top_direction=up side_length=shaved
    hair is hot pink: hair:pink
    nose ring: ""
    jacket: top=jacket
    jacket is black: top:black
    jacket is leather: ""
- prompt: "Her coat is camel, her scarf is dark red and her hair's cut in a bob."
  facts:
    woman: styling=feminine
    coat: top=coat
    coat is camel: top:beige|brown
    scarf: neckwear=scarf
    scarf is dark red: neckwear:red neckwear:dark
    bob haircut: side_length=neck
- prompt: "stocky firefighter with stubble and a square jaw, without the helmet"
  facts:
    stocky: build=heavy|muscular
    firefighter: top=coat|uniform shoes=boots
    stubble: facial_hair=stubble
    square jaw: face_shape=square
    no helmet: hat=none
- prompt: "elf archer, pointy ears, long silver hair, forest green cloak"
  facts:
    elf: being=elf
    archer: top=tunic shoes=boots
    pointed ears: being=elf
    long hair: side_length=long
    hair is silver: hair:grey|white
    cloak: cape=yes
    cloak is forest green: cape:green
- prompt: "schoolboy about ten, maroon blazer, grey trousers, specs"
  facts:
    schoolboy: styling=masculine backpack=yes
    about 10 years old: apparent_age=child|teen
    blazer: top=jacket|suit
    blazer is maroon: top:red
    trousers: bottom=trousers
    trousers are grey: bottom:grey
    glasses: glasses=clear
- prompt: "ok so basically me: 30ish, curvy, olive skin, wavy brunette, i never wear makeup"
  facts:
    about 30 years old: apparent_age=young
    curvy: build=heavy
    olive skin: skin_tone=light_medium|medium
    wavy hair: top_curl=wavy
    hair is brown: hair_colour=brown
    no makeup: lipstick=no
- prompt: "construction worker yellow hardhat orange hi vis vest jeans"
  facts:
    construction worker: shoes=boots belt=yes
    hard hat: hat=helmet
    hard hat is yellow: headwear:yellow
    high-visibility vest: top=hi_vis
    vest is orange: top:orange
    jeans: bottom=jeans
- prompt: "An elderly Sikh man with a royal blue turban and a full, snowy beard."
  facts:
    old: apparent_age=old
    man: styling=masculine
    turban: hat=wrap
    turban is royal blue: headwear:blue
    full beard: beard=full
    beard is white: beard:white
- prompt: "androgynous, slim, platinum pixie cut, black turtleneck"
  facts:
    androgynous: styling=neutral
    slim: build=slim
    pixie cut: top_length=medium|short side_length=short
    hair is platinum blond: hair:white|beige
    turtleneck: top=turtleneck
    turtleneck is black: top:black
- prompt: "surfer w dreads, sun tanned, turquoise board shorts, flip-flops & shades"
  facts:
    surfer: top=tank_top bottom=shorts
    dreadlocks: braid_type=locs
    tanned skin: skin_tone=medium
    shorts: bottom=shorts
    shorts are turquoise: bottom:teal
    flip-flops: shoes=sandals
    sunglasses: glasses=sun
- prompt: "can i get a wrinkly old witch with a hooked nose, dressed all in black"
  facts:
    wrinkles: apparent_age=old
    old: apparent_age=old
    witch: hat=wizard top=robe
    hooked nose: nose=large
    all clothes are black: top:black bottom:black shoes:black headwear:black
- prompt: "Librarian in a cream blouse tucked into a knee-length navy skirt. She doesn't wear glasses."
  facts:
    female librarian: styling=feminine
    blouse: top=shirt
    blouse is cream: top:beige|white
    skirt: bottom=skirt
    skirt is knee-length: bottom=skirt
    skirt is navy: bottom:blue bottom:dark
    no glasses: glasses=none
- prompt: "heavyset farmer,straw hat,overalls,bushy eyebrows,mutton chops"
  facts:
    heavy build: build=heavy
    farmer: shoes=boots|wellingtons
    straw hat: hat=brimmed headwear:beige|yellow
    overalls: top=overalls
    bushy eyebrows: brows=thick
    mutton-chop sideburns: ""
- prompt: "a 6ft 4 policewoman with cornrows and a wristwatch"
  facts:
    very tall: height=tall
    police officer: top=uniform hat=peaked
    woman: styling=feminine
    cornrows: braid_count=many braid_type=plait
    wristwatch: ""
- prompt: "kid in a light-blue raincoat (not yellow), purple leggings, and mittens"
  facts:
    child: apparent_age=child
    raincoat: top=raincoat
    raincoat is light blue rather than yellow: top:blue top:light
    leggings: bottom=leggings
    leggings are purple: bottom:purple
    mittens: gloves=yes
- prompt: "A knight in his fifties — salt-and-pepper hair, goatee, steel armour, no cape please"
  facts:
    knight: top=armour
    man: styling=masculine
    in his fifties: apparent_age=middle_aged
    hair is salt-and-pepper: hair:grey
    goatee: beard=goatee
    steel armour: top=armour top:grey
    no cape: cape=no
