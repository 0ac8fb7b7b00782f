// Moments by day, the latest first.

import { h, list, slot } from "../dom.js";
import { counted, day, weekday } from "../format.js";
import { action, blank, choice, field } from "../parts/controls.js";
import { momentView, paged } from "../parts/moment.js";

const PAGE = 30;

export function view(app, { moment, since, until }) {
  const filter = { id: moment, since, until, memories: false };
  const opened = new Set(moment && [moment]);
  let wanted = PAGE;
  let latest;

  const count = h("p.quiet");
  const entries = list(".timeline", (entry) =>
    entry.id ? momentView(app, entry, opened) : dayHeading(entry.day),
  );
  const nothing = slot("div", (why) => why && blank(...why));
  const more = action("button", () => ((wanted += PAGE), refresh()), "Show earlier Moments");
  const all = h("button.link", { onclick: () => app.go("timeline") }, "Show all");
  more.hidden = true;

  function narrow(change) {
    Object.assign(filter, { id: null }, change);
    wanted = PAGE;
    return refresh();
  }

  async function refresh() {
    const asked = (latest = paged(app.api, "moments", filter, wanted).catch(noneIfForgotten));
    const moments = await asked;
    if (asked !== latest) return;
    const narrowed = Boolean(filter.id || filter.since || filter.until || filter.memories);
    if (narrowed && moments.total === 1 && !entries.children.length) opened.add(moments[0].id);
    count.replaceChildren(counted(moments.total ?? 0, "Moment"), " ", narrowed ? all : "");
    more.hidden = !(moments.total > wanted);
    nothing.show(
      !moments.length &&
        (narrowed
          ? ["No Moments here"]
          : ["No Moments yet", "Lines said close together become a Moment. Add one on Home."]),
    );
    await entries.show(withDays(moments));
  }

  const bound = (label, name) =>
    field(
      label,
      h("input", {
        type: "date",
        value: filter[name],
        onchange: ({ target }) => narrow({ [name]: target.value || null }),
      }),
    );
  const kinds = choice("Show", { all: "All", memories: "Memories" }, "all", (kind) =>
    narrow({ memories: kind === "memories" }),
  );
  const head = h(
    ".heading",
    h("div", h("h1", "Timeline"), count),
    h(".row.filters", bound("From", "since"), bound("To", "until"), kinds),
  );
  return { element: h(".page.narrow.stack.wide", head, entries, nothing, more), refresh };
}

function noneIfForgotten(error) {
  if (error.status !== 404) throw error;
  return [];
}

function withDays(moments) {
  const days = Map.groupBy(moments, (moment) => moment.start?.slice(0, 10) ?? null);
  return [...days].flatMap(([day, its]) => [{ day }, ...its]);
}

const dayHeading = (at) => h("h2.day", day(at), h("span.quiet", weekday(at)));
