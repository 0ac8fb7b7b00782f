// The bar on every view: where to go, which mind, and light or dark.

import { fill, h } from "../dom.js";
import { signOut } from "../session.js";
import { field, prompt } from "./controls.js";
import { icon, iconButton } from "./icons.js";

export const VIEWS = {
  home: "Home",
  search: "Search",
  timeline: "Timeline",
  graph: "Graph",
  profile: "Profile",
  files: "Files",
};
const THEME = "edward.theme";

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
  const links = Object.entries(VIEWS).map(([name, title]) => h("a", { href: `#${name}` }, icon(name), title));
  const offline = h("span.offline", { role: "status" });
  const element = h(
    "header.masthead",
    h("a.brand", { href: "#home" }, h("img", { src: "/web/icon.svg", alt: "" }), "Edward"),
    h("nav", { "aria-label": "Views" }, links),
    h(
      ".row.tools",
      offline,
      switcher(app),
      iconButton("theme", "Light or dark", switchTheme),
      iconButton("leave", "Sign out", () => signOut(app.api)),
    ),
  );
  element.mark = (name) =>
    links.forEach((link) => (link.ariaCurrent = link.hash === `#${name}` ? "page" : null));
  element.link = (up) => fill(offline, !up && "Offline");
  return element;
}

function switcher({ api, access }) {
  // Loading the page afresh leaves nothing of one mind on show in another.
  const open = (mind) => location.assign(`/?${new URLSearchParams({ mind })}${location.hash}`);
  const select = h("select.mind", { "aria-label": "Mind", onchange });

  function onchange() {
    const chosen = select.value;
    select.value = api.mind;
    if (chosen) return open(chosen);
    const name = field("Name", h("input", { name: "mind", required: true }));
    const note = h("p.quiet", "A mind is one separate memory. A new one begins with its first line.");
    prompt({ title: "Open a mind", verb: "Open", act: ({ mind }) => open(mind.trim()) }, name, note);
  }

  function offer(names) {
    const option = (name) => h("option", { value: name, selected: name === api.mind }, name);
    const other = !access.minds && h("option", { value: "" }, "Another mind…");
    fill(select, [...new Set([api.mind, ...names])].sort().map(option), other);
  }

  offer(access.minds ?? []);
  if (!access.minds && access.actions.includes("admin")) {
    api.get("/minds", { mind: null }).then(({ minds }) => offer(minds.map((mind) => mind.name)));
  }
  return select;
}
