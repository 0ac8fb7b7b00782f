// Signs in, draws the frame, and shows the view that the address names.

import { Api, Refusal } from "./api.js";
import { fill, h } from "./dom.js";
import { follow, paced } from "./live.js";
import { toast } from "./parts/controls.js";
import { VIEWS, applyTheme, masthead } from "./parts/masthead.js";
import { dropToken, keptToken, signIn, takeCode } from "./session.js";
import { signInView } from "./views/sign_in.js";

/** What each view is given. A view is `{ element, refresh, close? }`. */
class App {
  constructor(api, access) {
    this.api = api;
    this.access = access;
    this.main = h("main", { tabindex: -1 });
    this.masthead = masthead(this);
  }

  may(action) {
    return this.access.actions.includes(action);
  }

  /** What is wanted of a view may be a user's words, so it stays out of the address and the history list. */
  go(name, wanted = {}) {
    history.pushState(wanted, "", `#${name}`);
    return this.show();
  }

  async show() {
    const named = location.hash.slice(1);
    const name = Object.hasOwn(VIEWS, named) ? named : "home";
    const asked = (this.asked = import(`./views/${name}.js`).then((module) => module.view));
    const view = await asked;
    if (asked !== this.asked) return;
    this.view?.close?.();
    this.view = view(this, history.state ?? {});
    this.masthead.mark(name);
    document.title = `${VIEWS[name]} · Edward`;
    fill(this.main, this.view.element).focus({ preventScroll: true });
    scrollTo(0, 0);
    await this.refresh();
  }

  async refresh() {
    const view = this.view;
    await view?.refresh();
    view?.element.classList.add("ready");
  }
}

function report(error) {
  if (error.status === 401) {
    fill(document.body, signInView("This page was signed out, or Edward has restarted."));
  } else {
    toast(error.message, "trouble");
  }
}

async function start() {
  const mind = new URLSearchParams(location.search).get("mind") || "default";
  const code = takeCode();
  let problem;
  if (code) await signIn(code).catch((error) => (problem = error.message));
  if (!keptToken()) return fill(document.body, signInView(problem));
  const api = new Api(mind, keptToken());
  const access = await api.get("/explorer/access").catch((error) => {
    if (error.status === 401) dropToken();
    fill(document.body, signInView(problem ?? (error.status === 401 ? null : error.message)));
  });
  if (!access) return;
  const app = new App(api, access);
  fill(document.body, app.masthead, app.main);
  addEventListener("popstate", () => location.hash.startsWith("#code=") || app.show());
  await app.show().catch(report);
  follow(
    api,
    paced(() => app.refresh().catch(report)),
    (error) => (error?.status === 401 ? report(error) : app.masthead.link(!error)),
  );
}

// Any action that the daemon refuses ends here, so no handler needs to catch.
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  report(event.reason);
});
addEventListener("hashchange", () => location.hash.startsWith("#code=") && location.reload());
applyTheme();
start();
