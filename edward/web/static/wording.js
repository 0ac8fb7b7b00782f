// The daemon's errors name the fields of a request. The page calls them what its forms do.

const FIELDS = {
  at: "the date",
  concept: "the name",
  day: "the day",
  me: "your name",
  merge_into: "the name",
  mind: "the mind’s name",
  period: "the period",
  query: "the search",
  question: "the question",
  rename: "the name",
  since: "the From date",
  slot: "the kind of fact",
  steps: "a path",
  until: "the To date",
};
const LEADING_FIELD = /^(?:[a-z_]+(?:\[\d+\])?\.)*([a-z_]+)(?:\[\d+\])?(?= (?:is|has|must|needs|cannot) )/;
const QUOTED_FIELD = /`([a-z_]+)`|\b(since|until)(?= \(\d)/g;

const called = (field) => FIELDS[field] ?? `the ${field.replaceAll("_", " ")}`;

export function plainly(message) {
  const plain = message
    .replace(LEADING_FIELD, (_, field) => called(field))
    .replace(QUOTED_FIELD, (whole, quoted, bare) => FIELDS[quoted ?? bare] ?? whole)
    .replace(/an ISO 8601 time such as .*/, "one that Edward can read.")
    .replace(/ (--[a-z-]+(?: [A-Z]+\b| [a-z]+=[A-Z]+)?)\.$/, " `$1` on the command line.");
  return plain.charAt(0).toUpperCase() + plain.slice(1);
}
