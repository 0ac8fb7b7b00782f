// A user's text, with words marked in it and names as links.

import { fill, h } from "../dom.js";
import { day, dotted, opening, speaker } from "../format.js";

const SHOWN_CHARS = 900;

/**
 * Shows `part`, or the start of a long text, with a way to see all. `words` are marked in any inflection, and
 * `span` where it first stands, from the offset `from`. The element's `draw` links the names anew.
 */
export function said(app, text, { words = [], span, from = 0, part = opening(text, SHOWN_CHARS) } = {}) {
  const element = h("p.said", { dir: "auto" });
  const more = h("button.link", { onclick: () => ((part = text), element.draw()) }, "Show all");
  element.draw = () => {
    const marks = span ? placeOf(span, part, from) : placesOf(words, part);
    return fill(element, linked(app, part, marks), part !== text && [" ", more]);
  };
  return element.draw();
}

/** A sentence of a line, under a link to that line in its Moment. */
export function quoteView(app, { id, text, speaker: name, at }, { lead, ...shown } = {}) {
  const label = dotted(lead, speaker(name), day(at));
  return h(".source", app.link("a.fine", "moment", { line: id }, label), said(app, text, shown));
}

const escaped = (text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
const inflected = (word) => escaped(word) + (word.length > 3 ? "\\p{L}{0,3}" : "s?");

function matches(pattern, text) {
  const found = text.matchAll(new RegExp(`(?<![\\p{L}\\p{N}])(?:${pattern})(?![\\p{L}\\p{N}])`, "giu"));
  return [...found].map(({ 0: words, index }) => ({ start: index, end: index + words.length }));
}

const placesOf = (words, text) => (words.length ? matches(words.map(inflected).join("|"), text) : []);

function placeOf(span, text, from) {
  const start =
    matches(escaped(span), text).find((one) => one.start >= from)?.start ?? text.indexOf(span, from);
  return start < 0 ? [] : [{ start, end: start + span.length }];
}

/** The text from `from` to `to`, with `wrap` around each range's share of it and `plain` around the rest. */
function cut(from, to, ranges, plain, wrap) {
  const pieces = [];
  for (const range of ranges.filter(({ start, end }) => end > from && start < to)) {
    const [start, end] = [Math.max(range.start, from), Math.min(range.end, to)];
    pieces.push(plain(from, start), wrap(plain(start, end), range));
    from = end;
  }
  return [...pieces, plain(from, to)];
}

function linked(app, text, marks) {
  const link = (content, { name }) => app.link("a.name", "about", { name }, content);
  const names = app.names.find(text);
  const withNames = (from, to) => cut(from, to, names, (start, end) => text.slice(start, end), link);
  return cut(0, text.length, marks, withNames, (content) => h("mark", content));
}
