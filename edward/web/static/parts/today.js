// For Home: this day in earlier years, and what lies ahead.

import { h, slot } from "../dom.js";
import { counted, day, today } from "../format.js";
import { said } from "./said.js";
import { planView, section } from "./sections.js";

const SHOWN = 3;

export function todayCards(app) {
  const element = slot(".pair.cards", ([years, plans]) => [
    section(
      "On this day",
      years.map((year) => anniversary(app, year)),
    ),
    section(
      "Ahead",
      plans.map((plan) => planView(app, plan)),
    ),
  ]);
  element.refresh = async () => {
    const [{ anniversaries }, { plans }] = await Promise.all([
      app.api.get("/day", { day: today(), anniversaries: true, limit: 1 }),
      app.api.get("/digest", { period: today() }),
    ]);
    element.show([anniversaries.slice(0, SHOWN), plans.slice(0, SHOWN)]);
  };
  return element;
}

function anniversary(app, { day: date, moments: [first] }) {
  const ago = `${counted(today().slice(0, 4) - date.slice(0, 4), "year")} ago · ${day(date)}`;
  return h(".source", app.link("a.fine", "day", { day: date }, ago), said(app, first.title));
}
