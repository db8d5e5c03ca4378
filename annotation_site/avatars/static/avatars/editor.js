// The controls of a draft. Only what the user changed is sent, so that two tabs undo nothing of each other's.
import { byId, el } from "../ui/dom.js";
import { post } from "../ui/post.js";

const KINDS = ["tags", "colours"];
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

// `redraw` is called when the draft has changed, and `frame` with the view that suits a group.
export function startEditor({ redraw, frame }) {
  const [editor, words, consent, undo, outcome] = ["editor", "words", "consent", "undo", "outcome"].map(byId);
  const controls = editor.querySelectorAll(".controls [name]");
  const history = [];
  let draft = JSON.parse(byId("draft").textContent);
  let queue = Promise.resolve();
  let waiting = 0;

  function render(...problems) {
    for (const control of controls) {
      const value = (draft[control.dataset.kind] ?? draft)[control.name];
      control.parentElement.hidden = value === undefined; // Such as the colour of a cape that is not worn.
      if (value !== undefined && !(control.name === "look" && !consent.hidden)) control.value = value;
    }
    const warnings = [draft.why_stylised && `It is stylised. ${draft.why_stylised}`, draft.unused.length && `These words could not be used: ${draft.unused.join(", ")}.`];
    const notices = (kind, texts) => texts.filter(Boolean).map((text) => el("p", { className: `notice ${kind}` }, text));
    outcome.replaceChildren(...notices("error", problems), ...notices("warning", warnings));
    byId("holds-face").hidden = draft.look !== "lifelike";
    undo.disabled = !history.length;
  }

  // Requests go one after another, so that the last change is the one that is shown.
  function inTurn(request) {
    editor.ariaBusy = String(++waiting > 0);
    queue = queue.then(async () => {
      const before = draft;
      const problem = await request().catch((error) => error.message);
      if (!isSame(changesBetween(before, draft), {})) redraw();
      editor.ariaBusy = String(--waiting > 0);
      if (!waiting || problem) render(problem);
    });
  }

  async function send(changes) {
    const before = draft;
    draft = (await post(editor.dataset.url, changes, "PATCH")).job.draft ?? draft;
    return changesBetween(draft, before);
  }

  function change(changes, afterwards) {
    inTurn(async () => {
      const back = await send(changes);
      if (!isSame(back, {})) history.push(back);
      afterwards?.();
    });
  }

  for (const control of controls) {
    control.onchange = () => {
      const { name, value, dataset } = control;
      if (name === "look") consent.hidden = value !== "lifelike";
      if (name !== "look" || consent.hidden) change(dataset.kind ? { [dataset.kind]: { [name]: value } } : { [name]: value });
    };
  }
  for (const group of editor.querySelectorAll("details")) group.ontoggle = () => group.open && frame(group.dataset.view);
  words.onsubmit = (event) => {
    event.preventDefault();
    const { prompt } = words.elements;
    const typed = prompt.value;
    change({ prompt: typed }, () => prompt.value === typed && !draft.unused.length && words.reset());
  };
  consent.onsubmit = (event) => {
    event.preventDefault();
    change({ look: "lifelike", face_agreed: true });
    consent.reset();
    frame("face");
  };
  consent.onreset = () => {
    consent.hidden = true;
    if (!waiting) render();
  };
  undo.onclick = () =>
    inTurn(async () => {
      // A lifelike look in the history is one that the user has confirmed already.
      if (history.length) await send({ ...history.at(-1), face_agreed: true });
      history.pop();
    });
  // Another tab may have changed the draft meanwhile, or Back may show an old copy of this page.
  const refresh = async () => {
    const reply = await fetch(editor.dataset.url).then((response) => response.json()).catch(() => null);
    draft = reply?.job?.draft ?? draft;
  };
  document.addEventListener("visibilitychange", () => document.hidden || inTurn(refresh));
  inTurn(refresh);
  render();
}

// Gives the request that turns one draft into the other.
function changesBetween(from, to) {
  const differing = (one, other) => Object.fromEntries(Object.entries(other).filter(([name, value]) => one[name] !== value));
  const changes = differing(from, { look: to.look, detail: to.detail });
  for (const kind of KINDS) if (Object.keys(differing(from[kind], to[kind])).length) changes[kind] = differing(from[kind], to[kind]);
  return changes;
}
