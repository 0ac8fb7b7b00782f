// The graph of Concepts. It starts from people, places and the most specific Concepts, and grows around each that is picked.

import { h, save, slot } from "../dom.js";
import { counted, dotted, number } from "../format.js";
import { finder } from "../graph/finder.js";
import { inspector } from "../graph/inspector.js";
import { options } from "../graph/options.js";
import { Picture } from "../graph/picture.js";
import { blank } from "../parts/controls.js";
import { iconButton } from "../parts/icons.js";

const CONCEPTS = 240;
const NARROW = 760;
const MOST_EXPANDED = 40;

export function view(app, { concept, region, around = [], look: kept, partner }, signal) {
  const look = {
    colour: null,
    kinds: new Set(["core", "synapse", "next"]),
    weakest: 0,
    ...kept,
    chosen: concept,
    region,
  };
  let expanded = [...new Set([...around, concept].filter(Boolean))];
  const limit = innerWidth < NARROW ? CONCEPTS / 2 : CONCEPTS;
  let graph, latest, framed;

  const picture = new Picture(look, pick);
  const details = inspector(app, visit, partner, signal);
  const panel = options(app, look, change);
  const count = h("p.count.quiet");
  const nothing = slot(
    ".nothing",
    (empty) => empty && blank("No Concepts yet", "They appear here as Edward hears lines."),
  );
  const buttons = h(
    ".row.float.buttons",
    iconButton("filter", "Colours and filters", () => element.classList.toggle("toggled")),
    iconButton("fit", "Fit to view", () => frame(picture.nodes)),
    iconButton("download", "Download as GLB", download),
  );
  const element = h(
    ".graph",
    h("h1.unseen", "Graph"),
    h(".side", h(".row.bar", finder(app.api, visit), buttons), panel),
    details,
    picture.element,
    count,
    nothing,
  );

  async function refresh() {
    const asked = (latest = app.api.get("/graph", { limit, around: expanded }));
    const reply = await asked;
    if (asked !== latest || signal.aborted) return;
    graph = reply;
    if (!graph.nodes.some((node) => node.name === look.chosen)) look.chosen = null;
    if (!graph.regions.some(({ id }) => id === look.region)) look.region = null;
    if (graph.nodes.length)
      look.colour ??=
        graph.nodes.filter((node) => node.region).length * 2 > graph.nodes.length ? "region" : "valence";
    picture.take(graph);
    count.textContent = caption(graph, picture.stage.renderer);
    nothing.show(!graph.nodes.length);
    element.classList.toggle("empty", !graph.nodes.length);
    await describe();
    // Only the first drawing moves the camera, so that a live update leaves the view alone.
    if (!framed) frame([...picture.lit], false);
    framed ||= graph.nodes.length > 0;
  }

  function describe() {
    const node = graph.nodes.find(({ name }) => name === look.chosen);
    panel.show(graph);
    return details.inspect(node, graph.regions.find(({ id }) => id === node?.region)?.name);
  }

  async function change(changed) {
    const picks = "chosen" in changed && (changed.chosen ?? null) !== (look.chosen ?? null);
    Object.assign(look, changed);
    remember(picks);
    picture.draw();
    await describe();
    if ("region" in changed) frame([...picture.lit]);
  }

  async function pick(name, renamed) {
    if (!name) return graph && change({ chosen: null });
    expanded = [...expanded.filter((other) => other !== name), name].slice(-MOST_EXPANDED);
    const picks = name !== look.chosen && !renamed;
    look.chosen = name;
    remember(picks);
    await app.refresh();
  }

  /** Each pick is a step that Back undoes. */
  function remember(picks) {
    const { chosen: concept, region, ...rest } = look;
    app[picks ? "step" : "keep"]({
      concept,
      region,
      around: expanded,
      look: rest,
      ...(picks && { partner: null }),
    });
  }

  /** Picks a Concept that may be out of sight. One that was just renamed keeps its place. */
  async function visit(name, formerly) {
    const { places } = picture.layout;
    if (places.has(formerly)) places.set(name, places.get(formerly));
    await pick(name, Boolean(formerly));
    if (name && !formerly) frame([...picture.lit]);
  }

  function frame(nodes, glide = true) {
    const [whole, sheet, side] = [element, details, panel].map((part) => part.getBoundingClientRect());
    const beside = sheet.width < whole.width / 2;
    const covered = {
      left: beside ? side.right : 0,
      right: beside ? sheet.width : 0,
      top: beside ? 0 : buttons.offsetHeight,
      bottom: beside ? 0 : sheet.height,
    };
    picture.stage.fit(nodes, covered, glide);
  }

  async function download() {
    const { glb } = await import("../graph/glb.js");
    save(await glb(picture.nodes, picture.drawn), `${app.api.mind}.glb`);
  }

  const repaint = () => graph && picture.draw();
  const escape = ({ key, target }) => key === "Escape" && !target.closest("dialog") && pick();
  addEventListener("keydown", escape, { signal });
  addEventListener("themechange", repaint, { signal });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", repaint, { signal });
  signal.addEventListener("abort", () => picture.stage.close());
  return { element, refresh };
}

function caption({ nodes, concepts, pending }, drawable) {
  return dotted(
    `${number(nodes.length)} of ${counted(concepts, "Concept")}`,
    pending > 0 && `${counted(pending, "line")} still to learn`,
    drawable ? "drag to turn, pick one to expand it" : "this browser has no WebGL, so only names are shown",
  );
}
