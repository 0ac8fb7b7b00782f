// The graph as a GLB file: a named shape for each Concept, and a set of lines for each kind of link.

import * as THREE from "three";
import { GLTFExporter } from "three/addons/exporters/GLTFExporter.js";
import { bodyOf, pieces, placeOf } from "./shapes.js";

// glTF counts in metres, and this makes the graph about one across.
const SCALE = 0.001;
const LINE_COLOURS = { synapse: "#b5b0a8", core: "#55504a", next: "#5f7fdc" };

export async function glb(nodes, edges) {
  const graph = new THREE.Group();
  const kinds = new Set(nodes.map((node) => node.kind));
  const bodies = new Map([...kinds].map((kind) => [kind, bodyOf(kind)]));
  for (const [color, its] of Map.groupBy(nodes, (node) => node.colour)) {
    const material = new THREE.MeshStandardMaterial({ color });
    for (const node of its) {
      const mesh = Object.assign(new THREE.Mesh(bodies.get(node.kind), material), { name: node.name });
      mesh.userData = {
        kind: node.kind,
        count: node.count,
        state: node.state,
        region: node.region,
        ...node.vad,
      };
      mesh.position.copy(placeOf(node));
      mesh.scale.setScalar(node.radius);
      graph.add(mesh);
    }
  }
  for (const [kind, its] of Map.groupBy(edges, (edge) => edge.kind)) {
    const geometry = new THREE.BufferGeometry().setFromPoints(its.flatMap(pieces));
    const material = new THREE.MeshBasicMaterial({ color: LINE_COLOURS[kind] });
    graph.add(Object.assign(new THREE.LineSegments(geometry, material), { name: `${kind} links` }));
  }
  graph.scale.setScalar(SCALE);
  return new Blob([await new GLTFExporter().parseAsync(graph, { binary: true })], {
    type: "model/gltf-binary",
  });
}
