// Places Concepts in space. d3 lays them out from the front, then from the side with their heights held,
// so the first view has few overlaps and any other still keeps neighbours together.

import d3 from "../d3.js";

const FRONT_TICKS = 100;
const SIDE_TICKS = 40;
const REGION_PULL = 0.16;
const DEPTH = 0.6;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

export class Layout {
  places = new Map();

  /** Gives each node `x`, `y`, `z` and `radius`. One that was placed before stays where it is. */
  arrange(nodes, edges, aspect) {
    const radius = d3
      .scaleSqrt(
        [
          1,
          Math.max(
            d3.max(nodes, (node) => node.count),
            4,
          ),
        ],
        [4, 12],
      )
      .clamp(true);
    for (const node of nodes) node.radius = radius(node.count);
    if (nodes.some((node) => !this.places.has(node.name))) {
      const front = this.settle(nodes, edges, "x", aspect);
      const side = this.settle(nodes, edges, "z", DEPTH, front);
      nodes.forEach((node, at) =>
        this.places.set(node.name, { x: front[at].x, y: front[at].y, z: side[at].x }),
      );
    }
    for (const node of nodes) Object.assign(node, this.places.get(node.name));
  }

  settle(nodes, edges, across, aspect, heights) {
    const regions = d3.groupSort(
      nodes,
      (members) => -members.length,
      (node) => node.region,
    );
    // From the side, the regions start in another order, or depth would only repeat width.
    if (heights) regions.reverse();
    const bodies = nodes.map((node, at) => ({ ...node, ...this.start(node, at, edges, across, regions) }));
    heights?.forEach(({ y }, at) => (bodies[at].fy = y));
    const within = ({ source, target }) => source.region === target.region;
    const pairs = edges
      .filter((edge) => edge.kind !== "next")
      .map(({ source, target }) => ({ source, target }));
    const links = d3.forceLink(pairs).id((body) => body.name);
    const usual = links.strength();
    links
      .distance((link) => (within(link) ? 26 : 80))
      .strength((link) => usual(link) * (within(link) ? 1 : 0.08));
    const ticks = heights ? SIDE_TICKS : FRONT_TICKS;
    d3.forceSimulation(bodies)
      .stop()
      .alphaDecay(1 - 0.005 ** (1 / ticks))
      .force("links", links)
      .force("apart", d3.forceManyBody().strength(-70).distanceMax(400).theta(1.2))
      .force("regions", together(bodies))
      .force(
        "room",
        d3.forceCollide((body) => body.radius + 11),
      )
      .force("across", d3.forceX().strength(0.09 / aspect))
      .force("up", d3.forceY().strength(0.09 * aspect))
      .tick(ticks);
    return bodies;
  }

  /** A placed node is held. A new one starts beside a placed neighbour, or else with its region. */
  start({ name, region }, at, edges, across, regions) {
    const own = this.places.get(name);
    if (own) return { fx: own[across], fy: own.y };
    const neighbour = ({ source, target }) =>
      this.places.get(source === name ? target : target === name && source);
    const near = this.places.size && edges.map(neighbour).find(Boolean);
    const rank = regions.indexOf(region);
    const [x, y] = near ? [near[across], near.y] : turned(rank, 90 * Math.sqrt(rank + 0.5));
    // The same scatter from both sides would leave each cluster flat.
    const [right, up] = turned(across === "x" ? at : at * at, 4 + Math.sqrt(at));
    return { x: x + right, y: y + up };
  }
}

/** Each step of a sunflower's spiral lies far from those before it. */
const turned = (step, length) => [
  length * Math.cos(step * GOLDEN_ANGLE),
  length * Math.sin(step * GOLDEN_ANGLE),
];

/** A force that draws each region's Concepts toward their middle. */
function together(bodies) {
  const regions = [
    ...d3
      .group(
        bodies.filter((body) => body.region),
        (body) => body.region,
      )
      .values(),
  ];
  return (alpha) => {
    for (const members of regions) {
      const [x, y] = [d3.mean(members, (body) => body.x), d3.mean(members, (body) => body.y)];
      for (const body of members) {
        body.vx += (x - body.x) * alpha * REGION_PULL;
        body.vy += (y - body.y) * alpha * REGION_PULL;
      }
    }
  };
}
