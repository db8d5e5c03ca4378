// The page of one avatar: its viewer, its motions and its progress.
import { byId, el } from "../ui/dom.js";
import { Viewer } from "../viewer/viewer.js";

const POLL_SECONDS = 2;
const NO_ANSWER = "The site does not answer. Trying again.";
const SIGNED_OUT = "You are signed out. Reload the page and sign in.";
const [motions, download, note] = ["motions", "download", "viewer-note"].map(byId);
const standing = download.href;
const pause = () => new Promise((resolve) => setTimeout(resolve, POLL_SECONDS * 1000));
const pageOf = (data) => new DOMParser().parseFromString(new TextDecoder().decode(data), "text/html");
const isUnderWay = () => ["waiting", "running"].includes(byId("progress").dataset.state);
let viewer;
let latest;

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

async function show(url, body) {
  const mine = (latest = Symbol());
  const { response, data: glb, problem, mayPass } = await ask(url, body);
  if (mine !== latest) return;
  if (problem) {
    note.textContent = problem;
    if (mayPass) await pause().then(() => mine === latest && show(url, body));
    return;
  }
  viewer ??= new Viewer(byId("viewer"));
  await viewer.show(glb);
  if (mine !== latest) return;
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
  note.textContent = "Loading";
  (button?.value === "" ? show(standing) : show(motions.action, body)).catch((error) => (note.textContent = error.message));
}

motions.onsubmit = (event) => {
  event.preventDefault();
  play(event.submitter);
};
motions.elements.bvh.onchange = ({ target }) => target.files.length && play(null);
play(motions.querySelector("button"));

while (isUnderWay()) {
  await pause();
  const { data, problem } = await ask(byId("progress").dataset.url);
  byId("stale")?.remove();
  if (problem) byId("progress").append(el("p", { id: "stale", className: "notice warning" }, `This may be out of date. ${problem}`));
  else byId("progress").replaceWith(pageOf(data).getElementById("progress"));
  if (byId("progress").dataset.state === "done") location.reload();
}
