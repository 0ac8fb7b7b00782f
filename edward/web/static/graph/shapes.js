// The graph as three.js objects: a shape for a Concept by its kind, a line for a synapse, an arrow for CHAIN_NEXT.

import * as THREE from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import d3 from "../d3.js";

const WIDTHS = { synapse: 1.2, core: 3, next: 1.1 };
const OPACITY = { synapse: 0.7, core: 0.8, next: 0.5 };
const FAINT = 0.14;
const FAR = 0.35;
const ARC_STEPS = 6;
const UP = new THREE.Vector3(0, 1, 0);

// Each is turned a little, so that it shows its faces from the front.
const BODIES = {
  person: () => new THREE.OctahedronGeometry(1.45).rotateY(0.5),
  pet: () => new THREE.ConeGeometry(1.3, 2.2, 4).rotateY(0.4),
  place: () => new THREE.BoxGeometry(1.6, 1.6, 1.6).rotateY(0.45).rotateX(0.3),
  organisation: () => new THREE.TorusGeometry(0.9, 0.36, 10, 24),
};

export const bodyOf = (kind) => BODIES[kind]?.() ?? new THREE.SphereGeometry(1, 20, 12);
export const placeOf = ({ x, y, z }) => new THREE.Vector3(x, y, z);

/** Each edge has nodes as its ends, and is paler if it is `far`. A faint group hides nothing that lies behind it. */
export function shapes(nodes, edges, { ink, paper }, faint) {
  const toned = (colour, share = 1) =>
    new THREE.Color(d3.interpolateRgb(paper, colour)(faint ? share * FAINT : share));
  const group = new THREE.Group();
  const surface = faint ? new THREE.MeshBasicMaterial() : new THREE.MeshLambertMaterial();
  for (const [kind, its] of Map.groupBy(nodes, (node) => node.kind)) {
    const placed = its.map((node) => [
      placeOf(node),
      new THREE.Quaternion(),
      node.radius,
      toned(node.colour),
    ]);
    group.add(copies(bodyOf(kind), surface, placed));
  }
  for (const [kind, its] of Map.groupBy(edges, (edge) => edge.kind)) {
    const colour = (node, edge) =>
      toned(kind === "next" ? ink : node.colour, OPACITY[kind] * (edge.far ? FAR : 1));
    group.add(lines(its, colour, WIDTHS[kind]));
    if (kind === "next") {
      const heads = its.map((edge) => [...arrowhead(edge), 1, colour(edge.target, edge)]);
      group.add(copies(new THREE.ConeGeometry(2, 6, 6), new THREE.MeshBasicMaterial(), heads));
    }
  }
  for (const shape of group.children) {
    shape.material.depthWrite = !faint;
    shape.renderOrder = faint ? 0 : 1;
  }
  return group;
}

export function dispose(group) {
  group.traverse((shape) => {
    shape.geometry?.dispose();
    shape.dispose?.();
    shape.material?.dispose();
  });
}

/** An edge as pairs of points. CHAIN_NEXT bows out, so that it does not lie on the synapse of the same pair. */
export function pieces(edge) {
  const points =
    edge.kind === "next" ? arc(edge).getPoints(ARC_STEPS) : [edge.source, edge.target].map(placeOf);
  return d3.pairs(points).flat();
}

function arc({ source, target }) {
  const [from, to] = [placeOf(source), placeOf(target)];
  const aside = new THREE.Vector3(from.y - to.y, to.x - from.x, 0).multiplyScalar(0.2);
  return new THREE.QuadraticBezierCurve3(from, from.clone().lerp(to, 0.5).add(aside), to);
}

function arrowhead(edge) {
  const curve = arc(edge);
  const along = Math.max(0.5, 1 - (edge.target.radius + 3.5) / curve.v0.distanceTo(curve.v2));
  return [curve.getPoint(along), new THREE.Quaternion().setFromUnitVectors(UP, curve.getTangent(along))];
}

function lines(edges, colour, linewidth) {
  const ends = edges.flatMap((edge) =>
    pieces(edge).map((point, at) => [point, colour(at % 2 ? edge.target : edge.source, edge)]),
  );
  const geometry = new LineSegmentsGeometry()
    .setPositions(ends.flatMap(([point]) => point.toArray()))
    .setColors(ends.flatMap(([, tone]) => tone.toArray()));
  return new LineSegments2(geometry, new LineMaterial({ linewidth, vertexColors: true, fog: true }));
}

function copies(geometry, material, placed) {
  const mesh = new THREE.InstancedMesh(geometry, material, placed.length);
  placed.forEach(([place, turn, size, colour], at) => {
    mesh.setMatrixAt(at, new THREE.Matrix4().compose(place, turn, new THREE.Vector3(size, size, size)));
    mesh.setColorAt(at, colour);
  });
  return mesh;
}
