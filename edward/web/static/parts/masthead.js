// The bar on every view: where to go, which mind, and light or dark.

import { fill, h, slot } from "../dom.js";
import { hasDrafts } from "../drafts.js";
import { signOut } from "../session.js";
import { VIEWS } from "../views.js";
import { confirm, field, prompt, toast } from "./controls.js";
import { icon, iconButton } from "./icons.js";

const THEME = "edward.theme";
const ONLY_HERE =
  "This browser is signed out. Edward could not be told, so `edward sign-ins` lists it until it lapses.";

export function applyTheme() {
  document.documentElement.style.colorScheme = localStorage.getItem(THEME) ?? "";
}

/** Switching back to what the system prefers goes back to following it. */
function switchTheme() {
  if (localStorage.getItem(THEME)) localStorage.removeItem(THEME);
  else localStorage.setItem(THEME, matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark");
  applyTheme();
  dispatchEvent(new Event("themechange"));
}

export function masthead(app) {
  const tabs = Object.entries(VIEWS).filter(([, { under, needs }]) => !under && (!needs || app.may(needs)));
  const links = tabs.map(([name, { title }]) => app.link("a", name, {}, icon(name), title));
  const unfold = () => (more.ariaExpanded = more.ariaExpanded === "false");
  const more = h("button.more", { "aria-expanded": false, onclick: unfold }, icon("more"), "More");
  const offline = h("span.offline", { role: "status" });
  const minds = switcher(app);
  const element = h(
    "header.masthead",
    app.link("a.brand", "home", {}, h("img", { src: "/web/icon.svg", alt: "" }), h("span", "Edward")),
    h("nav", { "aria-label": "Views" }, links, more),
    h(
      ".row.tools",
      offline,
      minds,
      iconButton("theme", "Light or dark", switchTheme),
      iconButton("leave", "Sign out", () => leave(app)),
    ),
  );
  element.mark = (name) => {
    for (const link of links) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
    more.ariaExpanded = false;
    minds.refresh();
  };
  element.online = (up) => fill(offline, !up && "Offline");
  return element;
}

function leave(app) {
  async function act() {
    const ended = signOut();
    app.onsignout(null);
    if (!(await ended)) toast(ONLY_HERE);
  }
  if (!hasDrafts() && !app.isBusy) return act();
  const lost = app.importer?.storing
    ? "An import is under way, and will stop."
    : "Some of what you typed is not saved, and will be removed from this browser.";
  confirm("Sign out?", "Sign out", act, h("p.quiet", lost));
}

function switcher(app) {
  const { api, access } = app;
  const option = (name) => h("option", { value: name, selected: name === api.mind }, name);
  const select = slot("select.mind", (names) => [
    names.map(option),
    !access.minds && h("option", { value: "" }, "Another mind…"),
  ]);
  const offer = (names) => select.show([...new Set([api.mind, ...names])].sort());

  // Loading the page afresh leaves nothing of one mind on show in another.
  function open(mind) {
    const load = () => {
      app.importer?.stop();
      location.assign(`/?${new URLSearchParams({ mind })}${location.hash}`);
    };
    if (!app.importer?.storing) return load();
    const note = "What was stored is kept. Import the file again to carry on.";
    confirm("Stop the import and switch minds?", "Stop and switch", load, h("p.quiet", note));
  }

  function choose() {
    const chosen = select.value;
    select.value = api.mind;
    if (chosen) return open(chosen);
    async function act({ mind }) {
      await api.get("/explorer/access", { mind: mind.trim() });
      open(mind.trim());
    }
    const name = field("Name", h("input", { name: "mind", required: true, pattern: ".*\\S.*" }));
    const note = h("p.quiet", "A mind is one separate memory. A new one begins with its first line.");
    prompt({ title: "Open a mind", verb: "Open", act }, name, note);
  }

  select.refresh = async () => {
    if (access.minds || !app.may("admin")) return;
    // The view's own notice says when the daemon is away.
    const reply = await api.get("/minds", { mind: null }).catch(() => null);
    if (reply) offer(reply.minds.map((mind) => mind.name));
  };
  select.ariaLabel = "Mind";
  select.addEventListener("change", choose);
  // Other minds come and go unannounced, so the list is read again whenever it may be wanted.
  for (const event of ["focus", "pointerenter"]) select.addEventListener(event, select.refresh);
  addEventListener("focus", select.refresh, { signal: app.running.signal });
  offer(access.minds ?? []);
  return select;
}
