// Sends the form as soon as it has a photo, and keeps the photo for the next choice of system.
import { byId, el } from "../ui/dom.js";

const form = byId("try");
let latest = 0;

async function match() {
  const turn = ++latest;
  byId("result").setAttribute("aria-busy", true);
  const page = await fetch(form.action, { method: "POST", body: new FormData(form) })
    .then((response) => response.text())
    .catch(() => "");
  if (turn !== latest) return;
  const result = new DOMParser().parseFromString(page, "text/html").getElementById("result");
  const failure = el("p", { className: "notice error", role: "alert" }, "The site did not answer. Reload the page and try again.");
  byId("result").replaceChildren(...(result?.childNodes ?? [failure]));
  byId("result").removeAttribute("aria-busy");
}

form.onchange = match;
form.onsubmit = (event) => {
  event.preventDefault();
  form.photo.value = "";
  match();
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  if (!event.dataTransfer.files.length) return;
  form.photo.files = event.dataTransfer.files;
  match();
};
