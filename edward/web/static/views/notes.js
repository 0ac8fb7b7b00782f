// An agents' mind's decisions, rules and solved problems, by project.

import { h, slot } from "../dom.js";
import { capital, counted, day, dotted } from "../format.js";
import { action, blank, choice, field, prompt, withCode } from "../parts/controls.js";
import { paged } from "../parts/moment.js";
import { said } from "../parts/said.js";

const PAGE = 60;
const MOST_REPLACED = 1000;
const KINDS = { decision: "Decision", preference: "Rule", gotcha: "Solved problem" };
const STATES = { holds: "Holding", retired: "Retired", dismissed: "Dismissed" };

export function view(app, { project = "", state = "holds", wanted = PAGE }) {
  let latest;
  const count = h("p.quiet");
  const option = (value, title = value) => h("option", { value, selected: value === project }, title);
  const projects = slot("select", (names) => [option("", "All projects"), names.map((name) => option(name))]);
  projects.addEventListener("change", () => change({ project: (project = projects.value) }));
  const groups = slot(".stack.wide", ([notes, replaced]) =>
    notes.length ? byProject(app, notes, replaced) : noNotes(state),
  );
  const more = action("button.centred", () => change({ wanted: (wanted += PAGE * 3) }), "Show more");
  more.hidden = true;

  const change = (changes) => (app.keep(changes), app.refresh());

  async function refresh() {
    const scope = { project: project || null };
    const asked = (latest = Promise.all([
      paged(app.api, "notes", { ...scope, state, history: true }, wanted),
      paged(app.api, "notes", { ...scope, state: "replaced" }, MOST_REPLACED),
      app.api.get("/projects"),
    ]));
    const [notes, replaced, listed] = await asked;
    if (asked !== latest) return;
    projects.show(listed.projects.map(({ name }) => name));
    count.textContent = counted(notes.total, "note");
    more.hidden = notes.total <= wanted;
    groups.show([notes, replaced]);
  }

  const states = choice("Show", STATES, state, (chosen) => change({ state: (state = chosen) }));
  const head = h(
    ".heading",
    h("div", h("h1", "Notes"), count),
    h(".row.filters", field("Project", projects), states),
  );
  return { element: h(".page.narrow.stack.wide", head, groups, more), refresh };
}

const noNotes = (state) =>
  state === "holds"
    ? blank(
        "No notes yet",
        withCode("Run `edward install`, and an agent’s decisions, rules and fixes gather here."),
      )
    : blank(`No ${state} notes`);

function byProject(app, notes, replaced) {
  const replacedBy = Map.groupBy(replaced, (note) => note.replaced_by);
  const before = (note) => (replacedBy.get(note.id) ?? []).flatMap((old) => [old, ...before(old)]);
  const group = ([project, its]) =>
    h(
      "section.stack",
      h("h2", project ?? "Every project"),
      h(
        ".card.rows",
        its.map((note) => noteView(app, note, before(note))),
      ),
    );
  return [...Map.groupBy(notes, (note) => note.project)].map(group);
}

function noteView(app, note, replaced) {
  const { kind, text, outcome, at, state, edited, earlier, later, files, sources } = note;
  const mark = (verb, { id }, label = capital(verb)) =>
    app.may("edit") &&
    action("button.link", () => app.api.post(`/notes/${verb}`, { id }).then(() => app.refresh()), label);
  const older = (old) =>
    h(
      ".source.quiet",
      h("p.fine", `Replaces a note of ${day(old.at)}. `, mark("restore", old, "Restore it")),
      said(app, old.text),
    );
  return h(
    "article.note",
    h(
      ".byline",
      h("span.tag.accent", KINDS[kind]),
      h("span.quiet", dotted(day(at), edited && "edited", later.length > 0 && "may have changed since")),
    ),
    said(app, text),
    outcome && h(".quiet", said(app, outcome)),
    files.length > 0 && h("p.quiet.fine", `Changed ${files.join(", ")}`),
    earlier.toReversed().map((was) => h(".source.quiet", h("p.fine", "It said before"), said(app, was))),
    replaced.map(older),
    h(
      ".row.chips.fine",
      sources.length > 0 && app.link("a", "moment", { line: sources[0].id }, "Source"),
      app.may("edit") && h("button.link", { onclick: () => edit(app, note) }, "Edit"),
      state === "holds" ? [mark("retire", note), mark("dismiss", note)] : mark("restore", note),
    ),
  );
}

function edit(app, { id, text, kind }) {
  async function act(_, changed) {
    if (Object.keys(changed).length) await app.api.post("/notes/edit", { id, ...changed });
    app.refresh();
  }
  const options = Object.entries(KINDS).map(([value, title]) =>
    h("option", { value, selected: value === kind }, title),
  );
  prompt(
    { title: "Edit note", verb: "Save", act, draft: [app.drafts, `note/${id}`] },
    field("Text", h("textarea", { name: "text", rows: 5, required: true, dir: "auto" }, text)),
    field("Kind", h("select", { name: "kind" }, options)),
  );
}
