import assert from "node:assert/strict";
import { test } from "node:test";

import { Annotation, UNKNOWN } from "./static/rounds/work/annotation.js";

const question = (name, ...options) => ({ name, options: options.map((option) => ({ name: option })) });
const FORM = {
  questions: [
    question("length", "bald", "short", "long"),
    question("braid", "no", "yes"),
    question("braid_count", "none", "one", "two"),
    question("parting", "none", "side", "middle"),
  ],
  rules: [
    { when: { length: ["bald"] }, then: { braid: ["no"], parting: ["none"] } },
    { when: { braid: ["no"] }, then: { braid_count: ["none"] } },
    { when: { braid: ["yes"] }, then: { braid_count: ["one", "two"] } },
  ],
  defaults: [{ when: { length: ["short"] }, then: { braid: ["no"] } }],
};

const open = (assignment = {}, draft) => new Annotation(FORM, { answers: {}, ...assignment }, draft);
const text = (annotation) => Object.values(annotation.answers).map((value) => value ?? "?").join(" ");
const sources = (annotation) => annotation.questions.map(({ name }) => annotation.filled.get(name)?.source ?? "?").join(" ");

function choose(annotation, ...values) {
  for (const value of values) assert.ok(annotation.choose(value), `${value} is refused`);
  return annotation;
}

test("a rule that leaves one option fills it in, and sets off the next rule", () => {
  const annotation = choose(open(), "bald");
  assert.equal(text(annotation), "bald no none none");
  assert.equal(sources(annotation), "given rule rule rule");
  assert.equal(annotation.firstOpen(), -1);
});

test("a rule that leaves several options offers only those, and unknown", () => {
  const annotation = choose(open(), "long", "yes");
  assert.deepEqual(annotation.choices(), ["one", "two", UNKNOWN]);
  assert.equal(annotation.choose("none"), false);
  assert.equal(text(annotation), "long yes ? ?");
});

test("unknown sets off no rule", () => {
  assert.equal(text(choose(open(), UNKNOWN, UNKNOWN)), "unknown unknown ? ?");
});

test("a default is filled in and passed over, and can be overruled", () => {
  const annotation = choose(open(), "short");
  assert.equal(sources(annotation), "given default rule ?");
  assert.equal(annotation.question.name, "parting");
  annotation.move(-2);
  assert.equal(text(choose(annotation, "yes")), "short yes ? ?");
});

test("a pre-filled answer outranks a default, is stopped at, and yields to a rule", () => {
  const prefill = { braid: "yes", parting: "side" };
  const annotation = choose(open({ prefill }), "short");
  assert.equal(text(annotation), "short yes ? side");
  assert.equal(annotation.question.name, "braid");
  assert.equal(text(choose(open({ prefill }), "bald")), "bald no none none");
});

test("undo restores the answers and the question, until nothing is left to undo", () => {
  const annotation = choose(open(), "long", "no");
  assert.ok(annotation.undo());
  assert.deepEqual([text(annotation), annotation.question.name], ["long ? ? ?", "braid"]);
  assert.deepEqual([annotation.undo(), annotation.undo()], [true, false]);
});

test("correcting a stored answer drops what followed from it, and keeps what was typed", () => {
  const answers = { length: "short", braid: "no", braid_count: "none", parting: "side" };
  const annotation = open({ answers });
  assert.deepEqual(annotation.answers, answers);
  assert.equal(text(choose(annotation, "long")), "long ? ? side");
});

test("an answer that a correction rules out comes back when that is undone", () => {
  const annotation = open({ answers: { length: "long", braid: "yes", braid_count: "two", parting: "side" } });
  assert.equal(text(choose(annotation, "bald")), "bald no none none");
  annotation.undo();
  assert.equal(text(annotation), "long yes two side");
});

test("a draft is opened in place of the stored answer, at its first open question", () => {
  const annotation = open({ answers: { length: "bald" } }, { length: "long" });
  assert.deepEqual([text(annotation), annotation.question.name], ["long ? ? ?", "braid"]);
});

test("a question that is asked again brings the earlier answers that depend on it", () => {
  const annotation = open({ ask: ["braid"], earlier: { length: "long", braid_count: "two", parting: "side" } });
  assert.deepEqual(choose(annotation, "no").answers, { braid: "no", braid_count: "none" });
  assert.deepEqual(choose(annotation, "yes").answers, { braid: "yes", braid_count: "two" });
});

test("two rules that imply each other do not lock an answer in", () => {
  const rules = [
    { when: { a: ["no"] }, then: { b: ["no"] } },
    { when: { b: ["no"] }, then: { a: ["no"] } },
  ];
  const form = { questions: [question("a", "no", "yes"), question("b", "no", "yes")], rules };
  assert.equal(text(choose(new Annotation(form, { answers: {} }), "no", "yes")), "yes ?");
});

test("a question may be named like a property of every object", () => {
  const form = { ...FORM, questions: [question("length", "bald", "long"), question("constructor", "a", "b")] };
  assert.equal(text(choose(new Annotation(form, { answers: {} }), "bald", "b")), "bald b");
});
