// Searching and asking.

import { h, slot } from "../dom.js";
import { counted, when } from "../format.js";
import { answers } from "../parts/answer.js";
import { blank, confirm, field, submitting } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { resultView } from "../parts/result.js";

const RESULTS = 15;
const FILTERS = {
  speaker: ["Speaker", "Anyone"],
  since: ["From", "last March"],
  until: ["To", "2024-05-08"],
};

export function view(app) {
  const { api } = app;
  let search, asked, latest, erased;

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
  const form = h(
    "form.query.stack",
    { role: "search", onsubmit: submitting(submit) },
    h(
      ".row",
      h(".searchbox", icon("search"), input),
      h("button.primary", "Search"),
      h("button", { name: "ask" }, "Ask"),
    ),
    h("details", h("summary.quiet", "Narrow the search"), h(".pair", filters)),
  );
  const answer = slot("section.stack", (pair) => pair && answers(pair, () => askAgain(pair.now.question)));
  const results = slot("section.stack", (found) => found && resultList(app, found));
  const earlier = slot(
    "section.stack",
    (kept) => kept && earlierQuestions(kept, askAgain, app.may("delete") && clear),
  );

  async function submit({ query, ask, ...given }) {
    const narrowed = Object.entries(given).filter(([, value]) => value.trim());
    // An answer takes no filters, so a narrowed search is only a search unless Ask was pressed.
    const asks = ask !== undefined || (/[?？]\s*$/.test(query) && !narrowed.length);
    const wanted = { query, ...Object.fromEntries(narrowed), k: RESULTS, explain: true, reinforce: false };
    const found = await api.post("/recall", wanted);
    [search, latest] = [wanted, null];
    showResults(found);
    earlier.show(null);
    answer.show((asked = asks && (await put(query))));
  }

  // A delete draws the results anew, since the line may be on show as another's context.
  const showResults = (found) => results.show(found && { ...found, revision: erased });

  async function clear() {
    await api.post("/answers/clear");
    await refresh();
  }

  async function put(question) {
    if (app.may("write")) return api.post("/answers", { question });
    return { now: { question, ...(await api.post("/ask", { question })) }, earlier: null };
  }

  function askAgain(question) {
    input.value = question;
    form.requestSubmit(form.elements.ask);
  }

  async function refresh() {
    const looking = (latest = Promise.all([api.get("/answers"), search && api.post("/recall", search)]));
    const [kept, found] = await looking;
    if (looking !== latest) return;
    erased = kept.erased;
    // An answer may quote a line that has since been forgotten.
    if (asked && asked.now.revision < erased) answer.show((asked = null));
    showResults(found);
    earlier.show(!search && kept.answers);
  }

  const head = h(
    "div",
    h("h1", "Search and ask"),
    h("p.quiet", "Find lines by their words or their meaning, or get an answer from them."),
  );
  setTimeout(() => input.focus());
  return { element: h(".page.narrow.stack.wide", head, form, answer, results, earlier), refresh };
}

function resultList(app, { nodes, spellings, associations }) {
  if (!nodes.length) return blank("Nothing found", "Try other words, or a wider span of time.");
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
      nodes.map((node) => resultView(app, node)),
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
