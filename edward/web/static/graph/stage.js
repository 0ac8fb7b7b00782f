// The camera and the canvas. A frame is drawn only when something has changed.

import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import d3 from "../d3.js";
import { dispose, placeOf } from "./shapes.js";

const FIELD_OF_VIEW = 24;
const SLOPE = Math.tan(THREE.MathUtils.degToRad(FIELD_OF_VIEW / 2));
const LEAST_HALF_HEIGHT = 150;
const GLIDE_MS = 450;
const KEY_TURN = 0.15;
const KEY_ZOOM = 1.2;

export class Stage {
  scene = Object.assign(new THREE.Scene(), { fog: new THREE.Fog("white") });
  camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW, 1, 10, 30_000);
  shapes = new THREE.Group();
  stale = [];

  /** `onframe` is called after each frame. Without WebGL `renderer` is null, and the rest still works. */
  constructor(element, onframe) {
    this.element = element;
    this.onframe = onframe;
    const canvas = document.createElement("canvas");
    const context = canvas.getContext("webgl2", {
      antialias: true,
      alpha: true,
      powerPreference: "low-power",
    });
    this.renderer = context && new THREE.WebGLRenderer({ canvas, context, alpha: true });
    canvas.addEventListener("webglcontextrestored", () => this.redraw());
    element.prepend(canvas);

    const lamp = new THREE.DirectionalLight("white", 1.2);
    lamp.position.set(-0.5, 0.8, 1);
    this.camera.add(lamp, lamp.target).position.z = 1000;
    this.scene.add(this.camera, new THREE.AmbientLight("white", 2.3));
    this.controls = new OrbitControls(this.camera, element);
    Object.assign(this.controls, { minDistance: 100, maxDistance: 15_000, zoomToCursor: true });
    this.controls.addEventListener("change", () => this.redraw());
    this.controls.addEventListener("start", () => this.gliding?.stop());
    element.addEventListener("keydown", (event) => this.steer(event));
    this.resizes = new ResizeObserver(() => this.resize());
    this.resizes.observe(element);
  }

  show(groups, paper) {
    // The old materials go after the next frame, so that their compiled shaders pass to the new ones.
    this.stale.push(this.shapes);
    this.scene.remove(this.shapes).add((this.shapes = new THREE.Group().add(...groups)));
    this.scene.fog.color.set(paper);
    this.redraw();
  }

  redraw() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      const distance = this.controls.getDistance();
      Object.assign(this.scene.fog, { near: distance - 40, far: distance + 750 });
      this.camera.updateMatrixWorld();
      this.renderer?.render(this.scene, this.camera);
      this.stale.splice(0).forEach(dispose);
      this.onframe();
    });
  }

  /** Where a node is on the screen and how large, in pixels; null if it is behind the camera. */
  locate(node) {
    const depth = -placeOf(node).applyMatrix4(this.camera.matrixWorldInverse).z;
    if (depth < this.camera.near) return null;
    const { x, y } = placeOf(node).project(this.camera);
    const radius = (node.radius * this.height) / 2 / (depth * SLOPE);
    return { x: ((x + 1) * this.width) / 2, y: ((1 - y) * this.height) / 2, radius };
  }

  /** Brings `nodes` into the part of the view that panels leave free, from the present direction. */
  fit(nodes, { left, right, top, bottom }, glide) {
    if (!nodes.length) return;
    this.resize();
    const turn = this.camera.quaternion;
    const seen = nodes.map((node) => placeOf(node).applyQuaternion(turn.clone().invert()));
    const centre = new THREE.Box3().setFromPoints(seen).getCenter(new THREE.Vector3());
    const across = Math.max(this.width - left - right - 90, 100) / this.height;
    const up = Math.max(this.height - top - bottom - 110, 100) / this.height;
    const needs = ({ x, y, z }) =>
      Math.max(Math.abs(x) / across, Math.abs(y) / up, LEAST_HALF_HEIGHT) / SLOPE + z;
    const distance = Math.min(
      d3.max(seen, (point) => needs(point.sub(centre))),
      this.controls.maxDistance,
    );
    const shift = new THREE.Vector3(right - left, top - bottom, 0).multiplyScalar(
      (distance * SLOPE) / this.height,
    );
    const target = centre.add(shift).applyQuaternion(turn);
    this.moveTo(target, new THREE.Vector3(0, 0, distance).applyQuaternion(turn).add(target), glide);
  }

  close() {
    cancelAnimationFrame(this.frame);
    this.gliding?.stop();
    this.resizes.disconnect();
    this.controls.dispose();
    this.renderer?.dispose();
    this.renderer?.forceContextLoss();
  }

  resize() {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (!height || (width === this.width && height === this.height)) return;
    Object.assign(this, { width, height });
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();
    this.renderer?.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer?.setSize(width, height, false);
    this.redraw();
  }

  moveTo(target, position, glide) {
    const [fromTarget, fromPosition] = [this.controls.target.clone(), this.camera.position.clone()];
    const step = (share) => {
      this.controls.target.lerpVectors(fromTarget, target, share);
      this.camera.position.lerpVectors(fromPosition, position, share);
      this.controls.update();
    };
    this.gliding?.stop();
    if (!glide || matchMedia("(prefers-reduced-motion: reduce)").matches) return step(1);
    this.gliding = d3.timer((elapsed) => {
      step(d3.easeCubicInOut(Math.min(elapsed / GLIDE_MS, 1)));
      if (elapsed >= GLIDE_MS) this.gliding.stop();
    });
  }

  steer(event) {
    const orbit = new THREE.Spherical().setFromVector3(
      this.camera.position.clone().sub(this.controls.target),
    );
    const moves = {
      ArrowLeft: () => (orbit.theta -= KEY_TURN),
      ArrowRight: () => (orbit.theta += KEY_TURN),
      ArrowUp: () => (orbit.phi -= KEY_TURN),
      ArrowDown: () => (orbit.phi += KEY_TURN),
      "+": () => (orbit.radius /= KEY_ZOOM),
      "-": () => (orbit.radius *= KEY_ZOOM),
    };
    if (!moves[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    moves[event.key]();
    this.camera.position.setFromSpherical(orbit.makeSafe()).add(this.controls.target);
    this.controls.update();
  }
}
