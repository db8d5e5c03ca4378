// Turns a sentence into Oculus's visemes by its spelling alone, with no dictionary and no voice.

// The first spelling that fits is taken. "$" marks the end of a word.
const SPELLINGS = [
  ["tion", "CH E nn"], ["sion", "CH E nn"], ["igh", "aa I"], ["tch|ch|sh|j", "CH"], ["th", "TH"], ["ph|f|v", "FF"], ["gh$", ""],
  ["(?<=[aeiouy][^aeiouy]+)e$", ""], ["qu", "kk U"], ["x", "kk SS"], ["ng|n+|l+", "nn"], ["c(?=[eiy])|s+|z+", "SS"], ["ck|c|k|g+|q", "kk"],
  ["p+|b+|m+", "PP"], ["t+|d+", "DD"], ["r+", "RR"], ["you|oo|ew|wh|w|u", "U"], ["ee|ea|ie|i|y", "I"], ["ou|ow", "aa U"], ["ai|ay", "E I"],
  ["oa|o", "O"], ["a", "aa"], ["e", "E"], ["h", ""],
].map(([letters, visemes]) => [new RegExp(letters, "y"), visemes.split(" ").filter(Boolean)]);
const VOWELS = ["aa", "E", "I", "O", "U"];
const SECONDS = { vowel: 0.13, consonant: 0.075, space: 0.03, comma: 0.25, stop: 0.45 };
const BLEND_SECONDS = 0.07;

// Gives [{ viseme, start, end }], in seconds. Nothing covers a pause.
export function visemesOf(sentence) {
  const plain = sentence.toLowerCase().normalize("NFD").replace(/[\p{M}'’]/gu, "");
  const timeline = [];
  let time = 0;
  for (const [token, word] of plain.matchAll(/([\p{L}\p{N}]+)|[^\p{L}\p{N}]+/gu)) {
    if (!word) time += SECONDS[/[.!?…。]/.test(token) ? "stop" : /[,;:—、]/.test(token) ? "comma" : "space"];
    for (const viseme of word ? visemesOfWord(word) : []) {
      timeline.push({ viseme, start: time, end: (time += SECONDS[VOWELS.includes(viseme) ? "vowel" : "consonant"]) });
    }
  }
  return timeline;
}

// Gives the weights of the shapes at one time. Neighbours cross-fade, so that they sum to at most 1.
export function mouthAt(timeline, time) {
  const ramp = (seconds) => Math.min(1, Math.max(0, seconds / BLEND_SECONDS + 0.5));
  const weights = {};
  for (const { viseme, start, end } of timeline) {
    const weight = ramp(time - start) - ramp(time - end);
    if (weight) weights[`viseme_${viseme}`] = (weights[`viseme_${viseme}`] ?? 0) + weight;
  }
  return weights;
}

function visemesOfWord(word) {
  const visemes = [];
  for (let at = 0; at < word.length; ) {
    const [spelling, sounds] = SPELLINGS.find(([letters]) => Object.assign(letters, { lastIndex: at }).test(word)) ?? [];
    // A digit or a letter of another script still moves the lips, as some syllable.
    visemes.push(...(sounds ?? ["DD", VOWELS[word.charCodeAt(at) % VOWELS.length]]));
    at = spelling?.lastIndex ?? at + 1;
  }
  return visemes;
}
