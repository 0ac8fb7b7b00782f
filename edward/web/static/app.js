// What each view is given: the daemon, the drafts, and the way to other views.

import { Refusal } from "./api.js";
import { fill, h } from "./dom.js";
import { Drafts } from "./drafts.js";
import { keepFocusNear } from "./focus.js";
import { follow, paced } from "./live.js";
import { Names } from "./names.js";
import { Outbox } from "./outbox.js";
import { toast, trouble } from "./parts/controls.js";
import { dropDraftsOfForgotten } from "./parts/line.js";
import { masthead } from "./parts/masthead.js";
import { VIEWS } from "./views.js";

const SCROLL_REST_MS = 300;
const FULL = "This browser has no room to keep the draft, so save it before you close the tab.";
const NOT_LOADED = "This view could not be loaded, as Edward is not answering.";

/** A view is `view(app, state, signal)`, and gives `{ element, refresh }`. `signal` aborts when it is left. */
export class App {
  main = h("main", { tabindex: -1 });
  notice = h(".notice");
  names = new Names();
  running = new AbortController();

  /** `onsignout` is called when the daemon no longer knows the sign-in. */
  constructor(api, access, onsignout) {
    Object.assign(this, { api, access, onsignout });
    this.drafts = new Drafts(api.mind, () => toast(FULL, "trouble"));
    this.outbox = new Outbox(this);
    this.masthead = masthead(this);
  }

  async start() {
    const { signal } = this.running;
    fill(document.body, this.masthead, this.notice, this.main);
    keepFocusNear(this.main);
    history.scrollRestoration = "manual";
    addEventListener("popstate", () => location.hash.startsWith("#code=") || this.show(), { signal });
    addEventListener("scroll", () => this.noteScroll(), { signal });
    addEventListener("beforeunload", (event) => this.isBusy && event.preventDefault(), { signal });
    await this.show();
    const catchUp = paced(() => this.catchUp());
    follow(this.api, catchUp, (error) => this.connection(error), signal);
    dropDraftsOfForgotten(this).catch((error) => this.fail(error));
    // With the other views at hand, moving between them works while the daemon is away.
    for (const name of Object.keys(VIEWS)) if (name !== "graph") load(name);
  }

  stop() {
    this.running.abort();
    this.visit?.abort();
    this.importer?.stop();
    this.view = null;
  }

  may(action) {
    return this.access.actions.includes(action);
  }

  /** Whether leaving the page would cut something off. */
  get isBusy() {
    return Boolean(this.importer?.storing) || this.drafts.unkept.size > 0;
  }

  /** A view's state may hold the user's words, so it lives in the history entry and never in the address. */
  go(name, state = {}) {
    this.keep({ scroll: scrollY });
    history.pushState(state, "", `#${name}`);
    return this.show();
  }

  /** Adds to the state that Back and reload give this view. */
  keep(changes) {
    history.replaceState({ ...history.state, ...changes }, "");
  }

  /** As `keep`, in a new history entry, so that Back undoes it. */
  step(changes) {
    history.pushState({ ...history.state, ...changes }, "");
  }

  /** A link to a view in some state. */
  link(selector, name, state, ...content) {
    const onclick = (event) => (event.preventDefault(), this.go(name, state));
    return h(selector, { href: `#${name}`, onclick }, content);
  }

  async show() {
    const named = location.hash.slice(1);
    const name = Object.hasOwn(VIEWS, named) ? named : "home";
    clearTimeout(this.scrolling);
    this.visit?.abort();
    this.view = null;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    const { signal } = (this.visit = new AbortController());
    const module = await load(name);
    if (signal.aborted) return;
    const state = history.state ?? {};
    this.view = module ? module.view(this, state, signal) : notLoaded(this.api);
    this.masthead.mark(VIEWS[name].under ?? name);
    document.title = `${VIEWS[name].title} · Edward`;
    fill(this.main, this.view.element).focus({ preventScroll: true });
    fill(this.notice);
    scrollTo(0, 0);
    await this.refresh();
    if (state.scroll && !signal.aborted) scrollTo(0, state.scroll);
  }

  /** Reads the view's data again. If that fails, what is shown stays, under a notice. */
  async refresh() {
    const view = this.view;
    try {
      await view?.refresh();
      if (view === this.view) fill(this.notice);
      view?.element.classList.add("ready");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (view === this.view) this.fail(error);
    }
  }

  /** Follows each change, and each return of the daemon. */
  async catchUp() {
    const relink = (changed) =>
      changed && this.main.querySelectorAll(".said").forEach((text) => text.draw?.());
    const chores = Promise.all([this.outbox.send(), this.names.read(this.api).then(relink)]);
    await Promise.all([this.refresh(), chores.catch((error) => this.fail(error))]);
  }

  fail(error) {
    if (this.running.signal.aborted) return;
    if (error.status === 401) return this.onsignout();
    if (this.notice.said !== error.message || !this.notice.firstChild)
      fill(
        this.notice,
        trouble(error.message, () => this.catchUp()),
      );
    this.notice.said = error.message;
  }

  connection(error) {
    this.masthead.online(!error);
    if (error) this.fail(error);
  }

  noteScroll() {
    clearTimeout(this.scrolling);
    if (this.view?.element.matches(".ready"))
      this.scrolling = setTimeout(() => this.keep({ scroll: scrollY }), SCROLL_REST_MS);
  }
}

/** A view's module, or nothing if it could not be fetched. */
const load = (name) => import(`./views/${name}.js`).catch((error) => console.warn(error));

/** A browser never fetches a module again after it failed, so the page is loaded anew once the daemon is back. */
const notLoaded = (api) => ({
  element: h(".page", h("p.blank", NOT_LOADED)),
  refresh: () => api.get("/explorer/access").then(() => history.state?.reloaded || reload()),
});

function reload() {
  history.replaceState({ ...history.state, reloaded: true }, "");
  location.reload();
}
