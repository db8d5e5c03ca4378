import * as THREE from "three";
import { VRMLoaderPlugin } from "three-vrm";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const renderer = new THREE.WebGLRenderer({ alpha: true });
renderer.setSize(400, 400);
const sun = new THREE.DirectionalLight("white", 2);
sun.position.set(-1, 1, 2);
const scene = new THREE.Scene().add(sun, new THREE.AmbientLight("white", 1.5));
let vrm;

const joint = (name) => vrm.humanoid.getRawBoneNode(name).getWorldPosition(new THREE.Vector3());

function play(expression) {
  vrm.expressionManager.resetValues();
  vrm.expressionManager.setValue(expression, 1);
  vrm.update(0);
}

export async function load() {
  const loader = new GLTFLoader().register((parser) => new VRMLoaderPlugin(parser));
  vrm = (await loader.loadAsync("avatar")).userData.vrm;
  scene.add(vrm.scene);
  const bones = Object.keys(vrm.humanoid.humanBones);
  const joints = Object.fromEntries(bones.map((name) => [name, joint(name).toArray()]));
  return { meta: vrm.meta, joints };
}

export function playAll() {
  const moves = {};
  for (const name of Object.keys(vrm.expressionManager.expressionMap)) {
    play(name);
    moves[name] = farthestMove(vrm.scene);
  }
  return moves;
}

export function lookLeft() {
  vrm.lookAt.lookAt(joint("head").add(new THREE.Vector3(1, 0, 1)));
  vrm.update(0);
  const gaze = vrm.humanoid.getRawBoneNode("leftEye").getWorldDirection(new THREE.Vector3());
  vrm.lookAt.reset();
  return gaze.toArray();
}

export function view(what, expression = "neutral") {
  play(expression);
  const camera = new THREE.PerspectiveCamera(20);
  if (what === "face") camera.position.set(0, joint("leftEye").y, 1.3);
  else camera.position.set(0, joint("hips").y, 6.2);
  renderer.render(scene, camera);
  return renderer.domElement.toDataURL();
}
