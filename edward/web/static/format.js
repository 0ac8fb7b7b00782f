// Numbers and times in words. A time is shown as it was on the clock of whoever said it.

export const number = (value) => value.toLocaleString("en");
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const opening = (text, most = 240) =>
  text.length > most ? `${text.slice(0, most).trimEnd()}…` : text;
export const speaker = (name) => (name === "user" ? "You" : name === "assistant" ? "Assistant" : name);

/** The speaker whom a user means by a name that they typed. */
export const speakerCalled = (name) => (/^\s*(you|me|myself)\s*$/i.test(name) ? "user" : name.trim());

/** A time in ISO 8601, on this browser's clock. */
export function stamp(time = new Date()) {
  const ahead = -Math.round(time.getTimezoneOffset());
  const iso = (minutes, from = 0) => new Date(from + minutes * 60_000).toISOString();
  return `${iso(ahead, +time).slice(0, -1)}${ahead < 0 ? "-" : "+"}${iso(Math.abs(ahead)).slice(11, 16)}`;
}
export const today = () => stamp().slice(0, 10);

/** The wall clock of an ISO 8601 time or day, as a Date to be read in UTC. */
export const wall = (at) => new Date(`${at.length > 10 ? at.slice(0, 19) : `${at}T00:00`}Z`);

const DAY_MS = 86_400_000;
export const addDays = (at, count) =>
  new Date(+wall(at.slice(0, 10)) + count * DAY_MS).toISOString().slice(0, 10);

/** The days from one time's to another's, both included. */
export function daysBetween(first, last) {
  const length = (wall(last.slice(0, 10)) - wall(first.slice(0, 10))) / DAY_MS + 1;
  return Array.from({ length }, (_, place) => addDays(first, place));
}

/** The months from one to another, both included, each as `2024-03`. */
export function monthsBetween(first, last) {
  const months = [first];
  while (months.at(-1) < last) months.push(addDays(`${months.at(-1)}-01`, 31).slice(0, 7));
  return months;
}

const written = (options) => new Intl.DateTimeFormat(undefined, { ...options, timeZone: "UTC" });
const DAY = written({ day: "numeric", month: "short", year: "numeric" });
const WEEKDAY = written({ weekday: "long" });
const CLOCK = written({ hour: "numeric", minute: "2-digit" });
const MONTH = written({ month: "long" });
const MONTH_AND_YEAR = written({ month: "long", year: "numeric" });

export const month = (at, withYear = true) =>
  (withYear ? MONTH_AND_YEAR : MONTH).format(wall(`${at.slice(0, 7)}-01`));
export const day = (at) => (at ? DAY.format(wall(at)) : "Undated");
export const days = (first, last) => DAY.formatRange(wall(first), wall(last));
export const weekday = (at) => (at ? WEEKDAY.format(wall(at)) : "");
export const clock = (at) => (at?.length > 10 ? CLOCK.format(wall(at)) : "");
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");
export const when = (at) => dotted(day(at), clock(at));
