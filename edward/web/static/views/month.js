// The digest of a month, in the lines' own sentences.

import { h, slot } from "../dom.js";
import { addDays, counted, day, month, today } from "../format.js";
import { blank } from "../parts/controls.js";
import { quoteView } from "../parts/said.js";
import { citedFact, moodWords, nameChips, planView, quotes, section } from "../parts/sections.js";

export function view(app, { month: period = today().slice(0, 7) }) {
  const element = slot(".page.narrow.stack.wide", (digest) => digestPage(app, digest));
  const refresh = async () => element.show({ ...(await app.api.get("/digest", { period })), revision: null });
  return { element, refresh };
}

function digestPage(app, { first, last, lines, days, events, people, places, changes, mood, plans }) {
  const step = (date, ...label) => app.link("a.chip", "month", { month: date.slice(0, 7) }, ...label);
  const [before, after] = [addDays(first, -1), addDays(last, 1)];
  const extremes = Object.entries({ "A high": mood?.high, "A low": mood?.low }).filter(([, quote]) => quote);
  return [
    h(
      ".heading",
      h(
        "div",
        h("p.eyebrow", "Digest"),
        h("h1", month(first)),
        h("p.quiet", `${counted(lines, "line")} on ${counted(days, "day")}`),
      ),
      h(
        ".row.chips",
        step(before, "← ", month(before, false)),
        step(after, month(after, false), " →"),
        app.link("a.chip", "calendar", { year: +first.slice(0, 4) }, "Calendar"),
      ),
    ),
    !lines && blank("Nothing was written in this month"),
    section("What happened", quotes(app, events)),
    section("Who and where", nameChips(app, people), nameChips(app, places)),
    section(
      "What changed",
      changes.map((one) => citedFact(app, one, `${one.ended ? "ended" : "from"} ${day(one.at)}`)),
    ),
    section(
      "How it felt",
      mood && h("p", moodWords(mood)),
      extremes.length > 0 &&
        h(
          ".pair",
          extremes.map(([lead, quote]) => quoteView(app, quote, { lead })),
        ),
    ),
    section(
      "What lay ahead",
      plans.map((plan) => planView(app, plan)),
    ),
  ];
}
