// The page of one person, place or thing.

import { h, slot } from "../dom.js";
import { counted, dotted, month, monthsBetween } from "../format.js";
import { KINDS } from "../names.js";
import { action, blank, field, prompt, toast } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { quoteView } from "../parts/said.js";
import { citedFact, moodWords, nameChips, quotes, section } from "../parts/sections.js";
import { tint } from "../parts/valence.js";

const MOST_BARS = 60;

export function view(app, { name }) {
  const element = slot(".page.narrow.stack.wide", (page) =>
    page?.entity ? entityPage(app, page) : noMatch(app, name, page),
  );
  async function refresh() {
    // The revision is left out, so that a line about something else does not draw the page anew.
    element.show(name ? { ...(await app.api.get("/entities/about", { name })), revision: null } : null);
  }
  return { element, refresh };
}

function noMatch(app, name, page) {
  const choices = (page?.choices ?? []).map((other) => app.link("a.chip", "about", { name: other }, other));
  const title = choices.length ? "Which do you mean?" : name ? `No line names “${name}”` : "Pick a name";
  return [
    h("h1.unseen", "About"),
    blank(title, h(".row.chips", choices), app.link("a", "people", {}, "All people and places")),
  ];
}

function entityPage(app, page) {
  const { entity, concepts, who, facts, earlier, first, last, months, mood, companions, topics, moments } =
    page;
  const ends = first && (first.id === last.id ? { Once: first } : { First: first, Last: last });
  return [
    h(
      ".heading",
      h(
        ".row.named",
        h(`span.badge.${entity.kind}`, icon(entity.kind)),
        h(
          "div",
          h("p.eyebrow", KINDS[entity.kind]),
          h("h1", { dir: "auto" }, entity.name),
          h(
            "p.quiet",
            dotted(
              counted(entity.lines, "line"),
              entity.aliases.length > 0 && `also ${entity.aliases.join(", ")}`,
            ),
          ),
        ),
      ),
      concepts.length > 0 && tools(app, page),
    ),
    section("Who they are", quotes(app, who)),
    section(
      "What holds now",
      facts.map((fact) => citedFact(app, fact)),
    ),
    section(
      "Earlier",
      earlier.map((fact) => citedFact(app, fact)),
    ),
    section(
      "Over time",
      mood && h("p.quiet", "Your mood in these lines: ", moodWords(mood)),
      months.length > 1 && monthBars(months),
      ends &&
        h(
          ".pair",
          Object.entries(ends).map(([lead, quote]) => quoteView(app, quote, { lead })),
        ),
    ),
    section("Goes with", nameChips(app, companions), nameChips(app, topics)),
    section("Main Moments", quotes(app, moments)),
  ];
}

function monthBars(months) {
  const known = new Map(months.map((one) => [one.month, one]));
  const all = monthsBetween(months[0].month, months.at(-1).month).slice(-MOST_BARS);
  const most = Math.max(...months.map(({ lines }) => lines));
  function bar(name) {
    const { lines = 0, valence } = known.get(name) ?? {};
    const title = `${month(name)}: ${counted(lines, "line")}`;
    return h("span", { title, "--value": lines / most, "--tint": tint(valence ?? 0.5) });
  }
  const busiest = months.find(({ lines }) => lines === most).month;
  return h(
    "div",
    h(
      ".months",
      { role: "img", "aria-label": `Lines by month. The most were in ${month(busiest)}.` },
      all.map(bar),
    ),
    h(".row.apart.quiet.fine", h("span", month(all[0])), h("span", month(all.at(-1)))),
  );
}

function tools(app, page) {
  const { entity, concepts } = page;
  return h(
    ".row.chips",
    app.link("a.chip", "graph", { concept: concepts[0] }, "See in the graph"),
    app.may("edit") && [
      action("button.small", () => merge(app, page), "Merge"),
      entity.aliases.length > 0 && h("button.small", { onclick: () => split(app, page) }, "Split"),
      h("button.small", { onclick: () => changeKind(app, page) }, "Change kind"),
    ],
  );
}

function merge(app, { entity, concepts }) {
  async function act({ other }) {
    const into = await app.api.get("/entities/about", { name: other });
    // Only an exact name will do for a change, and the daemon's refusal suggests a near one.
    const merge_into = (into.match === "exact" && into.concepts[0]) || other;
    for (const concept of concepts)
      if (concept !== merge_into) await app.api.post("/concepts/edit", { concept, merge_into });
    toast(`Merged ${entity.name} into ${into.entity?.name ?? other}.`);
    app.refresh();
  }
  const others = app.names.all.filter((name) => name !== entity.name).map((value) => h("option", { value }));
  prompt(
    { title: `Merge ${entity.name}`, verb: "Merge", act },
    field(
      "Is the same as",
      h("input", { name: "other", required: true, list: "other-names", autocomplete: "off" }),
    ),
    h("datalist", { id: "other-names" }, others),
    h("p.quiet", "The two get one page. The lines keep their words, and Split undoes it."),
  );
}

function split(app, { entity }) {
  async function act({ concept }) {
    await app.api.post("/concepts/split", { concept });
    toast(`${concept} now stands alone.`);
    app.refresh();
  }
  const options = entity.aliases.map((alias) => h("option", { value: alias }, alias));
  prompt(
    { title: `Split ${entity.name}`, verb: "Split", act },
    field("The name that is someone or something else", h("select", { name: "concept" }, options)),
  );
}

function changeKind(app, { entity, concepts }) {
  async function act({ kind }) {
    for (const concept of concepts) await app.api.post("/concepts/edit", { concept, kind });
    app.refresh();
  }
  const options = Object.entries(KINDS).map(([value, title]) =>
    h("option", { value, selected: value === entity.kind }, title),
  );
  prompt(
    { title: `What is ${entity.name}?`, verb: "Save", act },
    field("Kind", h("select", { name: "kind" }, options)),
  );
}
