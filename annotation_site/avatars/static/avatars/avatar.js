// The page of one avatar: its viewer, its motions and its progress.
import { byId } from "../ui/dom.js";
import { readGlb } from "./glb.js";
import { Viewer } from "./viewer.js";

const SECONDS_BETWEEN_LOOKS = 2;
const [motions, download, note] = ["motions", "download", "viewer-note"].map(byId);
const standing = download.href;
const pause = () => new Promise((resolve) => setTimeout(resolve, SECONDS_BETWEEN_LOOKS * 1000));
const pageOf = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");
const isUnderWay = () => ["waiting", "running"].includes(byId("progress").dataset.state);
let viewer;
let latest;

async function show(url, body) {
  const mine = (latest = Symbol());
  const response = await fetch(url, { method: body ? "POST" : "GET", body, redirect: "error" });
  if (mine !== latest) return;
  if (!response.ok) {
    note.textContent = (await response.json().catch(() => null))?.error.message ?? "The avatar did not load.";
    if (response.status === 503) await pause().then(() => mine === latest && show(url, body));
    return;
  }
  const glb = await response.arrayBuffer();
  viewer ??= new Viewer(byId("viewer"));
  viewer.show(await readGlb(glb));
  URL.revokeObjectURL(download.href);
  download.href = body ? URL.createObjectURL(new Blob([glb], { type: "model/gltf-binary" })) : standing;
  const unmapped = JSON.parse(response.headers.get("Unmapped-Joints") ?? "[]");
  note.textContent = unmapped.length ? `No bone follows: ${unmapped.join(", ")}` : "";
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
  const response = await fetch(byId("progress").dataset.url, { redirect: "error" }).catch(() => null);
  if (response?.ok) byId("progress").replaceWith((await pageOf(response)).getElementById("progress"));
  if (byId("progress").dataset.state === "done") location.reload();
}
