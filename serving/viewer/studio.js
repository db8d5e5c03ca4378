// The light and the floor. The lamps travel with the camera, so that every side is lit alike.
import * as THREE from "./vendor/three.js";

const LAMPS = [
  { colour: 0xfff4e8, intensity: 1.75, from: [-0.45, 0.5, 0.75] },
  { colour: 0xe8efff, intensity: 0.35, from: [0.85, 0.05, 0.5] },
  { colour: 0xffffff, intensity: 1.1, from: [0.6, 0.55, -0.75] },
];
const SKY_INTENSITY = 0.62;
const SHADOW = { width: 0.55, opacity: 0.3 };

export function lightUp(scene, camera) {
  for (const { colour, intensity, from } of LAMPS) {
    const lamp = new THREE.DirectionalLight(colour, intensity);
    lamp.position.set(...from);
    camera.add(lamp, lamp.target);
  }
  // Metal and eyes need surroundings to reflect: a bright sky over a warm, dim floor.
  const sky = texture(64, (_, up) => {
    const share = THREE.MathUtils.smoothstep(up, -0.45, 0.35);
    return [130 + 120 * share, 112 + 141 * share, 102 + 153 * share, 255];
  });
  sky.mapping = THREE.EquirectangularReflectionMapping;
  Object.assign(scene, { environment: sky, environmentIntensity: SKY_INTENSITY });
}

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
