# Nouns, by the slot of the figure that they fill. Each line is `meaning: phrase, phrase`.
#
#   top=coat             sets a tag
#   top=coat|raincoat    sets the first, unless the figure has one of the others
#   top=coat?            gives way to any other word; with `!`, no adjective changes it
#   top:navy             gives a part this colour, unless the prompt names another
#   any                  names the slot and sets nothing, as in "red hair"
#
# The plural of a singular, hyphens, accents and capitals need no entries of their own.
person:
  any: person, people, human being, individual, someone, somebody, character, figure, avatar,
    build, physique, frame, stature, height, weight, self, friend, type, folk, parent, partner
  styling=masculine: man, men, male, guy, gentleman, gent, bloke, dude, fellow, fella, chap, mr, sir,
    husband, boyfriend, brother, bro, son, nephew, manly man, mister
  styling=feminine: woman, women, female, lady, gal, wife, girlfriend, sister, daughter, niece, mrs,
    ms, miss, madam, maiden
  styling=masculine apparent_age=middle_aged?: dad, father, daddy, uncle, papa
  styling=feminine apparent_age=middle_aged?: mum, mom, mother, mummy, mommy, aunt, auntie, mama, matron
  styling=masculine apparent_age=old?: grandfather, grandpa, grandad, granddad, gramps, geezer, old timer
  styling=feminine apparent_age=old?: grandmother, grandma, granny, gran, nana, nan, grannie, crone,
    abuela, babushka
  styling=masculine apparent_age=young: young dad, young father
  styling=feminine apparent_age=young: young mum, young mom, young mother
  styling=masculine apparent_age=old: older man, older gentleman, older guy, older male
  styling=feminine apparent_age=old: older woman, older lady, older female
  apparent_age=old: pensioner, retiree, senior citizen, elder, grandparent, oap, septuagenarian,
    octogenarian, nonagenarian, centenarian
  styling=masculine apparent_age=child?: boy
  styling=feminine apparent_age=child?: girl
  styling=masculine apparent_age=teen?: lad
  styling=feminine apparent_age=teen?: lass
  styling=masculine apparent_age=child: little boy, young boy, small boy
  styling=feminine apparent_age=child: little girl, young girl, small girl
  apparent_age=child?: child, children, kid, kiddo, youngster, kiddie
  apparent_age=child: toddler, baby, infant, preschooler, kindergartner, little one, tot,
    little kid, young child, small child, young kid, little child
  apparent_age=teen: teenager, adolescent, youth, tween, preteen, high schooler
  apparent_age=young|middle_aged|old: adult, grown up, grownup
  apparent_age=young: young adult, millennial, twentysomething, thirtysomething
  being=human: human
hair:
  any: hair, haired, hairstyle, hair style, haircut, hair cut, hairdo, cut, locks, tresses, wig,
    head of hair, hairline
  hair_volume=full: mane, bouffant, big hair, blowout
  top_length=medium side_length=ear top_direction=down hair_volume=full?: mop, mop top, shag, shag cut
  top_length=medium! side_length=ear! top_direction=down braid_type=none: bowl cut, bowl haircut, mushroom cut, pudding bowl
  top_length=crew! side_length=short|shaved: crew cut, crewcut, flat top, flattop, military cut,
    military haircut, high and tight, cropped hair, close crop
  top_length=crew! side_length=shaved!: buzz cut, buzzcut, buzz, number one cut
  side_length=shaved! top_length=short?: fade, skin fade, taper fade, high fade, low fade, shaved sides,
    sides shaved, short back and sides, shaved on the sides, shaved at the sides
  side_length=shaved! top_length=medium? top_direction=back?: undercut
  top_length=long top_direction=up! side_length=shaved! braid_type=none: mohawk, mohican, mohawk hair
  top_length=medium top_direction=up! side_length=shaved!: faux hawk, fauxhawk, high top fade, hi top fade
  top_length=medium! side_length=short! top_direction=slant_down? braid_type=none: pixie, pixie cut, pixie crop
  top_length=short! top_direction=down: crop, french crop, caesar cut
  top_length=medium top_direction=slant_up side_length=short|shaved: quiff, pompadour, cowlick
  top_direction=sideways top_length=medium?: comb over, combover
  top_length=long! side_length=neck! braid_type=none: bob, bob cut, bobbed hair, pageboy, lob
  top_length=medium! side_length=neck! top_direction=down?: mullet
  top_direction=up! top_curl=coily! side_curl=coily! top_length=long? side_length=ear! hair_volume=full? braid_type=none:
    afro, fro
  top_direction=down: fringe, bangs, blunt fringe
  top_direction=slant_down: side fringe, side bangs, side swept bangs, side swept fringe, emo fringe
  top_direction=middle_part: middle part, middle parting, centre part, centre parting, center part,
    center parting, curtains, curtain bangs, curtain fringe
  top_direction=side_part: side part, side parting, parting
  side_length=short!: short sides, short on the sides, short at the sides
  top_curl=curly top_length=medium?: curly top
  top_direction=up: spikes
  top_curl=curly side_curl=curly: curls, ringlets, perm
  top_curl=coily side_curl=coily: coils, tight curls, natural hair
  top_curl=wavy side_curl=wavy: waves
  top_length=receding!: receding hairline, bald spot, bald patch, widow peak, tonsure
  top_length=bald: bald head, shaved head, shaven head, skinhead, head shaved, shaven headed, shaved headed,
    shave his head, shave her head, shave the head, shave my head
  braid_type=ponytail braid_count=one? side_length=ear!: ponytail, pony tail
  braid_type=ponytail braid_count=two side_length=ear!: pigtails, pig tails, bunches, twintails,
    twin tails, ponytails, afro puffs
  braid_type=ponytail braid_count=one side_length=long!: half up, half up half down, half ponytail
  braid_type=bun braid_count=one? side_length=ear!: bun, chignon, updo, up do, hair bun, french twist
  braid_type=bun braid_count=one braid_position=high side_length=ear!: topknot, top knot, man bun,
    beehive, afro puff, ballerina bun
  braid_type=bun braid_count=two braid_position=high? side_length=ear!: buns, space buns, bantu knots
  braid_type=plait braid_count=one? side_length=ear!: braid, plait, french braid, french plait, pigtail,
    fishtail braid, dutch braid, side braid, braided ponytail
  braid_type=plait braid_count=two? side_length=ear!: braids, plaits, french braids, dutch braids,
    braided pigtails, pigtail braids
  braid_type=plait braid_count=many braid_position=high top_curl=coily? side_length=ear?: cornrows,
    corn rows, cane rows, cornrow braids
  braid_type=plait braid_count=many braid_position=high top_curl=coily? side_length=long?: box braids,
    micro braids, knotless braids
  braid_type=locs braid_count=many braid_position=high top_curl=coily? side_length=long?: dreadlocks, dreadlock,
    dreads, locs, dread locks, dreadlocked, twists, rasta hair
beard:
  facial_hair=beard: beard, bearded, facial hair, whiskers
  facial_hair=beard beard=goatee!: goatee, goateed, van dyke, soul patch, chin beard, goatee beard
  facial_hair=beard beard=short: chinstrap, chin strap, mutton chops
moustache:
  facial_hair=moustache?: moustache, mustache, moustached, mustached, moustachioed, mustachioed,
    mustachio, tache, stache, tash, handlebar moustache, handlebar mustache, pencil moustache,
    pencil mustache, walrus moustache, walrus mustache
  facial_hair=stubble!: stubble, stubbled, stubbly, unshaven, five o clock shadow, 5 o clock shadow,
    scruff, stubble beard, stubbly beard, three day beard, designer stubble
eyes:
  any: eyes, eye, eyed, irises, iris, gaze, contact lenses, contacts
brows:
  any: eyebrows, eyebrow, brow, brows, browed, eye brows
  brows=thick: unibrow, monobrow
nose:
  any: nose, nosed
head:
  any: head, headed
face:
  any: face, faced, features, expression, look, jaw, jawed, jawline, chin, cheeks,
    cheeked, mouth
  being=elf: pointed ears, pointy ears, elf ears, elven ears, pointy eared, pointed eared
  apparent_age=old?: wrinkles
skin:
  any: skin, skinned, complexion, complexioned, skin tone, skin colour, skin color, plating, chassis, body
lips:
  any: lips, lip, lipped
  lipstick=yes: lipstick, lip gloss, lipgloss, makeup, make up
freckles:
  freckles=yes: freckles, freckled, freckly, freckle faced, freckle
smile:
  expression=smile: smile, smirk
  expression=grin: grin, laugh
  expression=angry: scowl, glare, snarl
  expression=sad: frown, pout, tears
  expression=neutral: straight face, poker face, resting face
outfit:
  any: outfit, clothes, clothing, costume, uniform, attire, garb, gear, kit, getup, garments, everything
  top=suit? neckwear=tie?: formal wear, formalwear, business attire, business wear, office wear, formal attire
  top=t_shirt? bottom=shorts? shoes=trainers?: sportswear, gym clothes, gym kit, running gear, workout clothes,
    workout gear, activewear, running kit, gym gear, sports kit, football kit, soccer kit
  top=hoodie bottom=trousers shoes=trainers?: tracksuit, track suit, sweatsuit, jogging suit
  top=shirt bottom=trousers shoes=barefoot? top:powder_blue bottom:powder_blue: pyjamas, pajamas, pjs
  top=scrubs bottom=trousers: scrubs
  top=shirt bottom=trousers sleeves=long? belt=yes?: jumpsuit, boiler suit, boilersuit, coveralls,
    flight suit, onesie, gi, karate gi, karate suit
  top=shirt bottom=trousers top_pattern=camouflage bottom_pattern=camouflage top:olive bottom:olive: fatigues
  top=sweater bottom=leggings: wetsuit, wet suit, catsuit, bodysuit, body suit, unitard
  top=tank_top bottom=shorts shoes=barefoot?: swimsuit, swimming costume, bathing suit, leotard, romper
top:
  any: top, upper half, torso
  top=sweater: sweater, jumper, pullover, sweatshirt, sweat shirt, crewneck, knitwear, fleece, guernsey
  top=turtleneck: turtleneck, turtle neck, polo neck, roll neck, rollneck, turtleneck top,
    polo neck jumper, turtleneck sweater, turtleneck jumper, roll neck jumper, roll neck sweater
  top=cardigan: cardigan, cardi
  top=t_shirt: t shirt, tshirt, tee, tee shirt, teeshirt, crop top, baseball tee, rash guard
  top=jersey|sweater|tank_top: jersey
  top=jersey: football shirt, soccer shirt, football top, sports shirt
  top=scrubs: scrub top
  top=tank_top: tank top, tanktop, tank, singlet, camisole, cami, vest top, halter top, sports bra,
    muscle shirt, basketball jersey, tube top, corset, bodice, undershirt, running vest
  top=jacket|tank_top sleeves=none: vest
  top=shirt: shirt, blouse, dress shirt, button down, button up, button down shirt, button up shirt,
    oxford shirt, overshirt, work shirt
  top=tunic: tunic, kurta, kurti, kameez, smock, dashiki
  top=chef_jacket: chef jacket, chef coat, chef whites
  top=uniform: uniform shirt, police shirt
  top=hero_suit: superhero suit, super suit
  top=shirt top_pattern=checks? top:red: flannel, flannel shirt, lumberjack shirt
  top=shirt top_pattern=floral sleeves=short: hawaiian shirt, aloha shirt
  top=polo: polo, polo shirt, golf shirt, rugby shirt, tennis shirt, polo top
  top=hoodie: hoodie, hoody, hooded top, hooded sweatshirt, hooded sweater, hooded jumper, hoodie jacket
  top=jacket: jacket, bomber, bomber jacket, biker jacket, motorcycle jacket, windbreaker, windcheater,
    varsity jacket, letterman jacket, track jacket,
    flight jacket, blazer, sport coat, sports coat, sports jacket, doublet, shacket
  top=jacket top:denim: jean jacket, jeans jacket
  top=puffer: puffer, puffer jacket, puffer coat, ski jacket, down jacket, padded jacket, quilted jacket
  top=puffer sleeves=none: gilet, body warmer, bodywarmer, puffer vest
  top=waistcoat: waistcoat, jerkin, sweater vest, suit vest
  top=hi_vis sleeves=long: hi vis jacket, high vis jacket, high visibility jacket
  top=hi_vis: hi vis vest, high vis vest, high visibility vest, safety vest,
    hi vis, high vis, life jacket, life vest
  top=suit: suit, business suit, three piece suit, two piece suit, pantsuit, pant suit, trouser suit,
    suit jacket, lounge suit, power suit
  top=suit neckwear=bow_tie? top:black: tuxedo, tux, dinner jacket, dinner suit, tailcoat, tail coat
  top=coat|raincoat|lab_coat: coat
  top=coat: overcoat, greatcoat, parka, peacoat, pea coat, duffle coat, duffel coat, winter coat,
    frock coat, duster, topcoat, fur coat
  top=coat belt=yes? top:camel: trench coat, trenchcoat, trench
  top=raincoat: raincoat, rain coat, rain jacket, mac, mackintosh, macintosh, anorak, cagoule, slicker,
    oilskin, waterproof jacket, waterproof coat, waterproofs, poncho
  top=lab_coat: lab coat, labcoat, laboratory coat, doctor coat, medical coat
  top=dress: dress, frock, sundress, sun dress, summer dress, minidress, mini dress, cocktail dress,
    party dress, pinafore, shirt dress, sweater dress, tea dress, qipao, cheongsam, dirndl
  top=gown: gown, ball gown, ballgown, evening gown, evening dress, maxi dress, prom dress, nightgown,
    nightdress, sari, saree, hanbok, lehenga, princess dress
  top=gown top:white: wedding dress, wedding gown, bridal gown, bridal dress
  top=robe: robe, bathrobe, bath robe, dressing gown, kimono, yukata, kaftan, caftan, cassock, habit, abaya,
    thobe, djellaba, toga, graduation gown, academic gown, vestments, hanfu, housecoat, boubou
  top=overalls: overalls, dungarees, bib overalls
  top=armour: armour, armor, armoured, armored, suit of armour, suit of armor, plate armour, plate armor,
    chainmail, chain mail, breastplate, cuirass, full plate, plate mail, exosuit, mech suit
  top=spacesuit: spacesuit, space suit, astronaut suit, hazmat suit, pressure suit
bottom:
  any: bottom, bottoms, lower half, legwear
  bottom=trousers: trousers, pants, slacks, chinos, cargo pants, cargo trousers, cargos, corduroys, cords,
    joggers, sweatpants, sweat pants, tracksuit bottoms, track pants, jogging bottoms, breeches,
    suit trousers, suit pants, dress pants, dress trousers, flares, bell bottoms, capris, culottes
  bottom=trousers bottom:khaki: khakis
  bottom=jeans: jeans, denims, levis, jeggings, mom jeans
  bottom=leggings: leggings, tights, yoga pants, stockings, running tights, pantyhose
  bottom=shorts: shorts, bermudas, trunks, swim trunks, swimming trunks, board shorts, hot pants, lederhosen
  bottom=shorts bottom:denim: cutoffs, cut offs, jorts, jean shorts
  bottom=skirt: skirt, miniskirt, mini skirt, pencil skirt, tutu, skort, tennis skirt
  bottom=skirt bottom_pattern=checks?: kilt
  bottom=long_skirt: maxi skirt, midi skirt, sarong, lungi, hakama
shoes:
  shoes=trainers|dress_shoes|flats: shoes, shoe, footwear
  shoes=trainers: trainers, sneakers, running shoes, tennis shoes, gym shoes, sports shoes, plimsolls,
    high tops, hightops, kicks, converse, skate shoes, basketball shoes, cleats, football boots,
    canvas shoes, athletic shoes
  shoes=dress_shoes: dress shoes, oxfords, brogues, loafers, formal shoes, smart shoes, derbies,
    wingtips, moccasins, boat shoes, heels, high heels, stilettos, court shoes
  shoes=wellingtons: wellies, wellingtons, wellington boots, rain boots, rubber boots, gumboots, galoshes
  shoes=boots|wellingtons: boots, boot, booted,
    cowboy boots, combat boots, hiking boots, work boots, ankle boots, riding boots, doc martens, uggs
  shoes=sandals: sandals, flip flops, flipflops, slides, espadrilles, crocs, birkenstocks
  shoes=flats: flats, ballet flats, ballet shoes, pumps, slippers, flat shoes, mary janes, clogs, slip ons,
    pointe shoes, ballet slippers
  shoes=barefoot: barefoot, barefooted, bare feet, bare foot, shoeless
hat:
  hat=brimmed|cap|beanie|brimless|wizard|top_hat|cowboy|sailor|chef|beret|pirate|peaked|mortarboard|santa: hat, hatted
  hat=cap|brimless|beanie|helmet|hood|hijab|shawl|wrap|brimmed|wizard|top_hat|cowboy|crown|sailor|chef|beret|headband|pirate|knight|space_helmet|peaked|mortarboard|santa|viking:
    headwear, headgear, head covering
  hat=cap|sailor|peaked|mortarboard: cap
  hat=cap: baseball cap, baseball hat, ball cap, snapback, trucker hat, trucker cap, flat cap, newsboy cap,
    visor, deerstalker, dad hat
  hat=peaked: peaked cap, police hat, police cap, pilot cap, pilot hat, captain hat, captain cap
  hat=beanie: beanie, bobble hat, woolly hat, wooly hat, tuque, toque, stocking cap, watch cap, ski hat,
    winter hat, swim cap, swimming cap, nightcap, skull cap, ushanka
  hat=santa: santa hat, christmas hat
  hat=mortarboard: mortarboard, graduation cap, graduation hat
  hat=brimmed: fedora, trilby, sun hat, sunhat, panama, panama hat, bowler, bowler hat, bucket hat, boater,
    sombrero, bonnet, floppy hat, brimmed hat, wide brimmed hat, safari hat, pith helmet, cloche
  hat=brimless: fez, kufi, kippah, yarmulke, skullcap, pillbox, pillbox hat, taqiyah, brimless hat,
    nurse cap, nurse hat, surgical cap, scrub cap
  hat=helmet|knight|space_helmet|viking: helmet, helmeted
  hat=helmet: bike helmet, bicycle helmet, cycling helmet, motorcycle helmet, crash helmet
  hat=space_helmet: space helmet, astronaut helmet
  hat=viking: viking helmet, horned helmet
  hat=helmet headwear:yellow: hard hat, hardhat, safety helmet
  hat=hood: hood, cowl, hood up, balaclava
  hat=hijab: hijab, hijabi, headscarf, head scarf, headscarves, khimar, wimple, chador
  hat=shawl: veil, veiled, dupatta, keffiyeh, kufiya, ghutra, mantilla, head shawl
  hat=wrap: turban, turbaned, bandana, bandanna, head wrap, headwrap, durag, do rag, gele, dastar, kerchief
  hat=wizard: wizard hat, witch hat, witches hat, sorcerer hat, party hat
  hat=top_hat: top hat, tophat, stovepipe hat
  hat=cowboy: cowboy hat, stetson, cowgirl hat, ten gallon hat
  hat=crown: crown, crowned, tiara, diadem, coronet, circlet
  hat=sailor: sailor hat, sailor cap, navy cap
  hat=chef: chef hat, chef toque, chefs hat, baker hat, cook hat
  hat=beret: beret, tam
  hat=headband: headband, head band, hairband, hair band, alice band, sweatband
  hat=pirate: pirate hat, tricorn, tricorne, tricorn hat, tricorne hat, bicorne, three cornered hat
  hat=knight: knight helmet, helm, great helm
glasses:
  glasses=clear: glasses, spectacles, specs, eyeglasses, eye glasses, bespectacled, spectacled, bifocals,
    reading glasses, goggles, safety glasses, safety goggles, pince nez
  glasses=clear|sun: frames, rims, lenses, eyewear
  glasses=sun: sunglasses, sun glasses, shades, sunnies, ray bans, raybans, wayfarers, ski goggles
  glasses=sun glasses_shape=round?: aviators, aviator sunglasses, aviator shades, aviator glasses
earrings:
  earrings=small|large: earrings, ear rings, earring, pierced ears, ear piercings
  earrings=small: studs, ear studs, stud earrings
  earrings=large: hoops, hoop earrings, drop earrings
neckwear:
  neckwear=scarf: scarf, scarves, muffler, snood, neckerchief, shawl, stole, cravat, ascot, neck scarf, boa
  neckwear=tie: tie, necktie, neck tie
  neckwear=bow_tie: bow tie, bowtie, dicky bow
  neckwear=necklace: necklace, pendant, chain, choker, locket, amulet, medallion, medal, beads, jewellery,
    jewelry
  neckwear=necklace neckwear:pearl: pearls
  neckwear=stethoscope: stethoscope
gloves:
  gloves=yes: gloves, glove, gloved, mittens, mitts, gauntlets, boxing gloves
belt:
  belt=yes: belt, belted, sash, tool belt, utility belt, cummerbund, obi
cape:
  cape=yes: cape, caped, cloak, cloaked, mantle
backpack:
  backpack=yes: backpack, back pack, rucksack, knapsack, school bag, schoolbag, book bag, bookbag, satchel,
    daypack, jetpack, jet pack
wings:
  wings=yes: wings, winged, angel wings, fairy wings
apron:
  apron=yes: apron, aproned, pinny
headphones:
  headphones=yes: headphones, head phones, headset, earphones, earmuffs, ear defenders
accessories:
  any: accessories
sleeves:
  any: sleeves, sleeve, sleeved
