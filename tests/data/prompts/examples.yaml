# Examples of each construction that prompts use, in the format of benchmarks/prompts.py.
# They were written with the lexicon in sight, so they are tests and measure nothing.
- prompt: "a sailor in a yellow raincoat"
  facts: [hat=sailor, top=raincoat, top:yellow, top_pattern=plain]
- prompt: "a robot knight"
  facts: [being=robot, top=armour, hat=knight]
- prompt: "a red-haired woman in her 30s with freckles and round glasses"
  facts: [hair_colour=red, styling=feminine, apparent_age=young, freckles=yes, glasses_shape=round]
- prompt: "her hair is dyed blue"
  facts: [hair:blue, hair_colour=dyed, styling=feminine]
- prompt: "a red and white striped shirt, black boots and gloves"
  facts: [top=shirt, top_pattern=stripes, top:red, pattern:white, shoes=boots, shoes:black, gloves:black]
- prompt: "a jacket over a pink shirt"
  facts: [top=jacket, inner:pink]
- prompt: "a short bearded man, not wearing a hat"
  facts: [height=short, facial_hair=beard, hat=none]
- prompt: "a short red-haired man"
  facts: [height=short, top_length=medium, hair_colour=red]
- prompt: "a 7-year-old girl with blonde pigtails in a pink polka dot dress"
  facts: [apparent_age=child, hair_colour=blond, braid_count=two, top=dress, top:pink, top_pattern=dots]
- prompt: "a sixty-five year old woman"
  facts: [apparent_age=old]
- prompt: "A 6'2\" man, aged 45, athletic build"
  facts: [height=tall, apparent_age=middle_aged, build=muscular]
- prompt: "a doctor without a stethoscope"
  facts: [top=lab_coat, neckwear=none]
- prompt: "a clean-shaven wizard"
  facts: [top=robe, hat=wizard, facial_hair=none]
- prompt: "a female wizard dressed all in black"
  facts: [facial_hair=none, top:black, shoes:black]
- prompt: "a scientist who doesn't wear glasses"
  facts: [glasses=none]
- prompt: "a cowboy with no hat, belt or scarf"
  facts: [hat=none, belt=no, neckwear=none]
- prompt: "a white shirt with blue stripes and light grey trousers"
  facts: [top:white, pattern:blue, top_pattern=stripes, bottom:grey, bottom_pattern=plain]
- prompt: "blonde, blue eyes, short, wearing a red t-shirt and jeans"
  facts: [hair_colour=blond, eyes:blue, height=short, top:red, bottom=jeans, bottom:blue]
- prompt: "navy blue suit, white shirt and a burgundy tie, brown leather shoes"
  facts: [top=suit, top:blue, bottom:blue, inner:white, neckwear=tie, neckwear:red, shoes=dress_shoes, shoes:brown]
- prompt: "He is bald and has a moustache but no beard"
  facts: [top_length=bald, facial_hair=moustache]
- prompt: "denim jacket over a yellow sundress"
  facts: [top=jacket, top:blue, inner:yellow, bottom=skirt, bottom:yellow]
- prompt: "A buff guy w/ a mohawk (bright green), black tank top & jeans"
  facts: [build=muscular, side_length=shaved, top_direction=up, hair:green, top=tank_top, top:black]
- prompt: "my grandma: white curly hair, round specs, lavender cardigan"
  facts: [apparent_age=old, hair:white, top_curl=curly, glasses_shape=round, top:purple]
- prompt: "A woman wearing a teal hijab and a long cream dress"
  facts: [hat=hijab, headwear:teal, top=gown, top:beige|white]
- prompt: "His jacket is made of black leather. His jeans are dark blue."
  facts: [top=jacket, top:black, bottom:blue, bottom:dark]
- prompt: "someone with purple hair and matching gloves"
  facts: [hair:purple, gloves:purple]
- prompt: "Shirt: green. Trousers: black. Hair: short and red. Shoes: none."
  facts: [top:green, bottom:black, top_length=short, hair_colour=red, shoes=barefoot]
- prompt: "T-SHIRT (RED), SHORTS (YELLOW)"
  facts: [top=t_shirt, top:red, bottom=shorts, bottom:yellow]
- prompt: "red hair, blue shirt, green trousers, yellow shoes"
  facts: [hair_colour=red, top:blue, bottom:green, shoes:yellow]
- prompt: "blue hair red shirt yellow trousers green shoes"
  facts: [hair:blue, top:red, bottom:yellow, shoes:green]
- prompt: "long-haired rocker in a sleeveless denim jacket"
  facts: [side_length=long, sleeves=none, top:blue]
- prompt: "a friendly robot with green eyes and a gold body"
  facts: [being=robot, eyes:green, skin:yellow, expression=smile]
- prompt: "a light-skinned boy with hazel eyes"
  facts: [skin_tone=light, apparent_age=child]
- prompt: "a woman with dark brown skin, box braids and silver hoop earrings"
  facts: [skin_tone=dark, braid_count=many, earrings=large, earrings:grey]
- prompt: "A doctor in a white coat over green scrubs"
  facts: [top=lab_coat, top:white, bottom:green]
- prompt: "wearing a green scarf, hat and gloves"
  facts: [neckwear:green, headwear:green, gloves:green]
- prompt: "a green shirt and shorts"
  facts: [bottom=shorts, bottom:blue|beige|grey|brown]
- prompt: "Her eyes are green, her hair is a deep red and she never smiles"
  facts: [eyes:green, hair:red|brown, expression=neutral]
- prompt: "big burly lumberjack, green plaid, bushy black beard"
  facts: [build=muscular, top:green, top_pattern=checks, beard=full, beard:black]
- prompt: "a woman in red, black hair"
  facts: [top:red, hair_colour=black]
- prompt: "a tall, thin, grey-haired man"
  facts: [height=tall, build=slim, hair_colour=grey]
- prompt: "a woman with short, curly, gray hair"
  facts: [top_length=short, top_curl=curly, hair_colour=grey, height=average]
- prompt: "a blond guy in sunglases and a #ff8800 hoodie"
  facts: [glasses=sun, top=hoodie, top:orange]
- prompt: "a woman with a baby"
  facts: [apparent_age=young]
- prompt: "a chef with a tall red hat"
  facts: [hat=chef, headwear:red]
- prompt: "a knight in shining armor with a blue cape, no helmet"
  facts: [top=armour, cape:blue, hat=none]
- prompt: "longer hair"
  start: &her top=jacket inner:#20a040 hat=cap glasses=clear neckwear=scarf side_length=ear
  facts: [side_length=neck, top_length=long, hair:same]
- prompt: "make her older and taller, not smiling"
  start: *her
  facts: [apparent_age=middle_aged, height=tall, expression=neutral]
- prompt: "replace the cap with a crown"
  start: *her
  facts: [hat=crown, top=same]
- prompt: "take her hat and glasses off"
  start: *her
  facts: [hat=none, glasses=none]
- prompt: "remove the hat, glasses and scarf"
  start: *her
  facts: [hat=none, glasses=none, neckwear=none]
- prompt: "swap the jacket for a yellow hoodie"
  start: *her
  facts: [top=hoodie, top:yellow]
- prompt: "take off the jacket"
  start: *her
  facts: [top=t_shirt, top:green]
- prompt: "[V] dressed as a doctor, keep the hat"
  start: *her
  facts: [top=lab_coat, hat=cap]
- prompt: "[V] in a red dress"
  start: *her
  facts: [top=dress, top:red, bottom:red, hair:same]
- prompt: "put her hair in a high ponytail"
  start: *her
  facts: [braid_type=ponytail, braid_position=high, top_length=long]
- prompt: "lose the glasses, add a red beanie"
  start: *her
  facts: [glasses=none, hat=beanie, headwear:red]
- prompt: "His head is shaved and his beard is long and grey"
  facts: [top_length=bald, beard=full, beard:grey]
- prompt: "a hat-free farmer in a pink shirt with the sleeves rolled up"
  facts: [hat=none, top:pink, sleeves=short]
- prompt: "a robot chef"
  facts: [being=robot, top=chef_jacket, top:white]
- prompt: "a chef, plump, rosy cheeks / apron: yes / hat: no"
  facts: [build=heavy, face_shape=oval, apron=yes, hat=none]
- prompt: "a man with a round, freckled face and pale, green eyes"
  facts: [build=average, eyes:green]
