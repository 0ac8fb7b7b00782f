// An answer with its sources, beside the one that the same question got before.

import { h } from "../dom.js";
import { counted, day, dotted, when } from "../format.js";
import { withCode } from "./controls.js";
import { quoteView } from "./said.js";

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

const quoted = (app, source, lead) =>
  quoteView(app, { ...source, text: source.quote }, { lead, span: source.marked });

function card(app, reply, title, changed, button) {
  const { answer, short, status, sources, earlier = [], revision, asked_at, model, warning } = reply;
  function source(one, place) {
    const element = quoted(app, one, model && `[${place + 1}]`);
    element.classList.toggle("changed", changed.includes(one));
    return element;
  }
  const replaced = (one) => [
    h("p", h("strong", one.short), " ", h("span.quiet.fine", day(one.at))),
    quoted(app, one.source),
  ];
  // Without a language model, the long answer only quotes the sources again.
  const told = model || !short || !sources.length;
  return h(
    title === "Earlier" ? ".answer.earlier.card.stack" : ".answer.card.stack",
    h(".row", h("h2.eyebrow", title), STATUS[status] && h("span.tag", STATUS[status])),
    short && short !== answer && h("p.short", { dir: "auto" }, short),
    (told || short === answer) && h("p.text", { dir: "auto" }, answer),
    warning && h("p.problem", withCode(warning)),
    status === "unknown" && sources.length > 0 && h("h3.eyebrow", "The closest entries"),
    sources.map(source),
    earlier.length > 0 && h(".stack.replaced", h("h3.eyebrow", "Before that"), earlier.map(replaced)),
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
