// Importing a history, and downloading a mind.

import { h, save, slot } from "../dom.js";
import { counted, day, dotted, number } from "../format.js";
import { action, confirm, toast } from "../parts/controls.js";
import { followedFolders, lastBackup } from "../parts/folders.js";
import { icon } from "../parts/icons.js";
import { importer } from "../parts/importer.js";
import { dropDraftsOfForgotten } from "../parts/line.js";
import { ownNames } from "../parts/own_names.js";

const EXPORTS = [
  ["mind", "jsonl", "Whole mind", "Everything, as a file that edward restore reads."],
  ["markdown", "md", "Journal", "Every line by day, in Markdown."],
  ["csv", "csv", "Spreadsheet", "One row for each line, as CSV."],
  ["dataset", "dataset.zip", "Data set", "Moments, Concepts and links, for analysis."],
  ["graphml", "graphml", "Graph", "GraphML, for Gephi and similar tools."],
];

export function view(app) {
  // An import goes on while another view is shown.
  const importing = app.may("write") && (app.importer ??= importer(app));
  const past = slot(
    "section.stack",
    (imports) =>
      imports.length > 0 && [
        h("h2", "Earlier imports"),
        h(
          ".card.rows",
          imports.map((one) => pastImport(app, one)),
        ),
      ],
  );
  const exports = h(
    "section.stack",
    h("h2", "Download"),
    h(
      ".exports",
      EXPORTS.map((kind) => exportButton(app, kind)),
    ),
  );
  const head = h(
    "div",
    h("h1", "Import and export"),
    h("p.quiet", "Bring your history in, and take it out again."),
  );
  const folders = slot("section.stack", (found) => followedFolders(app, found));
  const backup = slot("section.stack", lastBackup);
  const you = slot("section.stack", (speakers) => ownNames(app, speakers));
  const element = h(
    ".page.narrow.stack.wide",
    head,
    importing,
    past,
    you,
    folders,
    app.may("export") && exports,
    backup,
  );

  async function showImports() {
    const [{ imports, me }, { speakers }] = await Promise.all([
      app.api.get("/imports"),
      app.api.get("/speakers"),
    ]);
    if (importing) importing.me = me;
    past.show(imports.filter((one) => one.lines || one.shared));
    you.show({ me, speakers: speakers.filter(({ name }) => name !== "user" && name !== "assistant") });
  }

  const refresh = () =>
    Promise.all([
      showImports(),
      app.may("admin") && app.api.get("/follow").then((reply) => folders.show(reply.folders)),
      app.may("admin") && !app.access.minds && app.api.get("/upkeep", { mind: null }).then(backup.show),
    ]);
  return { element, refresh };
}

function exportButton({ api }, [format, ending, title, about]) {
  const download = async () => save(await api.blob("/export", { format }), `${api.mind}.${ending}`);
  return action(
    "button.card.export",
    download,
    icon("download"),
    h("span", h("strong", title), h("span.quiet", about)),
  );
}

function pastImport(app, { id, name, at, state, formats, shared, only_here, skipped }) {
  async function undo() {
    const { removed } = await app.api.post("/imports/undo", { import_id: id });
    app.importer?.tidy();
    dropDraftsOfForgotten(app);
    toast(`Removed ${counted(removed, "line")}.`);
    app.refresh();
  }
  const onclick = () =>
    confirm(
      "Undo this import?",
      "Remove lines",
      undo,
      h("blockquote", name),
      h(
        "p.quiet",
        `This deletes ${counted(only_here, "line")}. `,
        shared > 0 && `The ${number(shared)} that another import gave too will stay. `,
        "The file can be imported again.",
      ),
    );
  return h(
    ".row.apart",
    h(
      "div",
      h("strong", name),
      h(
        "p.quiet",
        dotted(
          day(at),
          formats.join(", "),
          counted(only_here + shared, "line"),
          shared > 0 && `${number(shared)} also in another import`,
          skipped > 0 && `${number(skipped)} skipped`,
          state !== "done" && state,
        ),
      ),
    ),
    app.may("delete") && h("button.small", { onclick }, "Undo"),
  );
}
