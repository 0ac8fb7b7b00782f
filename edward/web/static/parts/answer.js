// An answer with its sources, beside the one that the same question got before.

import { h } from "../dom.js";
import { counted, dotted, when } from "../format.js";
import { withCode } from "./controls.js";
import { quoteView } from "./said.js";

const SHORT_CHARS = 120;
const AROUND_CHARS = 160;
const STATUS = { unknown: "Not known", ambiguous: "More than one fits" };

export function answers(app, { now, earlier }, askAgain) {
  const again = h("button.small", { onclick: askAgain }, "Ask again");
  if (!earlier) return card(app, now, "Answer", [], again);
  const [gained, lost] = [without(now, earlier), without(earlier, now)];
  const changes = [
    now.answer === earlier.answer ? "The answer is the same" : "The answer has changed",
    gained.length && counted(gained.length, "new source"),
    lost.length && `${counted(lost.length, "source")} no longer used`,
  ];
  return [
    h("p", { role: "status" }, dotted(...changes)),
    h(".answers", card(app, earlier, "Earlier", lost), card(app, now, "Now", gained, again)),
  ];
}

const without = (one, other) =>
  one.sources.filter(({ id }) => !other.sources.some((source) => source.id === id));

const flat = (text) => text.replace(/[«»]/g, "").replace(/\s+/g, " ").trim();

/** A source's quote, with as much of its line around it as makes it understood. */
function quoted(app, { text, quote, marked, ...source }, lead) {
  const start = text.indexOf(quote);
  if (start < 0) return quoteView(app, { ...source, text: quote }, { lead, span: marked });
  const [before, after] = [text.slice(0, start), text.slice(start + quote.length)];
  const opening = before.length > AROUND_CHARS ? before.slice(-AROUND_CHARS).replace(/^\S*/, "…") : before;
  const ending = after.length > AROUND_CHARS ? after.slice(0, AROUND_CHARS).replace(/\S*$/, "…") : after;
  return quoteView(
    app,
    { ...source, text: opening + quote + ending },
    { lead, span: marked, from: opening.length },
  );
}

/** The answer's rows, with each that quotes a source shown as that source. Those never quoted are folded away. */
function working(app, { answer, short, sources, earlier = [] }, show) {
  const replaced = new Set(earlier.map(({ source }) => source.id));
  const left = new Set(sources.filter(({ id }) => !replaced.has(id)));
  const rows = answer.split("\n").map((row) => {
    const [, lead, words] = flat(row).match(/^(?:- )?(.*?):? ?“(.*)” \(.*\)\.?$/) ?? [];
    const source = words && [...left, ...sources].find(({ quote }) => flat(quote) === words);
    if (source)
      return left.delete(source) ? show(source, lead) : !replaced.has(source.id) && h("p.quiet", row);
    if (words && sources.some(({ text }) => text.length < 2 * AROUND_CHARS && flat(text).includes(words)))
      return null;
    return row !== `${short}.` && row !== short && h(words ? "p.quiet" : "p.text", { dir: "auto" }, row);
  });
  const others = [...left].map((source) => show({ ...source, marked: "" }));
  if (left.size === sources.length) return [rows, others];
  return [
    rows,
    left.size > 0 &&
      h(
        "details.others",
        h("summary.quiet.fine", `${counted(left.size, "other line")} that Edward weighed`),
        h(".stack", others),
      ),
  ];
}

function card(app, reply, title, changed, button) {
  const { answer, short, status, sources, earlier = [], revision, asked_at, model, warning } = reply;
  function show(source, lead) {
    const element = quoted(app, source, lead);
    element.classList.toggle(
      "changed",
      changed.some(({ id }) => id === source.id),
    );
    return element;
  }
  const replaced = (one) => quoted(app, one.source, one.short);
  // A short answer that is a whole passage would only repeat the sources under it.
  const leads = !model && short && (short.length <= SHORT_CHARS || short === answer);
  return h(
    title === "Earlier" ? ".answer.earlier.card.stack" : ".answer.card.stack",
    h(".row", h("h2.eyebrow", title), STATUS[status] && h("span.tag", STATUS[status])),
    leads && h("p.short", { dir: "auto" }, short),
    model
      ? [h("p.text", { dir: "auto" }, answer), sources.map((one, place) => show(one, `[${place + 1}]`))]
      : working(app, { ...reply, short: leads ? short : "" }, show),
    earlier.length > 0 && h(".stack.replaced", h("h3.eyebrow", "Before that"), earlier.map(replaced)),
    warning && h("p.problem", withCode(warning)),
    h(
      ".row.apart",
      h(
        "p.quiet.fine",
        dotted(`Revision ${revision}`, asked_at && when(asked_at), model && `written by ${model}`),
      ),
      button,
    ),
  );
}
