// A year's days, coloured by mood. Each leads to its day, and each month to its digest.

import { h, slot } from "../dom.js";
import { addDays, counted, day, daysBetween, month, monthsBetween, wall, weekday } from "../format.js";
import { blank, field } from "../parts/controls.js";
import { timelineTabs } from "../parts/sections.js";
import { lean, tint } from "../parts/valence.js";

const A_MONDAY = "2024-01-01";
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export function view(app, { year }) {
  let latest;
  const count = h("p.quiet");
  const years = slot("select", ([all, chosen]) =>
    all.map((value) => h("option", { value, selected: value === chosen }, `${value}`)),
  );
  years.addEventListener("change", () => (app.keep({ year: (year = +years.value) }), app.refresh()));
  const grid = slot("div", ({ year, days }) =>
    days.length
      ? h(".year", monthsOf(app, year, days))
      : blank("No dated lines", "Days appear here as you write."),
  );

  async function refresh() {
    const asked = (latest = app.api.get("/calendar", { year }));
    const reply = await asked;
    if (asked !== latest) return;
    years.show([[...new Set([...reply.years, reply.year])].sort((a, b) => b - a), reply.year]);
    count.textContent = `${counted(reply.days.length, "day")} with lines in ${reply.year}`;
    grid.show({ year: reply.year, days: reply.days });
  }

  const key = h(".ramp.fine", h("span", "Low"), h("span", "High"));
  const head = h(
    ".heading",
    h("div", h("h1", "Timeline"), count),
    h(".row.filters", key, field("Year", years)),
  );
  return { element: h(".page.stack.wide", head, timelineTabs(app, "calendar"), grid), refresh };
}

function monthsOf(app, year, days) {
  const known = new Map(days.map((one) => [one.day, one]));
  const digits = `${year}`.padStart(4, "0");
  return monthsBetween(`${digits}-01`, `${digits}-12`).map((name) => monthView(app, name, known));
}

function monthView(app, name, known) {
  const first = `${name}-01`;
  const dates = daysBetween(first, addDays(first, 30)).filter((date) => date.startsWith(name));
  const cells = dates.map((date) =>
    known.has(date) ? dayLink(app, known.get(date)) : h("span", `${+date.slice(8)}`),
  );
  cells[0].style.gridColumnStart = ((wall(first).getUTCDay() + 6) % 7) + 1;
  const initials = daysBetween(A_MONDAY, addDays(A_MONDAY, 6)).map((date) =>
    h("span.initial", { "aria-hidden": true }, weekday(date)[0]),
  );

  // Tab stops once in each month, and the arrow keys go between its days.
  const links = cells.filter((cell) => cell.matches("a"));
  links.slice(1).forEach((link) => (link.tabIndex = -1));
  function onkeydown(event) {
    if (!STEPS[event.key]) return;
    event.preventDefault();
    links[links.indexOf(event.target) + STEPS[event.key]]?.focus();
  }
  const title = month(name, false);
  return h(
    "section.card.month",
    h("h2", links.length ? app.link("a", "month", { month: name }, title) : title),
    h(".days", { onkeydown }, initials, cells),
  );
}

function dayLink(app, { day: date, lines, valence }) {
  const link = app.link("a", "day", { day: date }, `${+date.slice(8)}`);
  const mood = Math.abs(lean(valence)) < 0.25 ? "even" : valence < 0.5 ? "low" : "high";
  link.title = link.ariaLabel = `${day(date)}: ${counted(lines, "line")}, mood ${mood}`;
  link.style.setProperty("--tint", tint(valence));
  return link;
}
