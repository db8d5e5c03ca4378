// The light and the floor. The lamps travel with the camera, so that every side is lit alike.
import * as THREE from "./vendor/three.js";

const LAMPS = [
  { colour: 0xfff8f0, intensity: 1.6, from: [-0.45, 0.45, 0.8] },
  { colour: 0xeef3ff, intensity: 0.45, from: [0.85, 0.05, 0.5] },
  { colour: 0xffffff, intensity: 1.1, from: [0.6, 0.55, -0.75] },
];
const SKY = { above: 0xfafcff, below: 0xcdbfb6, intensity: 2.1 };
const SHADOW = { width: 0.55, opacity: 0.3 };

export function lightUp(scene, camera) {
  for (const { colour, intensity, from } of LAMPS) {
    const lamp = new THREE.DirectionalLight(colour, intensity);
    lamp.position.set(...from);
    camera.add(lamp, lamp.target);
  }
  scene.add(new THREE.HemisphereLight(SKY.above, SKY.below, SKY.intensity));
}

// Metal is dark unless it has something to reflect. Nothing else gets a reflection, because without
// a graphics card it takes seconds to prepare.
export function polish(material) {
  if (material.metalness > 0) material.envMap = surroundings;
}

const surroundings = texture(64, (_, up) => {
  const share = THREE.MathUtils.smoothstep(up, -0.45, 0.35);
  return [60 + 150 * share, 55 + 160 * share, 52 + 170 * share, 255];
});
surroundings.mapping = THREE.EquirectangularReflectionMapping;

// A soft patch for the avatar to stand on, which is far cheaper than a cast shadow.
export function contactShadow() {
  const map = texture(32, (x, y) => [20, 24, 48, 255 * (1 - THREE.MathUtils.smoothstep(Math.hypot(x, y), 0, 0.95)) ** 2]);
  const material = new THREE.MeshBasicMaterial({ map, transparent: true, opacity: SHADOW.opacity, depthWrite: false });
  return new THREE.Mesh(new THREE.PlaneGeometry(SHADOW.width, SHADOW.width).rotateX(-Math.PI / 2), material);
}

// `colourAt` takes a place from -1 to 1 each way, and gives RGBA from 0 to 255.
function texture(side, colourAt) {
  const place = (index) => (2 * index + 1) / side - 1;
  const texels = Array.from({ length: side * side }, (_, at) => colourAt(place(at % side), place(Math.floor(at / side))));
  return Object.assign(new THREE.DataTexture(new Uint8Array(texels.flat()), side, side), { magFilter: THREE.LinearFilter, needsUpdate: true });
}
