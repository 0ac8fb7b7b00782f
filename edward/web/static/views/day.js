// One day, to read in full.

import { h, list, slot } from "../dom.js";
import { clock, counted, day, month, today, weekday } from "../format.js";
import { action, blank } from "../parts/controls.js";
import { lineView } from "../parts/line.js";
import { paged } from "../parts/moment.js";
import { moodWords, nameChips, quotes, section } from "../parts/sections.js";

const PAGE = 200;

export function view(app, { day: date = today(), wanted = PAGE }) {
  const head = slot(".stack", (page) => heading(app, page));
  const lines = list(".card.reading", (line) => lineView(app, line, { time: clock, whole: true }));
  const more = action(
    "button.centred",
    () => (app.keep({ wanted: (wanted += PAGE * 2) }), app.refresh()),
    "Show more lines",
  );
  const nothing = slot("div", (none) => none && blank("Nothing was written on this day"));
  const elsewhere = slot("div", (found) => section("Said of this day", quotes(app, found)));
  more.hidden = lines.hidden = true;

  async function refresh() {
    const [page, said] = await Promise.all([
      app.api.get("/day", { day: date, limit: 1 }),
      paged(app.api, "lines", { since: date, until: date, oldest_first: true }, wanted),
    ]);
    head.show({ ...page, revision: null });
    await lines.show(said);
    lines.hidden = !said.length;
    more.hidden = said.total <= wanted;
    nothing.show(!said.length);
    elsewhere.show(page.spoken_of);
  }
  return { element: h(".page.narrow.stack.wide", head, lines, more, nothing, elsewhere), refresh };
}

function heading(app, { day: date, total, mood, people, places, previous, next }) {
  const step = (to, ...label) => to && app.link("a.chip", "day", { day: to }, ...label);
  return [
    h(
      ".heading",
      h(
        "div",
        h("p.eyebrow", weekday(date)),
        h("h1", day(date)),
        h("p.quiet.row", counted(total, "line"), moodWords(mood)),
      ),
      h(
        ".row.chips",
        step(previous, "← ", day(previous)),
        step(next, day(next), " →"),
        app.link("a.chip", "month", { month: date.slice(0, 7) }, month(date)),
        app.may("write") && app.link("a.chip", "write", { day: date }, "Add to this day"),
      ),
    ),
    nameChips(app, [...people, ...places]),
  ];
}
