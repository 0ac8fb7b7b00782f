// Draws a graph reply as the chosen colours, filters and selection have it.

import d3 from "../d3.js";
import { h } from "../dom.js";
import { regionHue, stateHue } from "../parts/hues.js";
import { lean } from "../parts/valence.js";
import { Labels } from "./labels.js";
import { Layout } from "./layout.js";
import { shapes } from "./shapes.js";
import { Stage } from "./stage.js";

const CLICK_SLIP = 5;

export class Picture {
  nodes = [];
  edges = [];
  drawn = [];
  lit = new Set();
  layout = new Layout();

  /** `look` is read at each `draw`: `{ colour, kinds, weakest, chosen, region }`. */
  constructor(look, onpick) {
    this.look = look;
    this.labels = new Labels(onpick);
    const label = "The graph. Arrow keys turn it, + and - zoom, and Tab goes to its Concepts.";
    this.element = h(".stage", { tabindex: 0, role: "group", "aria-label": label }, this.labels.element);
    this.stage = new Stage(this.element, () => this.name());
    this.watchPointer(onpick);
  }

  take({ nodes, edges, regions }) {
    const aspect = Math.min(Math.sqrt(this.element.clientWidth / this.element.clientHeight), 1.15);
    this.layout.arrange(nodes, edges, aspect);
    const named = new Map(nodes.map((node) => [node.name, node]));
    this.nodes = nodes;
    this.edges = edges.map((edge) => ({
      ...edge,
      source: named.get(edge.source),
      target: named.get(edge.target),
    }));
    this.regions = regions.map((region) => region.id);
    this.draw();
  }

  draw() {
    const { chosen, region } = this.look;
    const resolve = resolver(this.labels.element);
    for (const node of this.nodes) node.colour = this.colourOf(node, resolve);
    this.drawn = this.strongEnough();
    const centre = this.nodes.find((node) => node.name === chosen);
    const bright = ({ source, target }) =>
      centre ? source === centre || target === centre : this.lit.has(source) && this.lit.has(target);
    const ends = centre && this.drawn.filter(bright).flatMap(({ source, target }) => [source, target]);
    this.lit = new Set(
      centre ? [centre, ...ends] : this.nodes.filter((node) => !region || node.region === region),
    );
    for (const edge of this.drawn) edge.far = !centre && edge.source.region !== edge.target.region;
    const tones = { ink: resolve("var(--ink)"), paper: resolve("var(--paper)") };
    const layer = (faint) =>
      shapes(
        this.nodes.filter((node) => this.lit.has(node) !== faint),
        this.drawn.filter((edge) => bright(edge) !== faint),
        tones,
        faint,
      );
    this.stage.show([layer(true), layer(false)], tones.paper);
  }

  colourOf(node, resolve) {
    if (this.look.colour === "state") return resolve(stateHue(node.state));
    if (this.look.colour === "region") return resolve(regionHue(this.regions.indexOf(node.region)));
    const leaning = lean(node.vad.valence);
    return d3.interpolateLab(
      resolve("var(--even)"),
      resolve(leaning < 0 ? "var(--low)" : "var(--high)"),
    )(Math.abs(leaning));
  }

  /** Strengths and probabilities have different scales, so the cut is a share of each. */
  strongEnough() {
    const { kinds, weakest } = this.look;
    const scales = d3.group(this.edges, (edge) => edge.kind === "next");
    return [...scales.values()].flatMap((edges) => {
      const least = d3.quantile(edges, weakest, (edge) => edge.strength);
      return edges.filter((edge) => kinds.has(edge.kind) && edge.strength >= least);
    });
  }

  name() {
    const first = (node) => (node.name === this.look.chosen) * 2 + (node.name === this.pointed);
    const nodes = this.nodes.toSorted((a, b) => first(b) - first(a));
    this.labels.place(nodes, this.stage, (node) => this.lit.has(node) || first(node), this.look.chosen);
  }

  watchPointer(onpick) {
    const { element, labels } = this;
    let pressed;
    element.addEventListener("pointerdown", (event) => (pressed = event));
    element.addEventListener("pointerup", (event) => {
      const slipped = !pressed || Math.hypot(event.x - pressed.x, event.y - pressed.y) > CLICK_SLIP;
      if (!slipped && event.button === 0) onpick(labels.nodeAt(d3.pointer(event, element))?.name);
    });
    element.addEventListener("pointermove", (event) => {
      const pointed = event.buttons ? undefined : labels.nodeAt(d3.pointer(event, element))?.name;
      if (pointed === this.pointed) return;
      this.pointed = pointed;
      element.classList.toggle("pointing", Boolean(pointed));
      if (!labels.buttons.has(pointed)) this.name();
    });
  }
}

/** Turns the style sheet's colours into ones that WebGL can use, as the present theme has them. */
function resolver(probe) {
  const known = new Map();
  return (colour) => {
    if (!known.has(colour)) {
      probe.style.outlineColor = colour;
      known.set(colour, getComputedStyle(probe).outlineColor);
    }
    return known.get(colour);
  };
}
