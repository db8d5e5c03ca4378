// What a face does over time: it blinks, smiles and mouths a sentence. It only works out weights.
import { mouthAt, visemesOf } from "./visemes.js";

const BLINK_SECONDS = 0.22;
const SMILE_SECONDS = 0.35;
const LEAD_SECONDS = 0.15;
const both = (name, weight) => ({ [`${name}Left`]: weight, [`${name}Right`]: weight });
const SMILE = {
  ...both("mouthSmile", 0.8), ...both("mouthUpperUp", 0.45), ...both("mouthLowerDown", 0.7), ...both("cheekSquint", 0.3), ...both("eyeSquint", 0.2),
  jawOpen: 0.1,
};
const now = () => performance.now() / 1000;
const eased = (fraction) => (1 - Math.cos(Math.PI * Math.min(1, Math.max(0, fraction)))) / 2;

export class Face {
  #blinkedAt = -Infinity;
  #smile = { isOn: false, since: -Infinity };
  #speech = { timeline: [], since: -Infinity, seconds: 0 };

  blink() {
    this.#blinkedAt = now();
  }

  smile(isOn) {
    if (isOn !== this.#smile.isOn) this.#smile = { isOn, since: now() };
  }

  // Gives the seconds that the sentence will take. It replaces one that is being said.
  say(sentence) {
    const timeline = visemesOf(sentence);
    this.#speech = { timeline, since: now(), seconds: timeline.length && timeline.at(-1).end + 2 * LEAD_SECONDS };
    return this.#speech.seconds;
  }

  // Gives whether the face will still change, and a function from a shape's name and its weight at
  // rest to its weight now.
  moment() {
    const time = now();
    const blinking = (time - this.#blinkedAt) / BLINK_SECONDS;
    const turning = (time - this.#smile.since) / SMILE_SECONDS;
    const speaking = time - this.#speech.since;
    const shut = eased(3 * blinking) - eased(1.5 * blinking - 0.5); // Lids fall twice as fast as they rise.
    const smiling = this.#smile.isOn ? eased(turning) : 1 - eased(turning);
    const talking = eased(Math.min(speaking, this.#speech.seconds - speaking) / LEAD_SECONDS);
    const mouth = mouthAt(this.#speech.timeline, speaking - LEAD_SECONDS);
    const weightOf = (name, atRest) => {
      const weight = atRest + smiling * ((SMILE[name] ?? 0) - atRest);
      if (name.startsWith("eyeBlink")) return weight + shut * (1 - weight);
      if (/^eye(Wide|Squint)/.test(name)) return weight * (1 - shut);
      // The lips cannot meet for a "p" while the expression holds the mouth open.
      if (name.startsWith("mouthSmile")) return weight * (1 - talking / 2);
      return mouth[name] ?? weight * (/^(jaw|mouth)/.test(name) ? 1 - talking : 1);
    };
    return { weightOf, isMoving: blinking < 1 || turning < 1 || speaking < this.#speech.seconds };
  }
}
