// The names of a mind's people, places and things, which become links wherever a line holds them.

const MOST_NAMES = 1000;
const RUN = /[\p{L}\p{M}\p{N}]+/gu;

export const KINDS = {
  person: "Person",
  pet: "Pet",
  place: "Place",
  organisation: "Organisation",
  other: "Thing",
};

export class Names {
  /** For each first word, the spellings that begin with it, the longest first. */
  starting = new Map();
  all = [];

  /** Says whether any name has changed. */
  async read(api) {
    const { entities } = await api.get("/entities", { k: MOST_NAMES });
    const spellings = entities.flatMap(({ name, aliases }) =>
      [name, ...aliases].map((written) => ({ written, name })),
    );
    spellings.sort(
      (one, other) => other.written.length - one.written.length || one.written.localeCompare(other.written),
    );
    this.all = entities.map(({ name }) => name);
    const before = this.known;
    this.known = JSON.stringify(spellings);
    this.starting = Map.groupBy(spellings, ({ written }) => written.match(RUN)?.[0]);
    return this.known !== before;
  }

  /** Each `{ start, end, name }` in a text. Capitals count, or “Will” would link every “will”. */
  find(text) {
    const found = [];
    for (const { 0: word, index: start } of text.matchAll(RUN)) {
      if (start < found.at(-1)?.end) continue;
      const fits = ({ written }) =>
        text.startsWith(written, start) && !/[\p{L}\p{N}]/u.test(text.charAt(start + written.length));
      const hit = this.starting.get(word)?.find(fits);
      if (hit) found.push({ start, end: start + hit.written.length, name: hit.name });
    }
    return found;
  }
}
