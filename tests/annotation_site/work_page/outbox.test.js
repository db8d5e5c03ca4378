import assert from "node:assert/strict";
import { test } from "node:test";

import { Store } from "./static/rounds/work/store.js";

// The scripts read the page's setup as they load.
globalThis.document = { cookie: "", getElementById: () => ({ textContent: "{}" }) };
const { Outbox } = await import("./static/rounds/work/outbox.js");

const ME = 5;
const accepted = (person = ME) => Response.json({ assignments: [], person });
const failed = (status, code) => Response.json({ error: { code, message: code } }, { status });

// Opens a page whose calls wait until the test answers them with `respond`.
function openPage(context, entries = {}) {
  Object.defineProperty(globalThis, "localStorage", { value: entries, configurable: true });
  const page = { calls: [], replies: [], refusals: [], state: "" };
  const pending = [];
  globalThis.addEventListener = (name, listener) => (page[name] = listener);
  context.mock.method(globalThis, "setTimeout", (retry) => void (page.retry = retry));
  context.mock.method(globalThis, "fetch", (url, { body }) => {
    page.calls.push({ url, ...JSON.parse(body) });
    return new Promise((resolve, reject) => pending.push({ resolve, reject }));
  });
  page.respond = async (response) => {
    pending.shift()[response instanceof Error ? "reject" : "resolve"](response);
    do await new Promise(setImmediate);
    while (page.outbox.busy && !pending.length);
  };
  page.waiting = () => page.outbox.waiting().map(({ id }) => id);
  page.outbox = new Outbox(new Store("ann"), { leaseUrl: "/lease/", person: ME }, {
    reply: (work, submission) => page.replies.push(submission?.id ?? work.ended ?? "lease"),
    refused: (error, submission) => page.refusals.push([submission.id, error.code]),
    state: (name) => (page.state = name),
  });
  return page;
}

function useClock(context) {
  const clock = { now: 1000 };
  context.mock.method(Date, "now", () => clock.now);
  return clock;
}

test("answers go one at a time, in the order given, and are kept until acknowledged", async (context) => {
  const [page, clock] = [openPage(context), useClock(context)];
  for (const id of [9, 8, 7]) {
    clock.now += 1;
    page.outbox.send({ id }, {});
  }
  assert.deepEqual([page.calls.length, page.waiting(), page.state], [1, [9, 8, 7], "saving"]);
  for (const _ of page.waiting()) await page.respond(accepted());
  assert.deepEqual([page.replies, page.waiting(), page.state], [[9, 8, 7], [], "saved"]);
});

for (const [name, response, state] of [
  ["no connection", () => new TypeError("offline"), "offline"],
  ["a proxy's error page", () => new Response("<h1>Bad request</h1>", { status: 400 }), "offline"],
  ["a rate limit", () => failed(429, "throttled"), "offline"],
  ["a conflict", () => failed(409, "conflict"), "offline"],
  ["a database that is down", () => failed(503, "unavailable"), "offline"],
  ["an ended session", () => failed(401, "unauthorised"), "signed out"],
  ["another person's session", () => failed(404, "not_found"), "signed out"],
]) {
  test(`after ${name}, an answer is kept and sent again with its age`, async (context) => {
    const [page, clock] = [openPage(context), useClock(context)];
    page.outbox.send({ id: 7 }, { revision: 1 });
    await page.respond(response());
    assert.deepEqual([page.waiting(), page.state, page.refusals], [[7], state, []]);
    clock.now += 2000;
    page.retry();
    await page.respond(accepted());
    assert.deepEqual(page.calls[1], { url: "/api/assignments/7/", revision: 1, age: 2 });
    assert.deepEqual([page.waiting(), page.state], [[], "saved"]);
  });
}

test("a refused answer is reported once and dropped, and new work is asked for", async (context) => {
  const page = openPage(context);
  page.outbox.send({ id: 7 }, {});
  await page.respond(failed(409, "overtaken"));
  await page.respond(accepted());
  assert.deepEqual([page.refusals, page.waiting(), page.replies], [[[7, "overtaken"]], [], ["lease"]]);
});

test("a correction made while the first answer is on its way is sent too", async (context) => {
  const [page, clock] = [openPage(context), useClock(context)];
  page.outbox.send({ id: 7 }, { revision: 1 });
  clock.now += 1;
  page.outbox.send({ id: 7 }, { revision: 2 });
  await page.respond(accepted());
  await page.respond(accepted());
  assert.deepEqual([page.calls.map(({ revision }) => revision), page.waiting()], [[1, 2], []]);
});

test("after a reload, what was waiting is sent once the browser is online", async (context) => {
  const [before, clock] = [openPage(context), useClock(context)];
  for (const id of [7, 8]) {
    clock.now += 1;
    before.outbox.send({ id }, {});
  }
  // A browser lists its storage in any order.
  const entries = Object.fromEntries(Object.entries(localStorage).reverse());
  const page = openPage(context, entries);
  page.online();
  for (const _ of page.waiting()) await page.respond(accepted());
  assert.deepEqual([page.replies, entries], [[7, 8], {}]);
});

test("work that was leased to someone else is not shown", async (context) => {
  const page = openPage(context);
  page.outbox.askForWork();
  await page.respond(accepted(ME + 1));
  assert.deepEqual([page.replies, page.state], [[], "signed out"]);
});

test("a round that is no longer open to the person ends the work", async (context) => {
  const page = openPage(context);
  page.outbox.askForWork();
  await page.respond(failed(404, "not_found"));
  assert.deepEqual([page.replies, page.state], [["This round is no longer open to you."], "saved"]);
});
