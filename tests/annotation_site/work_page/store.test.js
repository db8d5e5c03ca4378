import assert from "node:assert/strict";
import { test } from "node:test";

import { Store } from "./static/rounds/work/store.js";

const useStorage = (get) => Object.defineProperty(globalThis, "localStorage", { get, configurable: true });

function newStorage(entries = {}) {
  useStorage(() => entries);
}

test("two tabs see each other's entries, and overwrite none", () => {
  newStorage();
  const [one, other] = [new Store("ann"), new Store("ann")];
  one.set("draft", 1, { id: 1 });
  other.set("draft", 2, { id: 2 });
  assert.deepEqual(one.all("draft"), [{ id: 1 }, { id: 2 }]);
  one.remove("draft", 2);
  assert.deepEqual([other.get("draft", 1), other.get("draft", 2)], [{ id: 1 }, null]);
});

test("other kinds, other people and other programs' entries are kept apart", () => {
  newStorage({ theme: "not JSON" });
  new Store("anna").set("draft", 1, "hers");
  const store = new Store("ann");
  store.set("drafts", 1, "another kind");
  assert.deepEqual([store.all("draft"), store.get("draft", 1)], [[], null]);
});

test("an answer that an earlier version left in the browser is still found", () => {
  newStorage({ "tagbooth ann sending 7": '{"id":7}' });
  assert.deepEqual(new Store("ann").all("sending"), [{ id: 7 }]);
});

test("where the browser denies storage, entries last as long as the page", () => {
  useStorage(() => {
    throw new Error("denied");
  });
  const store = new Store("ann");
  store.set("draft", 1, { id: 1 });
  assert.deepEqual([store.all("draft"), new Store("ann").all("draft")], [[{ id: 1 }], []]);
});
