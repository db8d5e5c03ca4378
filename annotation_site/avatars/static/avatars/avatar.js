// The page of one avatar: its viewer, its face, its motions and its progress.
import { byId, el } from "../ui/dom.js";
import { Viewer } from "../viewer/viewer.js";
import { startEditor } from "./editor.js";

const POLL_SECONDS = 2;
const NO_ANSWER = "The site does not answer. Trying again.";
const SIGNED_OUT = "You are signed out. Reload the page and sign in.";
const [motions, download, note] = ["motions", "download", "viewer-note"].map(byId);
const standing = download.href;
const pause = () => new Promise((resolve) => setTimeout(resolve, POLL_SECONDS * 1000));
const pageOf = (data) => new DOMParser().parseFromString(new TextDecoder().decode(data), "text/html");
const state = () => byId("progress")?.dataset.state;
let viewer;
let latest;
let wanted;
let isLoading = false;

// Gives a reply that has arrived whole, or says in words why there is none.
async function ask(url, body) {
  try {
    const response = await fetch(url, { method: body ? "POST" : "GET", body, redirect: "manual" });
    if (response.ok) return { response, data: await response.arrayBuffer() };
    if (response.type === "opaqueredirect" || [401, 403].includes(response.status)) return { problem: SIGNED_OUT };
    const message = (await response.json().catch(() => null))?.error?.message;
    const otherwise = response.status === 404 ? "This avatar is gone." : `The site answered with error ${response.status}.`;
    return { problem: message ?? otherwise, mayPass: response.status >= 502 };
  } catch {
    return body?.get("bvh")?.name ? { problem: "The site did not answer, or the clip could not be read. Choose it again." } : { problem: NO_ANSWER, mayPass: true };
  }
}

// Shows the file that is wanted. Of those asked for while one loads, only the last is fetched.
async function load() {
  note.textContent = "Loading";
  latest = Symbol();
  if (isLoading) return;
  isLoading = true;
  let seconds = 0;
  const clock = setInterval(() => ++seconds > 1 && (note.textContent = `Building the avatar, ${seconds} s so far`), 1000);
  for (let mine; mine !== latest; ) await show((mine = latest), wanted).catch((error) => (note.textContent = error.message));
  clearInterval(clock);
  isLoading = false;
}

async function show(mine, { url, body }) {
  const { response, data: glb, problem, mayPass } = await ask(url, body);
  if (mine !== latest) return;
  if (problem) {
    note.textContent = problem;
    if (mayPass) pause().then(() => mine === latest && load());
    return;
  }
  viewer ??= new Viewer(byId("viewer"));
  await viewer.show(glb);
  if (mine !== latest) return;
  viewer.play(viewer.clipNames[0]); // The user asked for this motion, so it plays under reduced motion too.
  for (const part of document.querySelectorAll("[data-needs-face]")) part.hidden = !viewer.morphNames.includes("viseme_aa");
  URL.revokeObjectURL(download.href);
  download.href = body ? URL.createObjectURL(new Blob([glb], { type: "model/gltf-binary" })) : standing;
  const [notes, unmapped] = ["Motion-Notes", "Unmapped-Joints"].map((name) => JSON.parse(response.headers.get(name) ?? "[]"));
  if (unmapped.length) notes.push(`No bone follows: ${unmapped.join(", ")}`);
  note.textContent = notes.join(" ");
}

function play(button) {
  for (const each of motions.querySelectorAll("button")) each.ariaPressed = String(each === button);
  if (button) motions.elements.bvh.value = "";
  const body = new FormData(motions);
  body.set("motion", button?.value ?? "");
  wanted = button?.value === "" ? { url: standing } : { url: motions.action, body };
  load();
}

motions.onsubmit = (event) => {
  event.preventDefault();
  play(event.submitter);
};
motions.elements.bvh.onchange = ({ target }) => target.files.length && play(null);
const frame = (subject) => viewer?.frame(subject);
for (const button of document.querySelectorAll("[data-frame]")) button.onclick = () => frame(button.dataset.frame);
byId("blink").onclick = () => viewer.blink();
byId("smile").onclick = ({ target }) => {
  target.ariaPressed = String(target.ariaPressed !== "true");
  viewer.smile(target.ariaPressed === "true");
};
byId("speech").onsubmit = (event) => {
  event.preventDefault();
  frame("face");
  viewer.say(event.target.elements.sentence.value);
};

play(motions.querySelector("button"));
if (byId("editor")) startEditor({ redraw: load, frame });

while (["waiting", "running"].includes(state())) {
  await pause();
  const { data, problem } = await ask(byId("progress").dataset.url);
  byId("stale")?.remove();
  if (problem) byId("progress").append(el("p", { id: "stale", className: "notice warning" }, `This may be out of date. ${problem}`));
  else byId("progress").replaceWith(pageOf(data).getElementById("progress"));
  if (state() === "done") location.reload();
}
