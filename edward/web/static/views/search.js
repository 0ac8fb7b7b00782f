// Searching and asking.

import { Refusal } from "../api.js";
import { fill, h, slot } from "../dom.js";
import { counted, speakerCalled, when } from "../format.js";
import { answers } from "../parts/answer.js";
import { blank, confirm, field, submitting, withCode } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { resultView } from "../parts/result.js";

const RESULTS = 15;
const LEAST_RELEVANCE = 0.25;
// Among the open panes, which go by line id. No line has an empty id.
const NEAREST = "";
const FILTERS = {
  speaker: ["Speaker", "Anyone, or You"],
  since: ["From", "last March"],
  until: ["To", "2024-05-08"],
};

export function view(app, state, signal) {
  const { api } = app;
  // `search` is the form as it was sent. The state holds no answer, which would outlast a forgotten line.
  let { search, asks: unanswered, panes = {} } = state;
  let asked, latest, erased;

  const input = h("input", {
    name: "query",
    type: "search",
    required: true,
    dir: "auto",
    autocomplete: "off",
    "aria-label": "Search or ask",
    placeholder: "Search, or ask a question",
  });
  const filters = Object.entries(FILTERS).map(([name, [label, placeholder]]) =>
    field(label, h("input", { name, placeholder })),
  );
  const narrowing = h("details", h("summary.quiet", "Narrow the search"), h(".pair", filters));
  const problem = h("p.problem", { role: "alert" });
  const form = h(
    "form.query.stack",
    { role: "search", onsubmit: submitting(submit), oninput: () => app.keep({ typed: typed() }) },
    h(
      ".row",
      h(".searchbox", icon("search"), input),
      h("button.primary", "Search"),
      h("button", { name: "ask" }, "Ask"),
    ),
    narrowing,
    problem,
  );
  const typed = () => Object.fromEntries(new FormData(form));
  for (const [name, value] of Object.entries(state.typed ?? {})) form.elements[name].value = value;
  narrowing.open = Object.keys(FILTERS).some((name) => state.typed?.[name]);
  const answer = slot(
    "section.stack",
    (pair) => pair && answers(app, pair, () => askAgain(pair.now.question)),
  );
  const results = slot("section.stack", (found) => found && resultList(app, found, panes));
  const earlier = slot(
    "section.stack",
    (kept) => kept && earlierQuestions(kept, askAgain, app.may("delete") && clear),
  );

  async function submit({ ask, ...fields }) {
    const asks = ask !== undefined || /[?？]\s*$/.test(fields.query);
    let found, answered;
    try {
      [found, answered] = await Promise.all([recall(fields), asks && put(fields)]);
    } catch (error) {
      if (!(error instanceof Refusal) || error.status === 401) throw error;
      return fill(problem, withCode(error.message));
    }
    if (signal.aborted) return;
    const again = JSON.stringify(fields) === JSON.stringify(search);
    // Back returns to the search before this one, so its entry gets its own words back.
    if (!again) app.keep({ typed: search });
    [search, asked, latest, panes, unanswered] = [fields, answered, null, {}, false];
    app[again ? "keep" : "step"]({ search, typed: search, asks, panes, scroll: 0 });
    fill(problem);
    showResults(found);
    earlier.show(null);
    answer.show(asked);
  }

  const recall = (fields) =>
    api.post("/recall", {
      query: fields.query,
      ...scopeOf(fields),
      k: RESULTS,
      explain: true,
      reinforce: false,
    });

  // A delete draws the results anew, since the line may be on show as another's context.
  const showResults = (found) => results.show(found && { ...found, revision: erased });

  async function clear() {
    await api.post("/answers/clear");
    await refresh();
  }

  /** Only an answer from the whole mind is kept, to be compared with a later one. */
  async function put(fields) {
    const [question, scope] = [fields.query, scopeOf(fields)];
    if (app.may("write") && !Object.keys(scope).length) return api.post("/answers", { question });
    return { now: { question, ...(await api.post("/ask", { question, ...scope })) }, earlier: null };
  }

  function askAgain(question) {
    input.value = question;
    form.requestSubmit(form.elements.ask);
  }

  async function refresh() {
    const looking = (latest = Promise.all([api.get("/answers"), search && recall(search)]));
    const [kept, found] = await looking;
    if (looking !== latest || signal.aborted) return;
    erased = kept.erased;
    // An answer may quote a line that has since been forgotten.
    if (asked && asked.now.revision < erased) asked = null;
    answer.show(asked);
    showResults(found);
    earlier.show(!search && kept.answers);
    if (unanswered) await bringAnswerBack(kept.answers);
  }

  async function bringAnswerBack(kept) {
    const [sent, question, scope] = [search, search.query, scopeOf(search)];
    const same = !Object.keys(scope).length && kept.find((one) => one.question === question);
    const now = same || { question, ...(await api.post("/ask", { question, ...scope })) };
    if (sent !== search) return;
    unanswered = false;
    answer.show((asked = { now, earlier: null }));
  }

  const head = h(
    "div",
    h("h1", "Search and ask"),
    h("p.quiet", "Find lines by their words or their meaning, or get an answer from them."),
  );
  if (!search) setTimeout(() => input.focus());
  return { element: h(".page.narrow.stack.wide", head, form, answer, results, earlier), refresh };
}

function scopeOf({ speaker, since, until }) {
  const given = Object.entries({ speaker: speakerCalled(speaker), since, until });
  return Object.fromEntries(given.filter(([, value]) => value.trim()));
}

function resultList(app, found, panes) {
  if (found.nodes.some((node) => node.matched > 0 || node.relevance >= LEAST_RELEVANCE))
    return matches(app, found, panes);
  const onclick = () => (
    app.keep({ panes: Object.assign(panes, { [NEAREST]: true }) }),
    nearest.replaceWith(rows())
  );
  const rows = () => h(".stack", h("h3.eyebrow", "The nearest lines"), matches(app, found, panes));
  const nearest = h("button.centred", { onclick }, "Show the nearest lines");
  return [
    blank("Nothing matches", "Try other words, or a wider span of time."),
    found.nodes.length > 0 && (panes[NEAREST] ? rows() : nearest),
  ];
}

function matches(app, { nodes, spellings, associations }, panes) {
  const respelt = Object.entries(spellings).map(([typed, taken]) =>
    h("p.quiet", `Took “${typed}” as “${taken}”.`),
  );
  const chip = ({ concept }) => h("button.chip", { onclick: () => app.go("graph", { concept }) }, concept);
  return [
    respelt,
    associations.length > 0 &&
      h(".row.chips", h("span.eyebrow", "Brings to mind"), associations.slice(0, 7).map(chip)),
    h(
      ".card.rows",
      { role: "list", "aria-label": counted(nodes.length, "result") },
      nodes.map((node) => resultView(app, node, panes)),
    ),
  ];
}

function earlierQuestions(kept, askAgain, clear) {
  if (!kept.length)
    return blank(
      "What would you like to remember?",
      "Try a name, a feeling, or a question such as “When did I last go hiking?”",
    );
  const onclick = () =>
    confirm("Clear these questions and their answers?", "Clear", clear, h("p.quiet", "No line is deleted."));
  const row = ({ question, asked_at }) =>
    h(
      "button.asked",
      { onclick: () => askAgain(question) },
      h("span", question),
      h("span.quiet.fine", when(asked_at)),
    );
  return [
    h(".row.apart", h("h2", "Ask again"), clear && h("button.small", { onclick }, "Clear")),
    h(".card.rows", kept.map(row)),
  ];
}
