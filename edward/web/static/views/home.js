// The mind at a glance.

import { h, slot } from "../dom.js";
import { addDays, capital, counted, day, days, number, opening } from "../format.js";
import { composer } from "../parts/composer.js";
import { choice } from "../parts/controls.js";
import { STATES, regionHue, stateHue } from "../parts/hues.js";
import { icon } from "../parts/icons.js";
import { momentSummary } from "../parts/moment.js";
import { moodChart } from "../parts/mood_chart.js";
import { sleepButton } from "../parts/sleep.js";
import { todayCards } from "../parts/today.js";
import { tint } from "../parts/valence.js";

const RECENT_MOMENTS = 7;
const MOOD_POINTS = 120;
const REGIONS_SHOWN = 8;
const RANGES = { month: "Month", quarter: "3 months", year: "Year", all: "All" };
const RANGE_DAYS = { month: 30, quarter: 91, year: 365 };

export function view(app, { range = "all" }, signal) {
  const { api } = app;
  const hero = slot(".hero", heroOf);
  const chart = moodChart(({ first, last }) => app.go("timeline", { since: first, until: last }));
  const recent = slot(".recent", (moments) => moments.map((moment) => recentMoment(app, moment)));
  const regions = slot(".regions", (found) => regionList(app, found));
  const states = slot(".stack", stateBars);
  const whose = h("p.quiet.fine");
  const ranges = choice(
    "Range",
    RANGES,
    range,
    (chosen) => (app.keep({ range: (range = chosen) }), app.refresh()),
  );
  const extremes = slot(".extremes", (found) => found.map((one) => extreme(app, one)));
  const overTime = card("Mood over time", ranges, [whose, chart, extremes]);
  const thisDay = todayCards(app);
  const filled = h(
    ".stack.wide",
    { hidden: true },
    thisDay,
    overTime,
    h(
      ".columns",
      card("Recent Moments", app.link("a", "timeline", {}, "See all"), recent),
      h(".stack.wide", card("Regions", sleepButton(app), regions), card("States", null, states)),
    ),
  );
  const steps = firstSteps(app);
  const element = h(
    ".page.stack.wide",
    h(".top", hero, app.may("write") && composer(app, signal)),
    steps,
    filled,
  );

  async function showMood() {
    const asked = range;
    const [whole, { stretches, ...counts }] = await Promise.all([
      api.get("/mood", { points: MOOD_POINTS }),
      api.get("/overview"),
    ]);
    // In a chat between others the user has no mood, so the Moments' own stands in.
    const isOwn = whole.series.length > 1;
    // A range ends with the last line, so that an old diary has one too.
    const last = (isOwn ? whole.series : stretches).at(-1)?.last;
    const since = last && RANGE_DAYS[range] && addDays(last, -RANGE_DAYS[range]);
    const { mood, words, series, highs, lows } = since
      ? await api.get("/mood", { points: MOOD_POINTS, since })
      : whole;
    if (asked !== range) return;
    hero.show({ ...counts, mood, words });
    filled.hidden = !counts.lines;
    steps.hidden = counts.lines > 0;
    const own = series.map((point) => ({ ...point, valence: point.own.valence, smooth: point.valence }));
    const points = isOwn ? own : stretches.filter((one) => !(one.last < since));
    whose.textContent = `From ${isOwn ? "your own" : "all"} lines. Pick a dot to read its Moments.`;
    overTime.hidden = !isOwn && stretches.length < 2;
    chart.show(points);
    extremes.show(
      Object.entries({ "A high": highs[0], "A low": lows[0] }).filter(([, stretch]) => stretch?.lines.length),
    );
  }

  const refresh = () =>
    Promise.all([
      showMood(),
      thisDay.refresh(),
      api.get("/moments", { limit: RECENT_MOMENTS }).then((reply) => recent.show(reply.moments)),
      api.get("/regions").then((reply) => regions.show(reply.regions)),
      api.get("/states").then(states.show),
    ]);
  return { element, refresh };
}

const card = (title, aside, content) =>
  h("section.card", h(".row.apart.head", h("h2", title), aside), content);

function heroOf({ lines, moments, concepts, pending, mood, words }) {
  const orb = h(".orb", { "--tint": tint(mood.valence), "--arousal": mood.arousal });
  if (!lines)
    return [
      orb,
      h(
        "div",
        h("p.eyebrow", "A new mind"),
        h("h1", "Nothing here yet"),
        h("p.quiet", "Tell Edward something, and watch it grow."),
      ),
    ];
  const axis = ([name, value]) =>
    h(
      ".axis",
      { title: `${capital(name)} ${value.toFixed(2)}` },
      h("span.scale", { "--value": value }),
      name,
    );
  const counts = `${counted(lines, "line")} in ${counted(moments, "Moment")}, and ${counted(concepts, "Concept")}`;
  return [
    orb,
    h(
      "div",
      h("p.eyebrow", "Mood now"),
      h("h1", capital(words)),
      h("p.quiet", counts, pending > 0 && `; ${number(pending)} still to learn`),
      h(".axes", Object.entries(mood).map(axis)),
    ),
  ];
}

function firstSteps(app) {
  const step = (name, title, ...text) => h(".card.step", icon(name), h("h2", title), h("p.quiet", text));
  return h(
    ".steps",
    { hidden: true },
    step(
      "write",
      "Write a line",
      "A sentence in the box above is enough to begin. Or ",
      app.link("a", "write", {}, "write a longer entry"),
      ".",
    ),
    step(
      "upload",
      "Bring your history",
      app.link("a", "files", {}, "Import"),
      " a journal, notes or a chat export.",
    ),
    step("graph", "Connect an agent", "Run ", h("code", "edward install"), " to give it a memory."),
  );
}

function extreme(app, [title, { first, last, vad, lines }]) {
  return h(
    "button.gist",
    { onclick: () => app.go("timeline", { since: first, until: last }) },
    h("span.dot", { "--tint": tint(vad.valence) }),
    h(
      "span.about",
      h("span.title", `${title} `, h("span.quiet", days(first, last))),
      h("span.opening", { dir: "auto" }, opening(lines[0].text)),
    ),
  );
}

function recentMoment(app, moment) {
  const onclick = () => app.go("moment", { moment: moment.id });
  return h("button.gist", { onclick }, momentSummary(moment, day));
}

function regionList(app, regions) {
  if (!regions.length)
    return h("p.quiet", "Regions are ideas that go together. Edward finds them when it sleeps.");
  const entry = (region, place) =>
    h(
      "button.region",
      {
        "--tint": regionHue(place),
        onclick: () => app.go("graph", { region: region.id, around: region.words.slice(0, 3) }),
      },
      h("span.dot"),
      h("span.name", region.name),
      h("span.quiet", { title: counted(region.size, "Concept") }, number(region.size)),
    );
  const rest = regions.length - REGIONS_SHOWN;
  return [
    regions.slice(0, REGIONS_SHOWN).map(entry),
    rest > 0 && app.link("a", "graph", {}, `${rest} more in the graph`),
  ];
}

function stateBars({ moments, concepts, memories }) {
  function bar(title, counts, note) {
    const held = STATES.filter((state) => counts[state]);
    const part = (state) => h("span", { "--tint": stateHue(state), "--count": counts[state] });
    const key = (state) =>
      h("span.key", h("span.dot", { "--tint": stateHue(state) }), `${number(counts[state])} ${state}`);
    return h(
      ".states",
      h(".row.apart", h("strong", title), h("span.quiet", note)),
      h(".bar", held.map(part)),
      h(".row.keys", held.map(key)),
    );
  }
  return [
    bar(
      "Moments",
      moments,
      memories > 0 && `${number(memories)} became ${memories === 1 ? "a Memory" : "Memories"}`,
    ),
    bar("Concepts", concepts),
    h("p.quiet.fine", "What goes unused fades, but no line is ever lost."),
  ];
}
