// An answer with its sources, beside the one that the same question got before.

import { h } from "../dom.js";
import { counted, day, dotted, opening, speaker, when } from "../format.js";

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

function card(app, { answer, status, sources, revision, asked_at, model, warning }, title, changed, button) {
  const source = (one, place) =>
    h(
      changed.includes(one) ? ".source.changed" : ".source",
      app.link(
        "a.fine",
        "moment",
        { line: one.id },
        dotted(model && `[${place + 1}]`, speaker(one.speaker), day(one.at)),
      ),
      h("p.said", { dir: "auto" }, opening(one.quote, 400)),
    );
  return h(
    title === "Earlier" ? ".answer.earlier.card.stack" : ".answer.card.stack",
    h(".row", h("h2.eyebrow", title), STATUS[status] && h("span.tag", STATUS[status])),
    h("p.text", { dir: "auto" }, answer),
    warning && h("p.problem", warning),
    sources.map(source),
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
