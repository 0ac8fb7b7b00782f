// Importing a file: it is read once to show what it holds, and stored when the user says so.

import { Refusal } from "../api.js";
import { fill, h } from "../dom.js";
import { counted, days, dotted, number } from "../format.js";
import { field, toast } from "./controls.js";
import { icon } from "./icons.js";

const PROBLEMS_SHOWN = 5;
const SPEAKERS_OFFERED = 30;
const DAY_ORDER_FLAGS = "with --day-first or --month-first";
const DAY_ORDERS = { "": "Work it out", true: "Day first, 31/12", false: "Month first, 12/31" };

export function importer(app) {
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

  /** The last report, which is `stopped` if the user cancelled, and has an `error` if the daemon refused. */
  async function upload(file, options) {
    const stop = new AbortController();
    const [bar, count] = [h("progress", { "aria-label": "Progress" }), h("span.quiet", "Reading…")];
    show(file, bar, h(".row.apart", count, h("button", { onclick: () => stop.abort() }, "Cancel")));
    const fields = {
      name: file.name,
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
      return report;
    } catch (error) {
      if (stop.signal.aborted) return { ...report, state: "stopped" };
      return { ...report, error: error instanceof Refusal ? error.message : "The upload was cut off." };
    }
  }

  async function preview(file, options) {
    const report = await upload(file, { ...options, dry_run: true });
    if (report.state === "stopped" && !report.error) return close();
    const speakers = Object.keys(report.speakers ?? {}).filter(
      (name) => !["user", "assistant"].includes(name),
    );
    const known = (await app.api.get("/imports")).me;
    const option = (name) => h("option", { value: name, selected: known.includes(name) }, name);
    const me = h(
      "select",
      h("option", { value: "" }, "None of them"),
      speakers.slice(0, SPEAKERS_OFFERED).map(option),
    );
    const order = h(
      "select",
      { onchange: () => preview(file, { day_first: order.value || null }) },
      Object.entries(DAY_ORDERS).map(([value, text]) =>
        h("option", { value, selected: value === options.day_first }, text),
      ),
    );
    const dated = report.found > 0 || Object.keys(report.formats ?? {}).length > 0 || options.day_first;
    const onclick = () => store(file, { ...options, me: me.value || null });
    show(
      file,
      h("p", report.found ? `Found ${found(report)}` : "Found no lines to import."),
      remarks(report),
      h(
        ".pair",
        speakers.length > 0 && field("Which speaker is you? Your lines make your profile.", me),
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
    const stopped = "Stopped. What was stored is kept; import the file again to carry on.";
    const outcome = report.state === "done" ? `Imported: ${stored(report)}.` : stopped;
    show(
      file,
      h("p", outcome),
      remarks(report),
      h(
        ".row.end",
        h("a", { href: "#timeline" }, "See the timeline"),
        h("button", { onclick: close }, "Done"),
      ),
    );
    app.refresh();
  }

  return h("div", zone, panel);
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

function remarks({ error, notes = [], problems = [], skipped }) {
  return [
    error && h("p.problem", error),
    // The form asks who the user is, which the command line can only advise on.
    notes.filter((note) => !note.includes("--me")).map((note) => h("p.quiet", note)),
    problems
      .slice(0, PROBLEMS_SHOWN)
      .map(({ place, reason }) => h("p.problem", `${place}: ${reason.replace(DAY_ORDER_FLAGS, "below")}`)),
    skipped > PROBLEMS_SHOWN && h("p.problem", `…and ${counted(skipped - PROBLEMS_SHOWN, "more problem")}.`),
  ];
}
