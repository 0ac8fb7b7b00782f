// The parts that the pages of a name, a day and a month share.

import { h } from "../dom.js";
import { capital, day, days, dotted, number } from "../format.js";
import { quoteView } from "./said.js";
import { tint } from "./valence.js";

/** A card under a title, or nothing if it would be empty. */
export function section(title, ...content) {
  const shown = content.flat(Infinity).filter(Boolean);
  return shown.length > 0 && h("section.card.stack", h("h2", title), shown);
}

export const quotes = (app, found) => found.map((quote) => quoteView(app, quote));

export function nameChips(app, named) {
  const chip = ({ name, lines, new: isNew }) =>
    app.link("a.chip", "about", { name }, name, h("span.quiet", isNew ? "new" : number(lines)));
  return named.length > 0 && h(".row.chips", named.map(chip));
}

export const moodWords = (mood) =>
  mood && h("span.key", h("span.dot", { "--tint": tint(mood.vad.valence) }), capital(mood.words));

export const held = ({ since, until }) =>
  until ? `${since ? `${day(since)} to` : "until"} ${day(until)}` : since && `since ${day(since)}`;

export const citedFact = (app, fact, note = held(fact)) =>
  h(
    "div",
    h(
      "p",
      h("strong", fact.text),
      " ",
      h("span.quiet.fine", dotted(note, fact.in_doubt && "may have changed")),
    ),
    quotes(app, fact.sources.slice(-1)),
  );

export const planView = (app, { first, last, source }) =>
  h("div", h("p", h("strong", days(first, last))), quoteView(app, source));

/** Links between the Timeline's views. */
export function timelineTabs(app, chosen) {
  const tab = ([name, title]) =>
    Object.assign(app.link("a", name, {}, title), { ariaCurrent: name === chosen ? "page" : null });
  return h(".tabs", Object.entries({ timeline: "Moments", calendar: "Calendar" }).map(tab));
}
