// Lines on their way to the daemon. Each is a draft until it is stored, so none is lost or joined to another.

import { Refusal } from "./api.js";
import { counted } from "./format.js";
import { toast } from "./parts/controls.js";

const NAME = "outbox/";

const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(16);

export class Outbox extends EventTarget {
  latest = 0;
  sending = Promise.resolve();
  /** Why the last attempt failed, if it may work later. */
  trouble = null;

  constructor(app) {
    super();
    this.app = app;
  }

  /** Each is `{ name, id, kind, text, at, refused? }`, the oldest first. */
  get waiting() {
    const { drafts } = this.app;
    return drafts.names(NAME).map((name) => ({ name, ...drafts.get(name) }));
  }

  /** The id makes it safe to send a line again, also from another tab. */
  add({ kind = "line", text, at }) {
    this.latest = Math.max(Date.now(), this.latest + 1);
    const id = newId();
    this.app.drafts.set(`${NAME}${this.latest}-${id}`, { id, kind, text, at });
    this.dispatchEvent(new Event("change"));
    return this.send();
  }

  remove({ name }) {
    this.app.drafts.drop(name);
    this.dispatchEvent(new Event("change"));
  }

  send() {
    const next = () => this.sendAll();
    return (this.sending = this.sending.then(next, next));
  }

  async sendAll() {
    const sent = [];
    try {
      for (let item; (item = this.waiting.find((one) => !one.refused));)
        if (await this.sendOne(item)) sent.push(item);
      this.trouble = null;
    } catch (error) {
      if (!error.passing) throw error;
      this.trouble = error.message;
    }
    this.dispatchEvent(new Event("change"));
    if (!sent.length) return;
    const one = sent[0].kind === "path" ? "Path learned." : "Remembered.";
    toast(sent.length > 1 ? `Remembered ${counted(sent.length, "line")}.` : one);
    this.app.refresh();
  }

  async sendOne({ name, id, kind, text, at }) {
    const { api, drafts } = this.app;
    try {
      if (kind === "path") await api.post("/learn", { steps: text });
      else await api.post("/capture", { events: [{ id, text, at }] });
      drafts.drop(name);
      return true;
    } catch (error) {
      if (!(error instanceof Refusal) || error.passing || error.status === 401) throw error;
      drafts.set(name, { id, kind, text, at, refused: error.message });
      return false;
    }
  }
}
