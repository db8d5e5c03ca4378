import { TalkingHead } from "talkinghead";
import { Matrix4, Vector3 } from "three";

const head = new TalkingHead(document.querySelector("#stage"), {
  lipsyncModules: ["en"],
  lipsyncLang: "en",
  avatarIdleHeadMove: 0,
  avatarSpeakingHeadMove: 0,
});
// Without a GPU a frame takes so long that speech would be skipped, so only pictures are drawn.
head.render = () => {};
const up = new Vector3(0, 1, 0);
const frame = () => new Promise(requestAnimationFrame);

function picture() {
  head.renderer.render(head.scene, head.camera);
  return head.renderer.domElement.toDataURL();
}

export async function stand() {
  await head.showAvatar({ url: "avatar" });
  for (let count = 0; count < 6; count++) await frame();
  head.scene.updateMatrixWorld();
  const { bones, boneInverses } = head.morphs[0].skeleton;
  const joints = {};
  const tilts = {};
  bones.forEach((bone, index) => {
    joints[bone.name] = bone.getWorldPosition(new Vector3()).toArray();
    if (!/Hips|Spine|Neck|Head|Shoulder|Foot/.test(bone.name)) return;
    const fromRest = new Matrix4().multiplyMatrices(bone.matrixWorld, boneInverses[index]);
    tilts[bone.name] = (Math.acos(up.clone().transformDirection(fromRest).y) * 180) / Math.PI;
  });
  const shapes = head.morphs.flatMap((mesh) => Object.keys(mesh.morphTargetDictionary));
  return { joints, tilts, shapes };
}

export async function view(name) {
  head.setView(name);
  do await frame();
  while (head.cameraClock < 1000);
  return picture();
}

export let widest;

export async function speak(sentence) {
  const words = sentence.split(" ");
  const audio = head.audioCtx.createBuffer(1, 0.35 * words.length * 22050, 22050);
  const wtimes = words.map((_, index) => 350 * index);
  head.speakAudio({ audio, words, wtimes, wdurations: words.map(() => 330) });
  const isViseme = (name) => name.startsWith("viseme_");
  const hasVisemes = () => head.animQueue.some(({ template }) => template.name === "viseme");
  const visemes = new Set();
  let farthest = 0;
  let weights;
  // The avatar's clock falls behind the sound's on a busy machine, so step it by hand.
  while (!hasVisemes()) await new Promise(setTimeout);
  while (hasVisemes()) {
    head.animate(head.animTimeLast + 40);
    for (const [name, { applied }] of Object.entries(head.mtAvatar)) {
      if (isViseme(name) && applied > 0.3) visemes.add(name);
    }
    const move = farthestMove(head.armature, isViseme);
    if (move > farthest) {
      farthest = move;
      weights = head.morphs.map((mesh) => [...mesh.morphTargetInfluences]);
    }
  }
  head.morphs.forEach((mesh, index) => Object.assign(mesh.morphTargetInfluences, weights?.[index]));
  widest = picture();
  head.stop();
  return { visemes: [...visemes], farthest };
}
