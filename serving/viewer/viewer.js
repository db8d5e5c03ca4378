// Shows a GLB in a canvas with three.js, and plays its clips and morph targets.
// It needs nothing outside this folder, so that the site and the model server can both serve it.
import * as THREE from "./vendor/three.js";

const { degToRad, mapLinear } = THREE.MathUtils;
// Zooming in ends on the face. Distances and the levels looked at are in heights of the avatar.
const FAR = { distance: 2.44, level: 0.53 };
const NEAR = { distance: 0.6, level: 0.88 };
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
  #renderer; #controls; #avatar; #loading; #frame;
  #startedAt = null;

  // The page gives the canvas its size, its label and tabindex="0".
  constructor(canvas) {
    try {
      this.#renderer = new THREE.WebGLRenderer({ canvas, alpha: true, antialias: true });
    } catch {
      throw new Error("This browser cannot draw 3D, but the download works.");
    }
    this.#scene.add(new THREE.AmbientLight(0xffffff, 1.15), this.#camera);
    for (const [intensity, direction] of [[2, [-0.45, 0.55, 0.7]], [0.65, [0.89, 0.11, 0.44]]]) {
      const light = new THREE.DirectionalLight(0xffffff, intensity);
      light.position.set(...direction);
      this.#camera.add(light, light.target);
    }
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

  // Replaces the avatar with the one in an ArrayBuffer, and plays its first clip.
  async show(glb) {
    const loading = (this.#loading = loader.parseAsync(glb, ""));
    const gltf = await loading.catch((cause) => Promise.reject(new Error("This file cannot be shown as a GLB.", { cause })));
    if (loading !== this.#loading) return;
    if (this.#avatar) dispose(this.#avatar);
    this.#avatar = prepare(gltf);
    this.#scene.add(this.#avatar.model);
    this.play(this.clipNames[0]);
  }

  get clipNames() {
    return this.#avatar?.clips.map((clip) => clip.name) ?? [];
  }

  get morphNames() {
    return [...new Set(this.#avatar?.meshes.flatMap((mesh) => Object.keys(mesh.morphTargetDictionary ?? {})))];
  }

  // Loops the clip with this name. If there is none, the avatar stands at rest.
  play(name) {
    const clip = this.#avatar?.clips.find((each) => each.name === name);
    this.#avatar?.mixer.stopAllAction();
    if (clip) this.#avatar.mixer.clipAction(clip).play();
    this.#startedAt = clip ? performance.now() : null;
    this.#redraw();
  }

  // Holds a morph target at a weight from 0 to 1, over any clip, in every mesh that has it.
  setMorph(name, weight) {
    this.#morphs.set(name, weight);
    this.#redraw();
  }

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
    this.#pose();
    this.#renderer.render(this.#scene, this.#camera);
    canvas.dataset.drawn = this.#startedAt === null ? "still" : "moving";
    if (this.#startedAt !== null) this.#redraw();
  }

  #pose() {
    const { model, meshes, mixer, root } = this.#avatar;
    if (this.#startedAt !== null) mixer.setTime((performance.now() - this.#startedAt) / 1000);
    for (const { morphTargetDictionary: indices = {}, morphTargetInfluences: weights } of meshes) {
      for (const [name, weight] of this.#morphs) if (name in indices) weights[indices[name]] = weight;
    }
    // The camera circles the origin, so the model moves: its root bone stays above or below that.
    const { x, z } = root.getWorldPosition(new THREE.Vector3());
    const level = mapLinear(this.#controls.getDistance(), FAR.distance, NEAR.distance, FAR.level, NEAR.level);
    model.position.set(model.position.x - x, this.#avatar.lift - level, model.position.z - z);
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
    // Mipmaps would mix the islands of a texture atlas.
    for (const texture of texturesOf(mesh)) Object.assign(texture, { minFilter: THREE.LinearFilter, generateMipmaps: false });
  }
  const root = model.getObjectByProperty("isBone", true) ?? model;
  return { model, meshes, clips, root, lift: -min.y / height, mixer: new THREE.AnimationMixer(model) };
}

function dispose({ model, meshes }) {
  model.removeFromParent();
  for (const mesh of meshes) {
    for (const resource of [mesh.geometry, mesh.material, mesh.skeleton, ...texturesOf(mesh)]) resource?.dispose();
  }
}

function texturesOf(mesh) {
  return Object.values(mesh.material).filter((value) => value?.isTexture);
}
