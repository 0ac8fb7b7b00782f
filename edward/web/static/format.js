// Numbers and times in words. A time is shown as it was on the clock of whoever said it.

export const number = (value) => value.toLocaleString("en");
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const opening = (text, most = 240) =>
  text.length > most ? `${text.slice(0, most).trimEnd()}…` : text;
export const speaker = (name) => (name === "user" ? "You" : name === "assistant" ? "Assistant" : name);

/** The wall clock of an ISO 8601 time or day, as a Date to be read in UTC. */
export const wall = (at) => new Date(`${at.length > 10 ? at.slice(0, 19) : `${at}T00:00`}Z`);

const written = (options) => new Intl.DateTimeFormat(undefined, { ...options, timeZone: "UTC" });
const DAY = written({ day: "numeric", month: "short", year: "numeric" });
const WEEKDAY = written({ weekday: "long" });
const CLOCK = written({ hour: "numeric", minute: "2-digit" });

export const day = (at) => (at ? DAY.format(wall(at)) : "Undated");
export const days = (first, last) => DAY.formatRange(wall(first), wall(last));
export const weekday = (at) => (at ? WEEKDAY.format(wall(at)) : "");
export const clock = (at) => (at?.length > 10 ? CLOCK.format(wall(at)) : "");
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");
export const when = (at) => dotted(day(at), clock(at));
