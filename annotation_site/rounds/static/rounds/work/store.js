// What the work page keeps in the browser. Each entry has a key of its own, so that two tabs cannot
// overwrite each other's.
export class Store {
  constructor(name) {
    this.name = name;
    try {
      this.entries = localStorage;
    } catch {
      // A browser may deny storage to a page in another site's frame. It then lasts as long as the page.
      this.entries = {};
    }
  }

  #key(kind, id = "") {
    return `tagbooth ${this.name} ${kind} ${id}`;
  }

  get(kind, id) {
    return JSON.parse(this.entries[this.#key(kind, id)] ?? null);
  }

  set(kind, id, value) {
    this.entries[this.#key(kind, id)] = JSON.stringify(value);
  }

  remove(kind, id) {
    delete this.entries[this.#key(kind, id)];
  }

  all(kind) {
    return Object.entries(this.entries).flatMap(([key, text]) => (key.startsWith(this.#key(kind)) ? JSON.parse(text) : []));
  }
}
