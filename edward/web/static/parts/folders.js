// The folders that the mind follows, and Edward's own last backup.

import { h } from "../dom.js";
import { capital, counted, day, dotted, stamp, when } from "../format.js";
import { confirm, toast, withCode } from "./controls.js";

export function followedFolders(app, folders) {
  const rows = folders.map((folder) => followed(app, folder));
  return [
    h("h2", "Followed folders"),
    rows.length
      ? h(".card.rows", rows)
      : h(
          "p.quiet",
          withCode("None. `edward follow FOLDER` keeps this mind in step with a folder of notes."),
        ),
  ];
}

function followed(app, { folder, state, trouble, files, problems, missing, missing_total }) {
  const post = (path, fields) => app.api.post(path, fields).finally(() => app.refresh());
  const stop = () =>
    confirm(
      "Stop following this folder?",
      "Stop",
      () => post("/follow/stop", { folder }),
      h("blockquote", folder),
      h("p.quiet", "Its lines stay."),
    );
  async function forgetMissing() {
    const { forgotten } = await post("/follow/forget", { ids: missing.map(({ id }) => id) });
    toast(`Forgot ${counted(forgotten, "line")}.`);
  }
  const gone = () =>
    h(
      ".names",
      missing.map(({ at, title, text }) => h("p", h("span.quiet", dotted(day(at), title), " "), text)),
    );
  const forget = () =>
    confirm(`Forget these ${counted(missing.length, "line")}?`, "Forget", forgetMissing, gone());
  return h(
    ".stack",
    h(
      ".row.apart",
      h("div", h("strong", folder), h("p.quiet", dotted(capital(state), counted(files, "file")))),
      h("button.small", { onclick: stop }, "Stop following"),
    ),
    trouble && h("p.problem", withCode(trouble)),
    problems.map(({ place, reason }) => h("p.problem.fine", withCode(`${place}: ${reason}`))),
    missing_total > 0 &&
      h(
        "details",
        h("summary", `${counted(missing_total, "line")} no longer in the folder, and still remembered`),
        gone(),
        app.may("delete") && h("button.small", { onclick: forget }, "Forget them"),
      ),
  );
}

export function lastBackup({ backup, backup_age, failing }) {
  const made = backup_age != null && when(stamp(new Date(Date.now() - backup_age * 1000)));
  return [
    h("h2", "Backup"),
    h(
      ".card",
      h("p", made ? `Edward last backed up on ${made}.` : "Edward has made no backup yet."),
      backup && h("p.quiet.fine", backup),
      failing.backup && h("p.problem", withCode(`The last attempt failed: ${failing.backup}`)),
    ),
  ];
}
