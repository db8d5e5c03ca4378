// One item's answers: those given, and those that rules and defaults fill in. It touches no page.
export const UNKNOWN = "unknown";

const AUTOMATIC = ["rule", "default", "earlier"];

export class Annotation {
  constructor(form, assignment, given) {
    this.rules = form.rules ?? [];
    this.defaults = form.defaults ?? [];
    this.earlier = new Map(Object.entries(assignment.earlier ?? {}));
    this.prefill = new Map(Object.entries(assignment.prefill ?? {}));
    const shown = assignment.ask?.length ? this.#withDependants(assignment.ask) : null;
    this.questions = form.questions
      .filter((question) => !shown || shown.has(question.name))
      .map((question) => ({ ...question, options: assignment.options ?? question.options }));
    this.given = given ? new Map(Object.entries(given)) : this.#typedPart(assignment.answers);
    this.past = [];
    this.filled = this.#fill(this.given);
    this.cursor = Math.max(0, this.firstOpen());
  }

  get question() {
    return this.questions[this.cursor];
  }

  get answers() {
    return Object.fromEntries(this.questions.map(({ name }) => [name, this.filled.get(name)?.value]));
  }

  firstOpen() {
    return this.questions.findIndex(({ name }) => !this.filled.has(name));
  }

  // Judged without the question's own answer, so that two rules cannot lock each other in.
  choices() {
    const others = new Map(this.given);
    others.delete(this.question.name);
    const allowed = this.#allowed(this.question, this.#fill(others));
    return allowed.length === 1 ? allowed : [...allowed, UNKNOWN];
  }

  choose(value) {
    if (!this.choices().includes(value)) return false;
    this.past.push({ given: this.given, cursor: this.cursor });
    this.given = new Map(this.given).set(this.question.name, value);
    this.filled = this.#fill(this.given);
    // A correction takes the same keys as the first answer did.
    const needsAttention = ({ name }) => !AUTOMATIC.includes(this.filled.get(name)?.source);
    const next = this.questions.findIndex((question, index) => index > this.cursor && needsAttention(question));
    this.cursor = [next, this.firstOpen(), this.cursor].find((index) => index >= 0);
    return true;
  }

  undo() {
    if (!this.past.length) return false;
    Object.assign(this, this.past.pop());
    this.filled = this.#fill(this.given);
    return true;
  }

  move(step) {
    this.cursor = (this.cursor + step + this.questions.length) % this.questions.length;
  }

  // A question that is asked again may rule out an earlier answer, which must then change with it.
  #withDependants(asked) {
    const names = new Set(asked);
    for (const name of names) {
      const dependants = this.rules.filter((rule) => Object.hasOwn(rule.when, name)).flatMap((rule) => Object.keys(rule.then));
      for (const dependant of dependants) if (this.earlier.has(dependant)) names.add(dependant);
    }
    return names;
  }

  // A stored answer does not say which parts were typed. Those that fill themselves in were not,
  // and must go when the answer that they follow from is corrected.
  #typedPart(answers) {
    let typed = new Map(Object.entries(answers));
    for (const { name } of this.questions) {
      const without = new Map([...typed].filter(([other]) => other !== name));
      const filled = this.#fill(without);
      const isSame = Object.entries(answers).every(([other, value]) => filled.get(other)?.value === value);
      if (isSame && AUTOMATIC.includes(filled.get(name)?.source)) typed = without;
    }
    return typed;
  }

  // One answer can set off a rule that sets off another, so go round until nothing changes.
  #fill(given) {
    const filled = new Map([...this.earlier].map(([name, value]) => [name, { value, source: "earlier" }]));
    for (let pass = 0, changed = true; changed && pass <= this.questions.length; pass++) {
      changed = false;
      for (const question of this.questions) {
        const answer = this.#answer(question, given, filled);
        changed ||= answer?.value !== filled.get(question.name)?.value;
        if (answer) filled.set(question.name, answer);
        else filled.delete(question.name);
      }
    }
    return filled;
  }

  #answer(question, given, filled) {
    const allowed = this.#allowed(question, filled);
    if (allowed.length === 1) return { value: allowed[0], source: "rule" };
    return [
      { value: given.get(question.name), source: "given" },
      { value: this.earlier.get(question.name), source: "earlier" },
      { value: this.prefill.get(question.name), source: "prefill" },
      { value: consequences(this.defaults, question, filled)[0]?.[0], source: "default" },
    ].find(({ value }) => value === UNKNOWN || allowed.includes(value));
  }

  #allowed(question, filled) {
    const lists = consequences(this.rules, question, filled);
    return question.options.map(({ name }) => name).filter((name) => lists.every((list) => list.includes(name)));
  }
}

function consequences(rules, question, filled) {
  const applies = (rule) => Object.entries(rule.when).every(([name, options]) => options.includes(filled.get(name)?.value));
  return rules.filter((rule) => Object.hasOwn(rule.then, question.name) && applies(rule)).map((rule) => rule.then[question.name]);
}
