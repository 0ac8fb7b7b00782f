// What Edward knows about the user, and the facts that wait for review.

import { h, slot } from "../dom.js";
import { capital, counted, day, dotted } from "../format.js";
import { action, blank, confirm, field, prompt } from "../parts/controls.js";
import { lineView } from "../parts/line.js";
import { held } from "../parts/sections.js";

const SLOTS = {
  name: "Name",
  age: "Age",
  city: "City",
  home: "Home",
  rent: "Rent",
  work: "Work",
  role: "People",
  car: "Car",
  diet: "Diet",
  allergy: "Allergies",
  medication: "Medication",
  code: "Codes",
  favourite: "Favourites",
  like: "Likes",
  dislike: "Dislikes",
};
const LABELS = { role: "manager", code: "locker code", favourite: "film" };
const TITLES = { ...SLOTS, statement: "Accepted" };

export function view(app, { opened = [] }) {
  const { api } = app;
  const open = new Set(opened);
  const proposals = slot(
    "section.stack",
    (facts) => facts.length > 0 && [h("h2", "To review"), facts.map((fact) => proposal(app, fact))],
  );
  const known = slot("section.stack", (facts) => (facts.length ? slots(app, facts, open) : nothingKnown()));
  const conflicts = slot("section.stack", (facts) => facts.length > 0 && heldBack(app, facts));

  async function refresh() {
    const [profile, proposed] = await Promise.all([
      api.get("/profile", { history: true }),
      api.get("/facts", { status: "proposed" }),
    ]);
    proposals.show(proposed.facts);
    known.show(profile.facts);
    conflicts.show(profile.conflicts);
  }

  const title = h(
    "div",
    h("h1", "Profile"),
    h("p.quiet", "What your own lines say about you. Open a fact to see its sources."),
  );
  const head = h(
    ".heading",
    title,
    app.may("edit") && h("button", { onclick: () => setFact(app) }, "Set a fact"),
  );
  return { element: h(".page.narrow.stack.wide", head, proposals, known, conflicts), refresh };
}

const nothingKnown = () =>
  blank("Nothing known yet", "Facts come from lines such as “I live in Porto” or “I’m allergic to nuts”.");

function slots(app, facts, open) {
  const bySlot = Map.groupBy(facts, (fact) => fact.slot);
  const heldFirst = (a, b) =>
    Boolean(a.until) - Boolean(b.until) || (b.since ?? "").localeCompare(a.since ?? "");
  const row = (name) =>
    h(
      ".slot",
      h("h2.eyebrow", TITLES[name]),
      h(
        "div",
        bySlot
          .get(name)
          .toSorted(heldFirst)
          .map((fact) => factView(app, fact, open)),
      ),
    );
  return h(
    ".card.rows",
    Object.keys(TITLES)
      .filter((name) => bySlot.has(name))
      .map(row),
  );
}

function factView(app, fact, open) {
  const { value, since, until, certain, label, doubt, sources, lines } = fact;
  const unseen = sources.length - lines.length;
  const key = [fact.slot, since, sources[0] ?? fact.id].join(" ");
  function ontoggle({ target }) {
    open[target.open ? "add" : "delete"](key);
    if (target.isConnected) app.keep({ opened: [...open] });
  }
  return h(
    until ? "details.fact.ended" : "details.fact",
    { open: open.has(key), ontoggle },
    h(
      "summary",
      label && h("span.quiet", capital(label)),
      h("span.value", { dir: "auto" }, value),
      h("span.quiet.fine", held(fact)),
      !certain && h("span.tag", "Less certain"),
      doubt && !until && h("span.tag", "May have changed"),
    ),
    h(
      ".sources",
      lines.map((line) => lineView(app, line)),
      !lines.length && h("p.quiet", "You set this yourself."),
      doubt && h("p", app.link("a", "moment", { line: doubt }, "The line that puts it in doubt")),
      unseen > 0 && h("p.quiet", `And ${counted(unseen, "earlier line")}.`),
      !until && app.may("edit") && h("button.small", { onclick: () => retract(app, fact) }, "Retract"),
    ),
  );
}

function heldBack(app, facts) {
  const use = ({ slot, value, label }) =>
    app.api.post("/profile/set", { slot, value, label }).then(() => app.refresh());
  const row = (fact) =>
    h(
      "div",
      h(
        ".row.apart",
        h("strong", `${capital(fact.label ?? fact.slot)}: ${fact.value}`),
        app.may("edit") && action("button.small", () => use(fact), "Use this"),
      ),
      fact.lines.map((line) => lineView(app, line)),
    );
  return [
    h(
      "div",
      h("h2", "Held back"),
      h("p.quiet", "These contradict what is known, so Edward does not use them."),
    ),
    h(".card.rows", facts.map(row)),
  ];
}

function proposal(app, { id, value, by, at, lines, replaces, withdraws }) {
  const decide = (verdict) => () =>
    app.api.post("/facts/review", { [verdict]: [id] }).then(() => app.refresh());
  const verdicts = h(
    ".row",
    action("button", decide("reject"), "Reject"),
    action("button.primary", decide("accept"), "Accept"),
  );
  return h(
    ".proposal.card.stack",
    h("p.text", { dir: "auto" }, withdraws && "Withdraw: ", value),
    replaces && !withdraws && h("p.quiet", `In place of: ${replaces}`),
    h(
      ".sources",
      lines.map((line) => lineView(app, line)),
    ),
    h(
      ".row.apart",
      h("p.quiet.fine", dotted(by ? `Proposed by ${by}` : "Proposed", day(at))),
      app.may("edit") && verdicts,
    ),
  );
}

function setFact(app) {
  const act = (fact) => app.api.post("/profile/set", fact).then(() => app.refresh());
  const label = h("input", { name: "label", required: true });
  const which = field("Which", label);
  function askWhich() {
    which.hidden = label.disabled = !LABELS[about.value];
    label.placeholder = LABELS[about.value] ?? "";
  }
  const options = Object.entries(SLOTS).map(([value, title]) => h("option", { value }, title));
  const about = h("select", { name: "slot", onchange: askWhich }, options);
  prompt(
    { title: "Set a fact", verb: "Save", act, draft: [app.drafts, "fact"] },
    h(".pair", field("About", about), which, field("Value", h("input", { name: "value", required: true }))),
  );
  askWhich();
}

function retract(app, { id, slot, value, label }) {
  const send = () =>
    slot === "statement"
      ? app.api.post("/facts/review", { reject: [id] })
      : app.api.post("/profile/retract", { slot, value, label });
  confirm(
    "Retract this fact?",
    "Retract",
    () => send().then(() => app.refresh()),
    h("blockquote", value),
    h("p.quiet", "It stops holding. Its lines stay."),
  );
}
