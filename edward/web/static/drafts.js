// What was typed and is not stored yet. It stays in this browser until it is stored or the user signs out.

const PREFIX = "edward.draft.";

const keysFrom = (start) => Object.keys(localStorage).filter((key) => key.startsWith(start));

export const hasDrafts = () => keysFrom(PREFIX).length > 0;
export const dropAllDrafts = () => keysFrom(PREFIX).forEach((key) => localStorage.removeItem(key));

/** One mind's drafts, by name. */
export class Drafts {
  /** Those that the browser had no room for. They last only as long as the tab. */
  unkept = new Map();

  constructor(mind, onfull) {
    this.prefix = `${PREFIX}${encodeURIComponent(mind)}/`;
    this.onfull = onfull;
  }

  get(name) {
    return this.unkept.get(name) ?? JSON.parse(localStorage.getItem(this.prefix + name));
  }

  set(name, value) {
    try {
      localStorage.setItem(this.prefix + name, JSON.stringify(value));
      this.unkept.delete(name);
    } catch {
      if (!this.unkept.size) this.onfull();
      this.unkept.set(name, value);
    }
  }

  drop(name) {
    localStorage.removeItem(this.prefix + name);
    this.unkept.delete(name);
  }

  /** The names that begin with `start`, in order. */
  names(start) {
    const kept = keysFrom(this.prefix + start).map((key) => key.slice(this.prefix.length));
    return [...new Set([...kept, ...this.unkept.keys()])].filter((name) => name.startsWith(start)).sort();
  }

  /**
   * Keeps the named fields of `form` as they are typed, and puts back those that were kept. Only fields that
   * differ from the form as it was given count. Another tab's typing shows here until `signal` aborts.
   */
  bind(name, form, signal) {
    const typed = () => Object.fromEntries(new FormData(form));
    const first = typed();
    const show = () => {
      for (const [field, value] of Object.entries({ ...first, ...this.get(name) }))
        if (form.elements[field] && form.elements[field].value !== value) form.elements[field].value = value;
    };
    const changes = () => Object.fromEntries(Object.entries(typed()).filter(([k, v]) => v !== first[k]));
    const keep = () => (Object.keys(changes()).length ? this.set(name, changes()) : this.drop(name));
    form.addEventListener("input", keep);
    addEventListener("storage", ({ key }) => key === this.prefix + name && show(), { signal });
    show();
    return { changes, keep, clear: () => (this.drop(name), show()) };
  }
}
