// Turns keys, buttons and the pointer into the commands of the work page.
import { byId } from "../../ui/dom.js";
import { OPTION_KEYS, UNKNOWN_KEY } from "./render.js";

export function connectControls(commands) {
  const pictures = byId("pictures");
  const dialog = byId("skip-dialog");
  const zoom = () => pictures.classList.toggle("zoomed");
  const askWhy = () => {
    if (byId("skip").disabled) return;
    dialog.returnValue = "";
    dialog.showModal();
  };
  const byKey = {
    Enter: commands.submit,
    Backspace: commands.undo,
    ArrowLeft: commands.back,
    ArrowUp: () => commands.move(-1),
    ArrowDown: () => commands.move(1),
    PageUp: () => commands.turnPage(-1),
    PageDown: () => commands.turnPage(1),
    [UNKNOWN_KEY]: commands.chooseUnknown,
    "+": zoom,
    "=": zoom,
    "-": askWhy,
  };

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (dialog.open) return pickReason(dialog, event);
    if (event.key === "Enter" && event.target.matches("button, a")) return;
    // Shift decides a letter's case, so that Caps Lock cannot pick the wrong option.
    const letter = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
    const index = OPTION_KEYS.indexOf(letter);
    const command = index >= 0 ? () => commands.chooseNumber(index) : byKey[event.key];
    if (!command) return;
    event.preventDefault();
    if (!event.repeat) command();
  });

  const buttons = { submit: commands.submit, undo: commands.undo, back: commands.back, zoom, skip: askWhy };
  for (const [id, command] of Object.entries(buttons)) {
    byId(id).onclick = (event) => {
      // After a click, Enter should submit and not press this button again.
      if (event.detail) byId(id).blur();
      if (event.detail < 2 || id !== "submit") command();
    };
  }
  byId("more").onclick = () => commands.turnPage(1);

  pictures.onclick = zoom;
  pictures.onpointermove = (event) => {
    const box = (event.target.closest("figure") ?? pictures).getBoundingClientRect();
    pictures.style.setProperty("--focus", `${((event.clientX - box.x) / box.width) * 100}% ${((event.clientY - box.y) / box.height) * 100}%`);
  };

  byId("other-reason").onsubmit = (event) => {
    event.preventDefault();
    dialog.close(byId("reason").value);
    event.target.reset();
  };
  dialog.onclose = () => dialog.returnValue && commands.skip(dialog.returnValue);
}

function pickReason(dialog, event) {
  if (event.target.matches("input") || !/^[1-9]$/.test(event.key)) return;
  dialog.querySelector("form").elements[event.key - 1]?.click();
}
