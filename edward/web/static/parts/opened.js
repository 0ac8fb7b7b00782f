// Which Moments are open. A Moment's id changes with its first line, so each is also known by some of its lines.

const MOST_LINES = 90;

export class Opened {
  /** `kept` maps the id of each open Moment to the ids of some of its lines. */
  constructor(app, kept = {}, signal) {
    this.app = app;
    this.signal = signal;
    this.lines = new Map(Object.entries(kept));
  }

  get ids() {
    return [...this.lines.keys()];
  }

  has(id) {
    return this.lines.has(id);
  }

  add(id, lines = []) {
    const some = [...lines.slice(0, 2), ...lines.slice(2).slice(-1)].map((line) => line.id);
    this.lines.set(id, some.length ? some : (this.lines.get(id) ?? []));
    this.keep();
  }

  delete(id) {
    this.lines.delete(id);
    this.keep();
  }

  /** Finds the Moments that those lines are in now. */
  async follow() {
    const before = [...this.lines].filter(([, ids]) => ids.length);
    const ids = before.flatMap(([, its]) => its).slice(-MOST_LINES);
    if (!ids.length) return;
    const { lines } = await this.app.api.get("/lines", { ids, limit: ids.length, oldest_first: true });
    const moved = lines.filter(
      (line) => !before.some(([id, its]) => id === line.moment && its.includes(line.id)),
    );
    for (const [id, its] of before)
      if (its.every((one) => ids.includes(one)) && !lines.some((line) => line.moment === id)) this.delete(id);
    for (const [id, its] of Map.groupBy(moved, (line) => line.moment)) this.add(id, its);
  }

  keep() {
    if (!this.signal.aborted) this.app.keep({ opened: Object.fromEntries(this.lines) });
  }
}
