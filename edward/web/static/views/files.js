// Importing a history, and downloading a mind.

import { h, save, slot } from "../dom.js";
import { counted, day, dotted } from "../format.js";
import { action, confirm, toast } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { importer } from "../parts/importer.js";

const EXPORTS = [
  ["mind", "jsonl", "Whole mind", "Everything, as a file that edward restore reads."],
  ["markdown", "md", "Journal", "Every line by day, in Markdown."],
  ["csv", "csv", "Spreadsheet", "One row for each line, as CSV."],
  ["dataset", "dataset.zip", "Data set", "Moments, Concepts and links, for analysis."],
  ["graphml", "graphml", "Graph", "GraphML, for Gephi and its kin."],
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
  const element = h(".page.narrow.stack.wide", head, importing, past, app.may("export") && exports);
  return { element, refresh: async () => past.show((await app.api.get("/imports")).imports) };
}

function exportButton({ api }, [format, ending, title, about]) {
  const download = async () =>
    save(await (await api.send("/export", { fields: { format } })).blob(), `${api.mind}.${ending}`);
  return action(
    "button.card.export",
    download,
    icon("download"),
    h("span", h("strong", title), h("span.quiet", about)),
  );
}

function pastImport(app, { id, name, at, state, formats, lines }) {
  async function undo() {
    const { removed } = await app.api.post("/imports/undo", { import_id: id });
    toast(`Removed ${counted(removed, "line")}.`);
    app.refresh();
  }
  const onclick = () =>
    confirm(
      "Undo this import?",
      "Remove lines",
      undo,
      h("blockquote", name),
      h("p.quiet", `This deletes its ${counted(lines, "line")}. The file can be imported again.`),
    );
  return h(
    ".row.apart",
    h(
      "div",
      h("strong", name),
      h("p.quiet", dotted(day(at), formats.join(", "), counted(lines, "line"), state !== "done" && state)),
    ),
    app.may("delete") && h("button.small", { onclick }, "Undo"),
  );
}
