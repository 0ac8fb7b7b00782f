// The people, pets, places and organisations, the most mentioned first.

import { h, slot } from "../dom.js";
import { counted, days, dotted, number } from "../format.js";
import { KINDS } from "../names.js";
import { action, blank, choice, submitting } from "../parts/controls.js";
import { icon } from "../parts/icons.js";

const PAGE = 60;
const MOST = 1000;
const SHOWN = {
  "": "All",
  person: "People",
  pet: "Pets",
  place: "Places",
  organisation: "Organisations",
  other: "Things",
};

export function view(app, { kind = "", typed = "", wanted = PAGE }) {
  let latest, reply;
  const count = h("p.quiet");
  const cards = slot(".entities", (entities) => entities.map((entity) => entityCard(app, entity)));
  const nothing = slot("div", (why) => why && blank(...why));
  const more = action(
    "button.centred",
    () => (app.keep({ wanted: (wanted += PAGE * 3) }), draw()),
    "Show more",
  );
  more.hidden = true;

  function draw() {
    if (!reply) return;
    const sought = typed.trim().toLowerCase();
    const fits = ({ name, aliases }) => [name, ...aliases].some((one) => one.toLowerCase().includes(sought));
    const found = reply.entities.filter(fits);
    count.textContent =
      reply.total > MOST
        ? `The ${number(MOST)} most mentioned of ${number(reply.total)} names`
        : counted(reply.total, "name");
    cards.show(found.slice(0, wanted));
    more.hidden = found.length <= wanted;
    nothing.show(
      !found.length &&
        (sought
          ? ["No such name here", "Press Enter to look for it among all Concepts."]
          : ["No names yet", "People and places appear here as your lines name them."]),
    );
  }

  async function refresh() {
    const asked = (latest = app.api.get("/entities", { kind: kind || null, k: MOST }));
    const answered = await asked;
    if (asked !== latest) return;
    reply = answered;
    draw();
  }

  const input = h("input", {
    type: "search",
    value: typed,
    required: true,
    maxlength: 200,
    placeholder: "Find a name",
    "aria-label": "Find a name",
    oninput: () => (app.keep({ typed: (typed = input.value) }), draw()),
  });
  const onsubmit = submitting(() => typed.trim() && app.go("about", { name: typed.trim() }));
  const kinds = choice("Kind", SHOWN, kind, (chosen) => (app.keep({ kind: (kind = chosen) }), app.refresh()));
  const head = h(
    ".heading",
    h("div", h("h1", "People and places"), count),
    h(".row.filters", h("form.searchbox", { role: "search", onsubmit }, icon("search"), input), kinds),
  );
  return { element: h(".page.stack.wide", head, cards, nothing, more), refresh };
}

const entityCard = (app, { name, kind, aliases, lines, first, last }) =>
  app.link(
    "a.card.entity",
    "about",
    { name },
    h(`span.badge.${kind}`, icon(kind)),
    h(
      "span.about",
      h("span.title", { dir: "auto" }, name),
      h("span.quiet.fine", dotted(KINDS[kind], counted(lines, "line"), aliases.slice(0, 3).join(", "))),
      first && h("span.quiet.fine", days(first.slice(0, 10), last.slice(0, 10))),
    ),
  );
