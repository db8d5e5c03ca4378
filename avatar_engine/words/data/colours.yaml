# Colours as cloth has them, which is calmer than a screen's. CSS's other names are known too.
basic: {red: c62f35, orange: e87a24, yellow: f4d02c, green: 3a9448, blue: 2f62c4, purple: 7a3fa8,
  pink: f08cb4, brown: 70472a, black: 1f1e22, white: f5f4f0, grey: 8b8d92, gray: 8b8d92, blond: d6b47a,
  blonde: d6b47a}
named: {
  scarlet: d9261c, crimson: b3162f, ruby: a8143a, cherry: b81d36, blood red: 7d0f16, brick: a4432f,
  brick red: a4432f, fire engine red: d4201f, vermilion: e0402a, cardinal red: b81f36, carmine: a3132e,
  maroon: 6e1a26, burgundy: 701c32, wine: 6b2137, wine red: 6b2137, claret: 73203a, oxblood: 551a1e,
  bordeaux: 63182c, garnet: 7a1f2e, cranberry: 992040, raspberry: c22a5c, strawberry: e0414f,
  tomato: e2492f, berry: 8e2a58, merlot: 66203a, poppy: e03a2c, dyed red: d0202c, apple red: c8232c,
  rust: a84a22, rusty: a84a22, terracotta: c4623f, burnt orange: c4571c, copper: b5622f, coppery: b5622f,
  tangerine: f2872a, pumpkin: e57620, apricot: f3b27f, peach: f7bf9f, coral: f2735f, salmon: f28f7c,
  amber: e39a1f, marigold: eda921, saffron: f0ae24, ochre: c48c2a, ocher: c48c2a, carrot: e5762a,
  neon orange: ff6a13, safety orange: ff6a13, mango: f7a83a, sienna: 99522e, burnt sienna: a34e2c,
  gold: d9ab35, golden: d9ab35, mustard: cfa12a, lemon: f6e64a, canary: f9e03c, sunflower: f5c21f,
  butter: f5e39a, buttercup: f5cf33, banana: f5df66, honey: d9a24a, straw: dcc27a, flaxen: e5d19a,
  neon yellow: e8f71e, brass: b8973f, bronze: a06c34, champagne: eddcb9, rose gold: d9a08f, primrose: f2e78f,
  lime: 8fd130, chartreuse: a9d62b, olive: 6b6f34, olive drab: 5c6434, army green: 4d5833,
  military green: 4d5833, forest green: 24572f, hunter green: 2d5238, bottle green: 16503a,
  racing green: 12452f, pine green: 1f5a45, emerald: 14915a, jade: 2aa377, mint: a5e3c3, sage: 9caf88,
  moss: 6a7d3c, grass green: 4ca336, kelly green: 2fa84a, apple green: 7dc142, pea green: 8bb04a,
  sea green: 35957a, seafoam: 9bdcc4, pistachio: b3cf8c, avocado: 6f8a35, neon green: 45f02b,
  leaf green: 55a03c, fern: 55824a, acid green: a6e61c, viridian: 37856c, khaki green: 77794a,
  teal: 1c8589, turquoise: 35c4bd, aqua: 48d1dc, aquamarine: 74dcc0, cyan: 26c6e0, petrol: 1b5563,
  peacock: 12708a, duck egg: b5d6cf, navy: 1f2c54, midnight: 18203f, midnight blue: 18203f,
  royal blue: 2649bd, cobalt: 1c4bb0, sapphire: 1a4499, azure: 2d8be0, cerulean: 2686bd, sky blue: 84c1ea,
  baby blue: a9d0f0, powder blue: b2cfe3, ice blue: cbe6f2, icy blue: a9d3ea, electric blue: 1672ff,
  neon blue: 2a7bff, ocean blue: 1c6ea4, sea blue: 1f74a0, steel blue: 4d7aa3, slate blue: 5a6f9c,
  cornflower: 6d95e3, periwinkle: a1a9ec, denim: 3f5f8a, denim blue: 3f5f8a, indigo: 35348a,
  ultramarine: 2438b0, prussian blue: 14365a, air force blue: 587fa0, french navy: 1f2f55, ink blue: 1b2748,
  violet: 8548c7, lavender: b9a3e0, lilac: c6a5dc, mauve: ad82a8, plum: 6f3263, aubergine: 4a2447,
  eggplant: 4a2447, amethyst: 9162c0, grape: 65338a, orchid: cc79cc, magenta: d0289a, fuchsia: dd2f9f,
  royal purple: 5e2b97, mulberry: 7d2d5c, heather: a393b3, wisteria: b79ad6, damson: 58294d,
  rose: e2708c, hot pink: f5449b, neon pink: ff3aa5, shocking pink: f5279b, baby pink: f7c6d6, blush: efb8bb,
  bubblegum: f792c1, bubble gum: f792c1, dusty pink: cf9a9f, dusty rose: c48a91, cerise: d92f6b,
  flamingo: f58aa0, candy pink: f57fb0, cotton candy: f9bfdc, powder pink: f2cdd3, watermelon: ef5a6f,
  chocolate: 4f2e1c, coffee: 5c4030, espresso: 38241b, mocha: 7d5a44, cocoa: 684432, chestnut: 743f24,
  mahogany: 5c271c, walnut: 5d4230, hazel: 8a7038, caramel: b57a3c, toffee: 9c6633, cinnamon: 9c5629,
  tan: c19a6b, camel: b98f58, khaki: b5a477, beige: d9c7a5, sand: d6c08f, sandy: cfb279, taupe: 8f7f70,
  fawn: c4a27a, oatmeal: d8ccb4, biscuit: d9bb8c, tawny: b5733a, russet: 85431f, umber: 63452c,
  sepia: 6b4a2b, cognac: 96491f, nude: dfb99c, stone: b5ad9c, mushroom: ad9c8a, wheat: e3cb98,
  auburn: 84361e, ginger: c2622a, brunette: 54361f, mousy: 85705a, mousey: 85705a, golden brown: 96652d,
  ash brown: 75655a, cream: f3e9cf, creamy: f3e9cf, ivory: f5f0dc, off white: ece9df, pearl: efe9df,
  pearly: efe9df, eggshell: eee7d5, ecru: ddd2b8, bone: e3dac6, snow white: fbfbfb, snowy: fbfbfb,
  vanilla: f2e6bd, porcelain: f3ece6, alabaster: f0ebe0, chalk: efede6, silver: c2c5cb, silvery: c2c5cb,
  platinum: e6e1d3, chrome: c8ced6, steel: aab2bd, pewter: 8d9296, ash: aeb0ad, ashen: aeb0ad,
  dove grey: b0aeb0, dove gray: b0aeb0, slate: 626d7a, gunmetal: 444c55, charcoal: 393b40, graphite: 45474c,
  smoke: 85888c, smoky: 77797e, anthracite: 33373b, heather grey: a2a3a8, heather gray: a2a3a8,
  salt and pepper: 808083, jet: 141316, pitch black: 111113, raven: 17161c, ebony: 241c1a, onyx: 1b1b1e,
  coal: 1d1d20, obsidian: 16151b, inky: 171a26, midnight black: 121219, blue black: 151a2b,
  strawberry blonde: d99c62, strawberry blond: d99c62, ash blonde: c4b598, ash blond: c4b598,
  dirty blonde: b0925e, dirty blond: b0925e, white blonde: efe6cd, white blond: efe6cd,
  golden blonde: e0b458, golden blond: e0b458, honey blonde: d1a455, honey blond: d1a455}
# A tint leans the colour after it, as in "reddish brown".
tints: {reddish: red, orangey: orange, yellowish: yellow, greenish: green, bluish: blue, blueish: blue,
  purplish: purple, pinkish: pink, brownish: brown, blackish: black, whitish: white, greyish: grey,
  grayish: grey}
# What some names mean on a body.
hair: {red: ad4d26, brown: 6b452c, black: 221e21, grey: b0b0b3, gray: b0b0b3, white: ecebe8, gold: e0b458,
  golden: e0b458, light brown: 96704a, dark brown: 3d281c, dark blonde: a98a55, dark blond: a98a55,
  dark grey: 67676b, dark gray: 67676b}
eyes: {blue: 4f83b8, green: 548a52, brown: 5a3a22, black: 221814, grey: 84909a, gray: 84909a, amber: b5782a,
  light brown: 8f6535}
skin: {white: f3d5c3, porcelain: f6dfd2, ivory: f3dcc6, alabaster: f6e1d5, cream: f0d3b9, creamy: f0d3b9,
  peach: eec2a5, beige: e0b897, olive: c79c70, golden: cc9860, honey: c8935c, caramel: b07a4c, bronze: a8714a,
  copper: a8673f, brown: 976442, mocha: 855638, coffee: 71482f, chocolate: 63402a, cocoa: 6b442d,
  mahogany: 5e3524, ebony: 452c20, black: 4d3122, green: 6fa856, blue: 6592d1, grey: 9fa3a3, gray: 9fa3a3,
  light brown: b9835d, medium brown: 976442, dark brown: 71482f, deep brown: 5e3b28, golden brown: b9835d}
# How far a word moves a colour towards white (or, if negative, black), and what it multiplies its saturation by.
shades:
  0.48 0.95: light, soft
  0.3 1: lighter
  0.62 0.85: pale, pastel, paler, baby, very light, very pale, icy
  -0.45 1: dark, darker
  -0.3 1: deep, rich, deeper
  -0.62 0.9: very dark, darkest
  0.06 1.3: bright, vivid, vibrant, brilliant, bold, brighter, fiery, flaming, hot
  0.15 1.8: neon, electric, fluorescent
  0.1 0.55: muted, dusty, faded, dull, washed out, dirty
  0 1: medium, pure, warm, cool, solid, metallic, plain
