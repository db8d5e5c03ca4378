# Roles, and what they wear. Anything that the prompt states beats these. What is marked `?` describes
# the role's usual face and body, which is left alone on a person from photos or an earlier draft.
# Each line is `phrase, phrase: meaning`, with meanings as in things.yaml.

people:
  # At work
  doctor, physician, gp, medic, paediatrician, pediatrician, dr, cardiologist:
    top=lab_coat neckwear=stethoscope bottom=trousers shoes=dress_shoes inner:sky_blue
    bottom:charcoal
  nurse, midwife, carer, caregiver:
    top=scrubs bottom=trousers shoes=trainers neckwear=stethoscope top:5aa7d9 bottom:5aa7d9
    shoes:white
  surgeon:
    top=scrubs bottom=trousers shoes=dress_shoes hat=brimless gloves=yes top:3a9c8c bottom:3a9c8c
    headwear:3a9c8c gloves:baby_blue
  dentist, pharmacist, optician, optometrist:
    top=lab_coat bottom=trousers shoes=dress_shoes inner:mint bottom:navy
  vet, veterinarian:
    top=scrubs bottom=trousers shoes=trainers neckwear=stethoscope top:sea_green bottom:sea_green
  paramedic, emt:
    top=uniform bottom=trousers shoes=boots gloves=yes belt=yes top:bottle_green bottom:bottle_green
    gloves:blue shoes:black
  scientist, chemist, researcher, biologist, physicist, lab technician, inventor:
    top=lab_coat bottom=trousers shoes=dress_shoes glasses=clear inner:powder_blue bottom:slate
  mad scientist:
    top=lab_coat bottom=trousers shoes=boots gloves=yes glasses=clear glasses_shape=round
    gloves:black top_direction=up? hair_volume=full? top_length=long? hair:white? expression=grin?
  chef, cook:
    top=chef_jacket bottom=trousers shoes=dress_shoes hat=chef apron=yes top:white bottom:charcoal
    apron:white shoes:black
  baker, pastry chef:
    top=t_shirt bottom=trousers shoes=dress_shoes hat=chef apron=yes top:cream bottom:taupe apron:white
  butcher, fishmonger, grocer, shopkeeper:
    top=shirt bottom=trousers shoes=boots apron=yes top:white apron:navy bottom:charcoal
  barista: top=t_shirt bottom=jeans shoes=trainers apron=yes top:black apron:forest_green
  waiter, waitress, server, bartender, barman, barmaid, sommelier:
    top=waistcoat bottom=trousers shoes=dress_shoes neckwear=bow_tie top:black inner:white
    bottom:black
  butler, valet, conductor, maestro, pianist, groom, bridegroom:
    top=suit neckwear=bow_tie top:black
  maid, housekeeper:
    top=dress apron=yes hat=headband shoes=flats top:black apron:white headwear:white
    styling=feminine?
  cleaner, janitor, caretaker:
    top=polo bottom=trousers shoes=trainers gloves=yes top:steel_blue bottom:navy gloves:yellow
  barber, hairdresser, tailor:
    top=shirt bottom=trousers shoes=dress_shoes apron=yes top:white apron:charcoal bottom:black
  businessman, salesman: top=suit neckwear=tie styling=masculine?
  businesswoman, saleswoman: top=suit styling=feminine?
  banker, lawyer, attorney, executive, ceo, politician, president, accountant, manager, boss, businessperson, news anchor, newsreader, diplomat, solicitor, estate agent, realtor:
    top=suit neckwear=tie
  office worker, professional, clerk, receptionist, secretary, consultant, intern:
    top=shirt bottom=trousers shoes=dress_shoes belt=yes top:powder_blue bottom:charcoal
  judge, barrister, magistrate: top=robe shoes=dress_shoes top:black apparent_age=middle_aged?
  teacher, tutor, schoolteacher:
    top=jacket bottom=trousers shoes=dress_shoes top:moss bottom:taupe inner:white
  professor, lecturer, academic, historian, scholar, philosopher:
    top=jacket bottom=trousers shoes=dress_shoes neckwear=bow_tie glasses=clear top:7d6a4f
    bottom:umber neckwear:burgundy apparent_age=middle_aged?
  librarian, writer, author, poet, bookworm:
    top=cardigan bottom=trousers shoes=dress_shoes glasses=clear top:mustard bottom:umber
  programmer, developer, coder, software engineer, hacker:
    top=hoodie bottom=jeans shoes=trainers top:charcoal
  gamer, streamer, dj, podcaster: top=hoodie bottom=jeans shoes=trainers headphones=yes top:grape
  student, college student, university student:
    top=hoodie bottom=jeans shoes=trainers backpack=yes top:maroon
  schoolboy, school boy:
    top=shirt bottom=shorts shoes=dress_shoes neckwear=tie backpack=yes top:white bottom:charcoal
    styling=masculine? apparent_age=child?
  schoolgirl, school girl:
    top=shirt bottom=skirt shoes=flats neckwear=tie backpack=yes top:white bottom:navy
    styling=feminine? apparent_age=child?
  pupil, schoolchild, school uniform:
    top=jacket bottom=trousers shoes=dress_shoes neckwear=tie top:navy bottom:charcoal
    apparent_age=teen?
  graduate: top=robe hat=mortarboard shoes=dress_shoes top:black headwear:black
  artist, painter, sculptor:
    top=shirt bottom=trousers shoes=dress_shoes hat=beret apron=yes top:cream apron:tan headwear:red
  photographer, journalist, reporter, director, architect, designer:
    top=jacket bottom=jeans shoes=boots top:olive inner:black
  builder, construction worker, engineer, labourer, laborer, foreman, electrician:
    top=hi_vis bottom=jeans shoes=boots hat=helmet belt=yes top:neon_orange inner:grey
    headwear:yellow
  mechanic, plumber, handyman, repairman:
    top=overalls shoes=boots hat=cap top:navy inner:grey headwear:red
  carpenter, blacksmith, potter, woodworker, welder:
    top=shirt sleeves=short bottom=trousers shoes=boots apron=yes top:oatmeal apron:7a4c2a
    bottom:umber
  miner: top=overalls shoes=boots hat=helmet gloves=yes top:graphite inner:orange headwear:yellow
  farmer, rancher, farmhand, scarecrow:
    top=overalls shoes=boots hat=brimmed top:denim inner:brick headwear:straw
  gardener, florist, beekeeper:
    top=shirt bottom=jeans shoes=boots hat=brimmed apron=yes gloves=yes top:cream apron:fern
    headwear:straw shoes:forest_green gloves:tan
  lumberjack, woodcutter, logger:
    top=shirt top_pattern=checks sleeves=long bottom=jeans shoes=boots hat=beanie top:red
    pattern:black headwear:charcoal styling=masculine? facial_hair=beard? beard=full?
    build=muscular?
  fisherman, fisher, angler, lighthouse keeper:
    top=raincoat bottom=trousers shoes=wellingtons hat=beanie top:yellow bottom:navy headwear:navy
  postman, mailman, postwoman, mail carrier, postal worker, courier, delivery driver, driver, trucker:
    top=polo bottom=shorts shoes=trainers hat=cap top:sky_blue bottom:navy headwear:navy

  # In uniform
  sailor, seaman, mariner, deckhand:
    top=sweater top_pattern=stripes bottom=trousers shoes=dress_shoes hat=sailor top:white
    pattern:navy bottom:navy
  captain, sea captain, sea dog, ship captain, admiral, naval officer, navy officer, skipper:
    top=suit neckwear=tie hat=sailor top:navy neckwear:black
  pilot, airline pilot, chauffeur, train conductor:
    top=suit neckwear=tie hat=peaked top:navy headwear:navy neckwear:black
  aviator, fighter pilot:
    top=jacket bottom=trousers shoes=boots glasses=sun glasses_shape=round neckwear=scarf top:5c3a24
    bottom:khaki neckwear:white
  flight attendant, stewardess, air hostess, steward:
    top=suit neckwear=scarf hat=brimless top:navy headwear:navy neckwear:red
  police officer, policeman, policewoman, police, cop, constable, officer, security guard, guard:
    top=uniform bottom=trousers shoes=boots hat=peaked belt=yes neckwear=tie top:2c3f73 bottom:navy
    headwear:navy neckwear:black shoes:black belt:black
  firefighter, fire fighter, fireman, firewoman:
    top=coat bottom=trousers shoes=boots hat=helmet gloves=yes belt=yes top:b8903f bottom:b8903f
    headwear:red shoes:black
  soldier, marine, commando, army, military, sergeant, trooper:
    top=shirt sleeves=long top_pattern=camouflage bottom=trousers bottom_pattern=camouflage
    shoes=boots hat=helmet belt=yes top:olive bottom:olive pattern:39432a headwear:army_green
    shoes:black
  general, colonel, commander:
    top=suit neckwear=tie hat=cap belt=yes top:army_green headwear:army_green neckwear:khaki
    apparent_age=middle_aged?
  astronaut, cosmonaut, spaceman, spacewoman, space explorer:
    top=spacesuit hat=space_helmet gloves=yes backpack=yes headwear:white backpack:white
  park ranger, forest ranger, scout, zookeeper:
    top=uniform sleeves=short bottom=shorts shoes=boots hat=brimmed belt=yes top:khaki bottom:olive
    headwear:umber
  detective, private eye, investigator, inspector, sleuth:
    top=coat bottom=trousers shoes=dress_shoes hat=brimmed neckwear=tie belt=yes top:camel
    bottom:charcoal headwear:umber
  spy, secret agent, agent, bodyguard, bouncer, hitman:
    top=suit neckwear=tie glasses=sun top:black neckwear:black
  gangster, mobster, mafia boss:
    top=suit top_pattern=pinstripes neckwear=tie hat=brimmed top:charcoal headwear:black
  prisoner, convict, inmate:
    top=shirt bottom=trousers shoes=trainers top:orange bottom:orange shoes:white
  burglar, robber, thief:
    top=sweater top_pattern=stripes bottom=trousers shoes=trainers hat=beanie gloves=yes top:black
    pattern:white bottom:black headwear:black
  priest, vicar, pastor, reverend, bishop: top=robe shoes=dress_shoes neckwear=necklace top:black
  monk, friar:
    top=robe shoes=sandals belt=yes top:brown belt:straw top_length=bald? styling=masculine?
  nun: top=robe shoes=flats hat=hijab top:black headwear:black styling=feminine?

  # At play
  runner, jogger, sprinter, marathon runner, marathoner, athlete:
    top=tank_top bottom=shorts shoes=trainers hat=headband top:red bottom:black headwear:white
    shoes:neon_green build=slim?
  footballer, soccer player, football player, goalkeeper, rugby player, volleyball player:
    top=jersey bottom=shorts shoes=trainers top:red bottom:white shoes:black
  basketball player, basketballer:
    top=tank_top bottom=shorts shoes=trainers top:purple bottom:purple shoes:white height=tall?
  baseball player:
    top=shirt sleeves=short top_pattern=pinstripes bottom=trousers shoes=trainers hat=cap belt=yes
    top:white bottom:white pattern:navy headwear:navy
  tennis player:
    top=polo bottom=shorts shoes=trainers hat=headband top:white bottom:white shoes:white
    headwear:white
  golfer, cricketer, coach:
    top=polo bottom=trousers shoes=trainers hat=cap top:mint bottom:beige headwear:white shoes:white
  referee, umpire:
    top=polo top_pattern=stripes bottom=shorts shoes=trainers top:white pattern:black bottom:black
  cyclist, bike rider:
    top=t_shirt bottom=shorts shoes=trainers hat=helmet gloves=yes top:yellow bottom:black
    headwear:white
  boxer, wrestler, fighter:
    top=tank_top bottom=shorts shoes=boots gloves=yes top:white bottom:red gloves:red
    build=muscular?
  bodybuilder, body builder, weightlifter, personal trainer, strongman:
    top=tank_top bottom=shorts shoes=trainers top:black bottom:grey build=muscular?
  martial artist, karate master, karateka, judoka, sensei:
    top=shirt sleeves=long bottom=trousers shoes=barefoot belt=yes top:white bottom:white belt:black
  yoga teacher, yoga instructor, yogi, gymnast, dancer, fitness instructor:
    top=tank_top bottom=leggings shoes=barefoot top:lilac bottom:charcoal build=slim?
  ballerina, ballet dancer:
    top=dress sleeves=none shoes=flats top:baby_pink shoes:baby_pink styling=feminine?
    braid_type=bun? braid_position=high? build=slim?
  cheerleader:
    top=tank_top bottom=skirt shoes=trainers top:red bottom:white shoes:white styling=feminine?
    braid_type=ponytail? braid_position=high?
  surfer, swimmer, lifeguard, beachgoer:
    top=tank_top bottom=shorts shoes=barefoot top:turquoise bottom:red
  diver, scuba diver:
    top=sweater bottom=leggings shoes=dress_shoes hat=hood glasses=clear backpack=yes top:black
    bottom:black backpack:yellow
  skier, snowboarder:
    top=puffer bottom=trousers shoes=boots hat=beanie gloves=yes glasses=sun top:cyan bottom:black
  skater, skateboarder: top=hoodie bottom=jeans shoes=trainers hat=cap top:mustard headwear:black
  hiker, hiking gear, backpacker, climber, mountaineer, camper, traveller, traveler:
    top=jacket bottom=trousers shoes=boots backpack=yes top:burnt_orange bottom:olive
    backpack:forest_green
  explorer, adventurer, archaeologist, hunter:
    top=shirt bottom=trousers shoes=boots hat=brimmed belt=yes backpack=yes top:khaki bottom:umber
    headwear:coffee backpack:olive
  tourist, holidaymaker:
    top=shirt sleeves=short top_pattern=floral bottom=shorts shoes=sandals hat=brimmed glasses=sun
    top:turquoise bottom:beige headwear:straw
  jockey, horse rider, equestrian:
    top=jacket bottom=leggings shoes=boots hat=helmet top:red bottom:white headwear:black
    shoes:black
  racing driver, race car driver, racer:
    top=sweater bottom=trousers shoes=boots hat=helmet gloves=yes top:red bottom:red headwear:white
  biker, motorcyclist, rocker, rock star, rockstar, guitarist, musician, greaser:
    top=jacket bottom=jeans shoes=boots top:black inner:white shoes:black
  punk, punk rocker:
    top=jacket bottom=jeans shoes=boots belt=yes top:black inner:red bottom:black shoes:black
    top_direction=up? top_length=long? side_length=shaved? hair:hot_pink?
  goth, gothic, emo:
    top=coat bottom=trousers shoes=boots top:black inner:black bottom:black shoes:black
    lipstick=yes? lips:black? hair:black? side_length=long?
  rapper: top=hoodie bottom=jeans shoes=trainers hat=cap neckwear=necklace top:white headwear:black
  pop star, popstar, singer, movie star, celebrity:
    top=jacket bottom=trousers shoes=boots glasses=sun top:magenta inner:black bottom:black
  hippie, hippy:
    top=shirt top_pattern=floral bottom=jeans shoes=sandals hat=headband glasses=sun
    glasses_shape=round top:orange side_length=long? top_direction=middle_part?
  hipster:
    top=shirt top_pattern=checks bottom=jeans shoes=boots hat=beanie glasses=clear top:forest_green
    headwear:mustard
  nerd, geek, nerdy, geeky:
    top=shirt sleeves=short top_pattern=checks bottom=trousers shoes=dress_shoes neckwear=bow_tie
    glasses=clear top:powder_blue bottom:tan
  clown, jester:
    top=overalls top_pattern=dots bottom_pattern=dots shoes=boots neckwear=bow_tie gloves=yes
    lipstick=yes top:yellow pattern:red inner:blue shoes:red neckwear:green gloves:white
    top_curl=curly? top_direction=up? top_length=long? hair:scarlet? expression=grin?
  mime:
    top=sweater top_pattern=stripes bottom=trousers shoes=dress_shoes hat=beret gloves=yes top:white
    pattern:black bottom:black headwear:black gloves:white
  magician, illusionist, ringmaster:
    top=suit neckwear=bow_tie hat=top_hat cape=yes gloves=yes top:black gloves:white neckwear:red
  bride: top=gown hat=shawl shoes=flats top:white headwear:white shoes:white styling=feminine?

# A colour before one of these, as in "a black knight", is the colour of its top.
costumes:
  wizard, sorcerer, mage, warlock, necromancer, enchanter:
    top=robe hat=wizard shoes=boots belt=yes top:indigo styling=masculine? apparent_age=old?
    facial_hair=beard? beard=full? hair_colour=grey? side_length=long?
  witch, sorceress, enchantress:
    top=robe hat=wizard shoes=boots belt=yes top:2b2333 shoes:black styling=feminine?
    side_length=long? hair_colour=black?
  knight, paladin, crusader: top=armour hat=knight gloves=yes belt=yes
  ninja, assassin, rogue:
    top=sweater bottom=trousers shoes=boots hat=hood gloves=yes belt=yes top:black bottom:black
    shoes:black gloves:black belt:red
  samurai:
    top=armour shoes=sandals belt=yes top:oxblood shoes:black braid_type=bun? braid_position=high?
    hair_colour=black?
  warrior, gladiator, centurion, barbarian, valkyrie:
    top=armour shoes=boots belt=yes cape=yes top:bronze shoes:5c3a24 build=muscular?
  viking:
    top=tunic bottom=trousers shoes=boots hat=viking cape=yes belt=yes top:moss bottom:umber
    cape:taupe headwear:steel styling=masculine? facial_hair=beard? beard=full? hair_colour=red?
    side_length=long? build=muscular?
  archer, ranger, druid, huntress:
    top=tunic bottom=leggings shoes=boots hat=hood cape=yes belt=yes top:moss bottom:umber
    cape:forest_green
  pirate, buccaneer, pirate captain, swashbuckler, musketeer:
    top=coat bottom=trousers shoes=boots hat=pirate belt=yes top:maroon inner:white bottom:black
    shoes:black
  cowboy, sheriff, gunslinger, outlaw:
    top=shirt top_pattern=checks sleeves=long bottom=jeans shoes=boots hat=cowboy belt=yes
    neckwear=scarf top:tan neckwear:red styling=masculine?
  cowgirl:
    top=shirt top_pattern=checks sleeves=long bottom=jeans shoes=boots hat=cowboy belt=yes
    neckwear=scarf top:brick neckwear:cream styling=feminine?
  king, emperor, monarch, pharaoh, sultan:
    top=robe hat=crown cape=yes belt=yes shoes=boots top:royal_purple cape:crimson belt:gold
    styling=masculine? facial_hair=beard? apparent_age=middle_aged?
  queen, empress:
    top=gown hat=crown cape=yes neckwear=necklace top:royal_purple cape:crimson styling=feminine?
  prince: top=suit hat=crown cape=yes shoes=boots top:royal_blue cape:crimson styling=masculine?
  princess: top=gown hat=crown neckwear=necklace top:pink styling=feminine? side_length=long?
  goddess: top=gown shoes=sandals hat=headband top:cream headwear:gold styling=feminine? side_length=long?
  fairy, angel:
    top=dress wings=yes shoes=barefoot hat=headband top:cream headwear:gold styling=feminine?
    side_length=long?
  superhero, super hero, hero, superheroine, heroine:
    top=hero_suit bottom=leggings shoes=boots cape=yes belt=yes gloves=yes top:blue bottom:blue
    cape:red shoes:red gloves:red belt:gold build=muscular?
  villain, supervillain:
    top=suit cape=yes gloves=yes top:black cape:grape gloves:black expression=angry?
  jedi, hermit, shepherd, pilgrim: top=robe shoes=boots belt=yes top:oatmeal
  peasant, villager, hobbit, bard:
    top=tunic bottom=trousers shoes=boots belt=yes top:oatmeal bottom:umber
  vampire, dracula:
    top=suit cape=yes neckwear=bow_tie top:black cape:blood_red skin:e9e0dc eyes:crimson
    hair_colour=black? top_direction=back?
  santa, santa claus, father christmas:
    top=coat bottom=trousers shoes=boots hat=santa belt=yes gloves=yes facial_hair=beard beard=full
    top:red inner:white bottom:red headwear:red belt:black shoes:black gloves:white beard:white
    hair:white? styling=masculine? apparent_age=old? build=heavy?
  dwarf, gnome:
    top=tunic bottom=trousers shoes=boots belt=yes top:brick bottom:umber height=short? build=heavy?
    styling=masculine? facial_hair=beard? beard=full?
  leprechaun:
    top=suit hat=top_hat neckwear=bow_tie top:green headwear:green height=short? hair_colour=red?
    facial_hair=beard? styling=masculine?

# A colour before one of these is the colour of its skin.
beings:
  robot, android, cyborg, droid, automaton, bot, mech:
    being=robot top_length=bald? top=spacesuit? top:steel? shoes:steel? expression=neutral?
  elf, elves:
    being=elf top=tunic? bottom=leggings? shoes=boots? belt=yes? top:forest_green? bottom:umber? top_direction=back?
    side_length=ear? hair_colour=blond?
  alien, martian, extraterrestrial:
    skin:84c46a eyes:black eyes=wide top_length=bald? top=spacesuit? nose=small?
  orc, goblin, troll, ogre:
    being=elf skin:6f9650 brows=thick? nose=large? expression=angry? top=tank_top? shoes=boots?
    belt=yes? top:umber?
  zombie, ghoul: skin:9db08f eyes:bone expression=sad? top=shirt? top:taupe?
  demon, devil: being=elf skin:c0392f eyes:yellow hair_colour=black? expression=angry?
