// Shows a GLB in a canvas with three.js, plays its clips, and moves its face.
// It needs nothing outside this folder, so that the site and the model server can both serve it.
import { Face } from "./face.js";
import { contactShadow, lightUp, polish } from "./studio.js";
import * as THREE from "./vendor/three.js";

const { degToRad, inverseLerp, lerp, randFloat, smoothstep } = THREE.MathUtils;
// Zooming in ends on the face. Distances and the levels looked at are in heights of the avatar.
const FAR = { distance: 2.44, level: 0.53 };
const NEAR = { distance: 0.6, level: 0.88 };
// A file with eye bones is framed by them, because a child or a tall hat moves the face.
const NEAR_IN_EYE_GAPS = { distance: 13.5, below: 0.15 };
const ZOOM_SECONDS = 0.5;
const SECONDS_BETWEEN_BLINKS = [2, 6];
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const KEYS = {
  ArrowLeft: (controls) => controls.rotateLeft(degToRad(-15)),
  ArrowRight: (controls) => controls.rotateLeft(degToRad(15)),
  ArrowUp: (controls) => controls.rotateUp(degToRad(-8)),
  ArrowDown: (controls) => controls.rotateUp(degToRad(8)),
  "+": (controls) => controls.dollyIn(0.75),
  "=": (controls) => controls.dollyIn(0.75),
  "-": (controls) => controls.dollyOut(0.75),
};

// By default, three.js reads a GLB's textures with fetch("blob:…"), which `default-src 'self'`
// forbids. TextureLoader reads them as images, which need only `img-src blob:`.
const loader = new THREE.GLTFLoader().register((parser) => {
  parser.textureLoader = new THREE.TextureLoader(parser.options.manager);
  return { name: "textures_as_images" };
});

export class Viewer {
  #scene = new THREE.Scene();
  #camera = new THREE.PerspectiveCamera(28, 1, 0.05, 20);
  #morphs = new Map();
  #face = new Face();
  #shadow = contactShadow();
  #replaced = [];
  #renderer; #controls; #avatar; #loading; #frame; #zoom; #blinker;
  #startedAt = null;

  // The page gives the canvas its size, its label and tabindex="0".
  constructor(canvas) {
    try {
      this.#renderer = new THREE.WebGLRenderer({ canvas, alpha: true, antialias: true });
    } catch {
      throw new Error("This browser cannot draw 3D, but the download works.");
    }
    this.#renderer.toneMapping = THREE.NeutralToneMapping;
    this.#scene.add(this.#camera, this.#shadow);
    lightUp(this.#scene, this.#camera);
    this.#camera.position.setFromSphericalCoords(FAR.distance, degToRad(85), degToRad(18));
    this.#controls = Object.assign(new THREE.OrbitControls(this.#camera, canvas), {
      enablePan: false,
      minDistance: NEAR.distance,
      maxDistance: FAR.distance,
      minPolarAngle: degToRad(30),
      maxPolarAngle: degToRad(130),
    });
    canvas.style.touchAction = "pan-y"; // A finger can still scroll the page.
    canvas.addEventListener("keydown", (event) => {
      if (!KEYS[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      KEYS[event.key](this.#controls);
    });
    const redraw = () => this.#redraw();
    this.#controls.addEventListener("change", redraw);
    canvas.addEventListener("webglcontextrestored", redraw);
    new ResizeObserver(redraw).observe(canvas);
  }

  // Replaces the avatar with the one in an ArrayBuffer. Unless the user has asked for reduced
  // motion, it plays its first clip, and blinks now and then.
  async show(glb) {
    const loading = (this.#loading = loader.parseAsync(glb, ""));
    const gltf = await loading.catch((cause) => Promise.reject(new Error("This file cannot be shown as a GLB.", { cause })));
    if (loading !== this.#loading) return;
    const nearness = this.#nearness;
    if (this.#avatar) this.#replaced.push(this.#avatar);
    this.#avatar?.model.removeFromParent();
    this.#avatar = prepare(gltf);
    this.#scene.add(this.#avatar.model);
    this.#controls.minDistance = this.#avatar.near;
    this.#nearness = nearness;
    this.play(stillness.matches ? undefined : this.clipNames[0]);
    this.#blinkLater();
  }

  get clipNames() {
    return this.#avatar?.clips.map((clip) => clip.name) ?? [];
  }

  get morphNames() {
    return [...new Set(this.#avatar?.shapes.map((shape) => shape.name))];
  }

  // Loops the clip with this name. If there is none, the avatar stands at rest.
  play(name) {
    const clip = this.#avatar?.clips.find((each) => each.name === name);
    this.#avatar?.mixer.stopAllAction();
    for (const shape of this.#avatar?.shapes ?? []) shape.weights[shape.index] = shape.beneath = shape.atRest;
    if (clip) this.#avatar.mixer.clipAction(clip).play();
    this.#startedAt = clip ? performance.now() : null;
    this.#redraw();
  }

  // Holds a morph target at a weight from 0 to 1, over any clip, in every mesh that has it.
  setMorph(name, weight) {
    this.#morphs.set(name, weight);
    this.#redraw();
  }

  // Zooms to the "face" or the "body".
  frame(subject) {
    this.#zoom = { from: this.#nearness, to: subject === "face" ? 1 : 0, since: stillness.matches ? -Infinity : performance.now() };
    this.#redraw();
  }

  blink() {
    this.#face.blink();
    this.#redraw();
  }

  // Smiles, or goes back to the file's own expression.
  smile(isOn = true) {
    this.#face.smile(isOn);
    this.#redraw();
  }

  // Mouths a sentence in silence, and gives the seconds that it will take.
  say(sentence) {
    this.#redraw();
    return this.#face.say(sentence);
  }

  // It is 0 with the whole body in view, and 1 at the face.
  get #nearness() {
    return inverseLerp(FAR.distance, this.#controls.minDistance, this.#controls.getDistance());
  }

  set #nearness(value) {
    this.#camera.position.setLength(lerp(FAR.distance, this.#controls.minDistance, value));
  }

  #blinkLater() {
    clearTimeout(this.#blinker);
    if (!this.morphNames.includes("eyeBlinkLeft")) return;
    this.#blinker = setTimeout(() => {
      if (!stillness.matches) this.blink();
      if (this.#renderer.domElement.isConnected) this.#blinkLater();
    }, 1000 * randFloat(...SECONDS_BETWEEN_BLINKS));
  }

  // A frame is drawn only when something has changed, so that a still avatar costs nothing.
  #redraw() {
    if (this.#avatar) this.#frame ??= requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    this.#frame = null;
    const canvas = this.#renderer.domElement;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.max(1, Math.round(side * devicePixelRatio)));
    if (canvas.width !== width || canvas.height !== height) this.#renderer.setSize(width, height, false);
    // A narrow canvas zooms out, so that the arms stay in it.
    Object.assign(this.#camera, { aspect: width / height, zoom: Math.min(1, width / height / 0.8) }).updateProjectionMatrix();
    if (this.#zoom) this.#advanceZoom();
    const { weightOf, isMoving } = this.#face.moment();
    this.#pose(weightOf);
    this.#centre();
    this.#renderer.render(this.#scene, this.#camera);
    // Only now, so that the new avatar has taken over their shaders, which are slow to compile.
    this.#replaced.splice(0).forEach(dispose);
    canvas.dataset.drawn = this.#startedAt !== null || this.#zoom || isMoving ? "moving" : "still";
    if (canvas.dataset.drawn === "moving") this.#redraw();
  }

  #advanceZoom() {
    const { from, to, since } = this.#zoom;
    const done = smoothstep(performance.now() - since, 0, 1000 * ZOOM_SECONDS);
    this.#nearness = lerp(from, to, done);
    if (done === 1) this.#zoom = null;
  }

  #pose(weightOf) {
    const { shapes, mixer } = this.#avatar;
    // The mixer writes a weight only when its own value changes, so it must find that value there.
    for (const shape of shapes) shape.weights[shape.index] = shape.beneath;
    if (this.#startedAt !== null) mixer.setTime((performance.now() - this.#startedAt) / 1000);
    for (const shape of shapes) {
      shape.beneath = shape.weights[shape.index];
      shape.weights[shape.index] = this.#morphs.get(shape.name) ?? weightOf(shape.name, shape.beneath);
    }
  }

  // The camera circles the origin, so the model moves: from afar its root bone stays above or below
  // that, and from near its face is there.
  #centre() {
    const { model, root, eyes, lift, eyeGap } = this.#avatar;
    const floor = model.position.y - lift;
    const body = placeOf(root).setY(floor + FAR.level);
    const face = body.clone().setY(floor + NEAR.level);
    if (eyeGap) face.lerpVectors(...eyes.map(placeOf), 0.5).y -= NEAR_IN_EYE_GAPS.below * eyeGap;
    model.position.sub(body.lerp(face, this.#nearness));
    this.#shadow.position.copy(placeOf(root).setY(model.position.y - lift));
  }
}

// Scales the model to a height of 1, and gathers what each frame needs.
function prepare({ scene: model, animations: clips }) {
  const { min, max } = new THREE.Box3().setFromObject(model);
  const height = max.y - min.y;
  model.scale.setScalar(1 / height);
  const meshes = model.getObjectsByProperty("isMesh", true);
  for (const mesh of meshes) {
    mesh.frustumCulled = false; // Its bounds are those of the rest pose.
    polish(mesh.material);
  }
  // An avatar of one mesh has one tight texture atlas, whose islands mipmaps would mix.
  for (const texture of meshes.length === 1 ? texturesOf(meshes[0]) : []) {
    Object.assign(texture, { minFilter: THREE.LinearFilter, generateMipmaps: false });
  }
  const shapes = meshes.flatMap(({ morphTargetDictionary: indices = {}, morphTargetInfluences: weights }) =>
    Object.entries(indices).map(([name, index]) => ({ name, weights, index, atRest: weights[index] })),
  );
  const bones = model.getObjectsByProperty("isBone", true);
  const eyes = bones.filter((bone) => /(Left|Right)Eye$/.test(bone.name));
  const eyeGap = eyes.length === 2 ? placeOf(eyes[0]).distanceTo(placeOf(eyes[1])) : 0;
  const near = NEAR_IN_EYE_GAPS.distance * eyeGap || NEAR.distance;
  return { model, meshes, shapes, clips, eyes, eyeGap, near, root: bones[0] ?? model, lift: -min.y / height, mixer: new THREE.AnimationMixer(model) };
}

function placeOf(object) {
  return object.getWorldPosition(new THREE.Vector3());
}

function dispose({ meshes }) {
  for (const mesh of meshes) {
    for (const resource of [mesh.geometry, mesh.material, mesh.skeleton, ...texturesOf(mesh)]) resource?.dispose();
  }
}

function texturesOf(mesh) {
  return Object.values(mesh.material).filter((value) => value?.isTexture && value !== mesh.material.envMap);
}
