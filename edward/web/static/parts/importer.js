// Importing a file: it is read once to show what it holds, and stored when the user says so.

import { Refusal } from "../api.js";
import { fill, h } from "../dom.js";
import { counted, days, dotted, number } from "../format.js";
import { field, toast, trouble, withCode } from "./controls.js";
import { icon } from "./icons.js";
import { plainly } from "../wording.js";

const PROBLEMS_SHOWN = 5;
const PLACES_SHOWN = 50;
const DAY_ORDER_FLAGS = "with --day-first or --month-first";
const CUT_OFF = "The upload was cut off.";
const DAY_ORDERS = { "": "Work it out", true: "Day first, 31/12", false: "Month first, 12/31" };

/** The element has `storing`, true while lines are being stored, `stop`, and `tidy`, which drops a last result. */
export function importer(app) {
  let stopping, finished;
  const panel = h(".card.stack.importing", { hidden: true, "aria-live": "polite" });
  const picker = h("input.unseen", { type: "file", onchange: () => take(picker.files) });
  const zone = h(
    "label.drop",
    {
      ondragover: (event) => (event.preventDefault(), zone.classList.add("over")),
      ondragleave: () => zone.classList.remove("over"),
      ondrop: (event) => (
        event.preventDefault(),
        zone.classList.remove("over"),
        take(event.dataTransfer.files)
      ),
    },
    picker,
    icon("upload"),
    h("strong", "Drop a file here, or choose one"),
    h(
      "span.quiet",
      "ChatGPT, Claude, WhatsApp, Telegram, Day One, Markdown, CSV, JSON Lines, or a zip of them",
    ),
  );

  function show(file, ...content) {
    finished = false;
    fill(panel, h("h2", file.name), content).hidden = false;
    zone.hidden = true;
  }

  function close() {
    panel.hidden = true;
    zone.hidden = false;
  }

  function take([file, ...others]) {
    picker.value = "";
    if (others.length) toast("Drop one file at a time, or a zip of several.", "trouble");
    else if (file) preview(file, {});
  }

  /** The last report, which is `stopped` if the user cancelled, and has an `error` if it failed. */
  async function upload(file, options) {
    const stop = (stopping = new AbortController());
    element.storing = !options.dry_run;
    const [bar, count] = [h("progress", { "aria-label": "Progress" }), h("span.quiet", "Reading…")];
    show(file, bar, h(".row.apart", count, h("button", { onclick: () => stop.abort() }, "Cancel")));
    const fields = {
      name: file.name,
      explain: true,
      timezone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      ...options,
    };
    let report = {};
    try {
      for await (const line of app.api.lines("/imports/upload", {
        fields,
        method: "POST",
        body: file,
        signal: stop.signal,
      })) {
        report = { ...report, ...JSON.parse(line) };
        if (report.bytes) bar.value = report.bytes_read / report.bytes;
        if (report.found)
          count.textContent = `${options.dry_run ? "Reading" : "Importing"}: ${counted(report.found, "line")}`;
      }
      return report.error || report.state !== "running"
        ? report
        : { ...report, error: CUT_OFF, passing: true };
    } catch (error) {
      if (stop.signal.aborted) return { ...report, state: "stopped" };
      if (error.status === 401) throw error;
      if (!(error instanceof Refusal)) return { ...report, error: CUT_OFF, passing: true };
      return { ...report, error: error.message, passing: error.passing };
    } finally {
      element.storing = false;
    }
  }

  async function preview(file, options) {
    const report = await upload(file, { ...options, dry_run: true });
    if (report.state === "stopped" && !report.error) return close();
    if (report.passing) return failed(file, report.error, () => preview(file, options));
    const speakers = Object.keys(report.speakers ?? {}).filter(
      (name) => !["user", "assistant"].includes(name),
    );
    const asksWho = speakers.length > 0 && app.may("edit");
    const known = "me" in options ? [options.me] : element.me;
    const option = (name) => h("option", { value: name, selected: known.includes(name) }, name);
    const me = h("select", h("option", { value: "" }, "None of them"), speakers.map(option));
    const order = h(
      "select",
      { onchange: () => preview(file, { ...chosen(), day_first: order.value || null }) },
      Object.entries(DAY_ORDERS).map(([value, text]) =>
        h("option", { value, selected: value === options.day_first }, text),
      ),
    );
    const chosen = () => ({ ...options, ...(asksWho && { me: me.value || null }) });
    const dated = report.found > 0 || Object.keys(report.formats ?? {}).length > 0 || options.day_first;
    const onclick = () => store(file, chosen());
    show(
      file,
      h("p", report.found ? `Found ${found(report)}` : "Found no lines to import."),
      remarks(report),
      h(
        ".pair",
        asksWho && field("Which speaker is you? Your lines make your profile.", me),
        dated && field("Dates such as 03/04", order),
      ),
      h(
        ".row.end",
        h("button", { onclick: close }, "Cancel"),
        report.found > 0 && h("button.primary", { onclick }, "Import"),
      ),
    );
  }

  async function store(file, options) {
    const report = await upload(file, options);
    if (report.passing) {
      const kept = report.stored ? " What was stored is kept, and trying again carries on." : "";
      return failed(file, report.error + kept, () => store(file, options));
    }
    const stopped = report.error
      ? `The import stopped after ${counted(report.stored ?? 0, "line")}.`
      : "Stopped. What was stored is kept; import the file again to carry on.";
    const outcome = report.state === "done" ? `Imported: ${stored(report)}.` : stopped;
    show(
      file,
      h("p", outcome),
      remarks(report),
      h(
        ".row.end",
        app.link("a", "timeline", {}, "See the timeline"),
        h("button", { onclick: close }, "Done"),
      ),
    );
    finished = true;
    app.refresh();
  }

  const failed = (file, message, retry) =>
    show(file, trouble(message, retry), h(".row.end", h("button", { onclick: close }, "Cancel")));

  const element = h("div", zone, panel);
  return Object.assign(element, {
    me: [],
    stop: () => ((element.storing = false), stopping?.abort()),
    tidy: () => finished && close(),
  });
}

const found = ({ found, formats, first, last }) =>
  dotted(
    counted(found, "line"),
    Object.keys(formats).join(", "),
    first && days(first.slice(0, 10), last.slice(0, 10)),
  );

function stored({ stored, revised, duplicates, forgotten, skipped }) {
  const others = { changed: revised, "already there": duplicates, "left forgotten": forgotten, skipped };
  const told = Object.entries(others).filter(([, count]) => count);
  return [`${number(stored - revised)} new`, ...told.map(([what, count]) => `${number(count)} ${what}`)].join(
    ", ",
  );
}

function leftOut({ left_out = {}, left_out_records = [] }) {
  const reasonRow = ([reason, count]) => {
    const places = left_out_records.filter((record) => record.reason === reason).map(({ place }) => place);
    const rest = count - PLACES_SHOWN;
    return h(
      "details.left-out",
      h("summary.quiet", `Left out ${number(count)}: ${reason}`),
      h("p.quiet.fine", places.slice(0, PLACES_SHOWN).join("; "), rest > 0 && `; and ${number(rest)} more`),
    );
  };
  return Object.entries(left_out).map(reasonRow);
}

function remarks(report) {
  const { error, notes = [], problems = [], skipped } = report;
  return [
    error && h("p.problem", { role: "alert" }, withCode(plainly(error))),
    // The form asks who the user is, which the command line can only advise on.
    notes.filter((note) => !note.includes("run this again with --me")).map((note) => h("p.quiet", note)),
    leftOut(report),
    problems
      .slice(0, PROBLEMS_SHOWN)
      .map(({ place, reason }) =>
        h("p.problem", `${place}: ${plainly(reason.replace(DAY_ORDER_FLAGS, "below"))}`),
      ),
    skipped > PROBLEMS_SHOWN && h("p.problem", `…and ${counted(skipped - PROBLEMS_SHOWN, "more problem")}.`),
  ];
}
