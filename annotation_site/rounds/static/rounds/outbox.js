// Keeps each answer in the browser's storage from the moment it is given until the site has it.
import { post, Refused, SignedOut } from "../ui/post.js";

const RETRY_MS = 2000;

export class Outbox {
  // `on` has reply(standing, sending), refused(reason, sending) and state(name).
  constructor(store, leaseUrl, on) {
    Object.assign(this, { store, leaseUrl, on, busy: false, wantsLease: false });
    addEventListener("online", () => this.flush());
  }

  // One key an entry, so that two tabs cannot overwrite each other's.
  #key(kind, id = "") {
    return `tagbooth ${this.store} ${kind} ${id}`;
  }

  draft(id) {
    return JSON.parse(localStorage.getItem(this.#key("draft", id)));
  }

  keepDraft(id, draft) {
    localStorage.setItem(this.#key("draft", id), JSON.stringify(draft));
  }

  waiting() {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(this.#key("sending")))
      .map((key) => JSON.parse(localStorage.getItem(key)))
      .filter(Boolean)
      .sort((a, b) => a.id - b.id);
  }

  send({ id }, body) {
    localStorage.setItem(this.#key("sending", id), JSON.stringify({ id, body }));
    this.flush();
  }

  askForWork() {
    this.wantsLease = true;
    this.flush();
  }

  async flush() {
    if (this.busy) return;
    this.busy = true;
    clearTimeout(this.retry);
    try {
      for (let sending; (sending = this.waiting()[0]) || this.wantsLease; ) {
        if (sending) this.on.state("saving");
        await (sending ? this.#deliver(sending) : this.#lease());
      }
      this.on.state("saved");
    } catch (error) {
      this.on.state(error instanceof SignedOut ? "signed out" : "offline");
      this.retry = setTimeout(() => this.flush(), RETRY_MS);
    } finally {
      this.busy = false;
    }
  }

  async #lease() {
    const standing = await post(this.leaseUrl, {});
    this.wantsLease = false;
    this.on.reply(standing, null);
  }

  async #deliver(sending) {
    let standing;
    try {
      standing = await post(`/api/assignments/${sending.id}/`, sending.body);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.#forget(sending, ["sending"]);
      this.wantsLease = true;
      return this.on.refused(error.message, sending);
    }
    this.#forget(sending, ["sending", "draft"]);
    this.wantsLease = false;
    this.on.reply(standing, sending);
  }

  // A correction made while this one was on its way has taken its place, and must stay.
  #forget(sending, kinds) {
    const stored = this.waiting().find(({ id }) => id === sending.id);
    if (stored?.body.revision > sending.body.revision) return;
    for (const kind of kinds) localStorage.removeItem(this.#key(kind, sending.id));
  }
}
