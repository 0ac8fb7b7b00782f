// Moments by day, the latest first.

import { h, list, slot } from "../dom.js";
import { counted, day, daysBetween, weekday } from "../format.js";
import { action, blank, choice, field } from "../parts/controls.js";
import { momentView, paged } from "../parts/moment.js";
import { Opened } from "../parts/opened.js";
import { timelineTabs } from "../parts/sections.js";

const PAGE = 30;
const MOST_PARTS = 7;

export function view(app, state, signal) {
  let { since, until, memories = false, wanted = PAGE } = state;
  const opened = new Opened(app, state.opened, signal);
  let latest;

  const count = h("p.quiet");
  const entries = list(".timeline", (entry) =>
    entry.id ? momentView(app, entry, opened) : dayHeading(app, entry.day),
  );
  const nothing = slot("div", (why) => why && blank(...why));
  const more = action("button.centred", () => change({ wanted: wanted + PAGE }), "Show earlier Moments");
  const all = app.link("a", "timeline", {}, "Show all");
  more.hidden = true;

  function change(changes) {
    const next = { since, until, memories, wanted: PAGE, ...changes };
    ({ since, until, memories, wanted } = next);
    app.keep(next);
    return app.refresh();
  }

  async function read() {
    if (since > until) return [[], 0];
    const filter = { since, until, memories };
    const [moments] = await Promise.all([paged(app.api, "moments", filter, wanted), opened.follow()]);
    const parts = await Promise.all(moments.map((moment) => byDay(app.api, moment)));
    return [
      parts.flat().filter((part) => !part.day || !(part.day < since || part.day > until)),
      moments.total,
    ];
  }

  async function refresh() {
    const asked = (latest = read());
    const [moments, total] = await asked;
    if (asked !== latest) return;
    const narrowed = Boolean(since || until || memories);
    if (narrowed && total === 1 && moments.length && !entries.children.length) opened.add(moments[0].id);
    count.replaceChildren(counted(total, "Moment"), " ", narrowed ? all : "");
    more.hidden = !(total > wanted);
    nothing.show(
      !moments.length &&
        (narrowed
          ? ["No Moments here", since > until && "The To date comes before the From date."]
          : ["No Moments yet", "Lines said close together become a Moment. Add one on Home."]),
    );
    await entries.show(withDays(moments));
  }

  // While a year is being typed, the field holds the years 2, 20 and 202, which are out of its range.
  const bound = (label, name) => {
    const onchange = ({ target }) => target.validity.valid && change({ [name]: target.value || undefined });
    const range = { min: "1000-01-01", max: "9998-12-31" };
    return field(label, h("input", { type: "date", value: state[name], ...range, onchange }));
  };
  const kinds = choice("Show", { all: "All", memories: "Memories" }, memories ? "memories" : "all", (kind) =>
    change({ memories: kind === "memories" }),
  );
  const head = h(
    ".heading",
    h("div", h("h1", "Timeline"), count),
    h(".row.filters", bound("From", "since"), bound("To", "until"), kinds),
  );
  return {
    element: h(".page.narrow.stack.wide", head, timelineTabs(app, "timeline"), entries, nothing, more),
    refresh,
  };
}

/** A Moment that runs past midnight is shown in parts, so that each line stands under its own day. */
async function byDay(api, moment) {
  const days = moment.start ? daysBetween(moment.start, moment.end) : [];
  if (days.length < 2 || days.length > MOST_PARTS) return [moment];
  const part = async (day) => {
    const fields = { moment: moment.id, since: day, until: day, oldest_first: true, limit: 1 };
    const { lines, total } = await api.get("/lines", fields);
    return lines.map(({ at, text }) => ({
      ...moment,
      day,
      start: at,
      size: total,
      opening: text.slice(0, 240),
    }));
  };
  const parts = (await Promise.all(days.map(part))).flat();
  // Lines from several time zones can fall outside the days of the first and the last.
  return parts.reduce((sum, { size }) => sum + size, 0) === moment.size ? parts : [moment];
}

function withDays(moments) {
  const days = Map.groupBy(moments, (moment) => moment.start?.slice(0, 10) ?? "");
  const latestFirst = [...days].sort(([one], [other]) => other.localeCompare(one));
  return latestFirst.flatMap(([day, its]) => [{ day }, ...its]);
}

const dayHeading = (app, at) =>
  h("h2.day", at ? app.link("a", "day", { day: at }, day(at)) : day(at), h("span.quiet", weekday(at)));
