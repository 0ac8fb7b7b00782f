// One Moment, open. With `line`, it is the Moment of that line, which is marked and scrolled to.

import { h, list, slot } from "../dom.js";
import { day, weekday } from "../format.js";
import { blank } from "../parts/controls.js";
import { momentView, noneIfGone, paged } from "../parts/moment.js";
import { Opened } from "../parts/opened.js";

export function view(app, { moment, line, opened: kept, scroll }, signal) {
  const opened = new Opened(
    app,
    kept ?? (line || moment ? { [moment ?? ""]: line ? [line] : [] } : {}),
    signal,
  );
  const title = slot(".heading", (at) => heading(app, at));
  const entries = list(".stack", (one) => momentView(app, one, opened, { line, fixed: true }));
  const nothing = slot(
    "div",
    (gone) => gone && blank("This Moment is gone", "Its lines have been forgotten."),
  );
  let placed = Boolean(scroll);

  async function refresh() {
    await opened.follow();
    const found = await Promise.all(
      opened.ids.map((id) => paged(app.api, "moments", { id }, 1).catch(noneIfGone)),
    );
    const moments = found.flat();
    title.show(moments[0]?.start);
    nothing.show(!moments.length);
    await entries.show(moments);
    if (!placed) entries.querySelector(".sought")?.scrollIntoView({ block: "center" });
    placed = true;
  }

  return { element: h(".page.narrow.stack.wide", title, entries, nothing), refresh };
}

const heading = (app, at) => [
  h("div", h("p.eyebrow", weekday(at)), h("h1", at === undefined ? "Moment" : day(at))),
  h(
    ".row.chips",
    at && app.link("a.chip", "day", { day: at.slice(0, 10) }, "Read the whole day"),
    app.link("a.chip", "timeline", {}, "All Moments"),
  ),
];
