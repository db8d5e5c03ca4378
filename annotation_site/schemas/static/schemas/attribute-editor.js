import { el } from "../ui/dom.js";
import * as edits from "./draft.js";

const PICTURE_SIDE = 192;

// `editor` has the draft, `change(edit)`, which applies an edit and redraws, and `complain(text)`.
export function attributeEditor(editor, attribute) {
  const { draft, change } = editor;
  return el(
    "section",
    { className: "card attribute" },
    el(
      "div",
      { className: "attribute-fields" },
      el("label", {}, "Attribute", input(attribute, "name", { required: true, maxLength: 60 })),
      el("label", {}, "Question", input(attribute, "question", { maxLength: 500 })),
      el("label", {}, "Type", select(attribute, "type", ["nominal", "ordinal"])),
      el("label", { title: "How much of the person a predictor must see" }, "Sees", select(attribute, "sees", ["head", "shoulders"])),
      el("label", {}, "Weight", input(attribute, "weight", { type: "number", min: 0, max: 100, step: "any", required: true })),
      el(
        "div",
        { className: "actions" },
        movers(editor, draft.attributes, attribute, "attribute"),
        button("Remove", () => change(() => edits.removeAttribute(draft, attribute))),
      ),
    ),
    attribute.options.map((option) => optionEditor(editor, attribute, option)),
    button("Add an option", () => change(() => attribute.options.push(edits.newOption()))),
  );
}

function optionEditor(editor, attribute, option) {
  const { draft, change } = editor;
  const others = attribute.options.filter((other) => other !== option);
  // Choosing a target merges nothing yet, since the arrow keys choose each one that they pass.
  const merge = button("Merge", () => change(() => edits.mergeOption(draft, attribute, option, others[target.selectedIndex - 1])), { disabled: true });
  const target = el(
    "select",
    {
      "aria-label": "Merge into",
      onchange: () => (merge.disabled = !target.selectedIndex),
      onfocus: () => others.forEach((other, index) => (target.options[index + 1].text = other.name)),
    },
    el("option", {}, "Merge into…"),
    others.map((other) => el("option", {}, other.name)),
  );
  const shared = others.some((other) => other.was.some((old) => option.was.includes(old)));
  const origin = shared ? "split of" : option.was.length > 1 ? "merge of" : "was";
  const hasPast = attribute.was in editor.oldOptions;
  const past = el("span", { className: "badge" }, option.was.length ? `${origin} ${option.was.join(", ")}` : "new");
  const showPast = () => (past.hidden = !hasPast || (origin === "was" && option.was[0] === option.name));
  showPast();
  return el(
    "div",
    { className: "option", oninput: showPast },
    pictureChooser(editor, option),
    input(option, "name", { "aria-label": "Option", placeholder: "Option", required: true, maxLength: 60 }),
    input(option, "definition", { "aria-label": "Definition", placeholder: "Definition", maxLength: 500 }),
    el("span", {}, past),
    el(
      "div",
      { className: "actions" },
      movers(editor, attribute.options, option, "option"),
      hasPast && [button("Split", () => change(() => edits.splitOption(draft, attribute, option))), target, merge],
      button("Remove", () => change(() => edits.removeOption(draft, attribute, option))),
    ),
  );
}

function pictureChooser(editor, option) {
  const file = el("input", { type: "file", accept: "image/*", className: "unseen", "aria-label": "Example picture" });
  file.onchange = async () => {
    try {
      const picture = await shrink(file.files[0]);
      editor.change(() => (option.picture = picture));
    } catch {
      editor.complain("That file is not a JPEG, PNG or WebP picture.");
    }
  };
  const source = option.picture?.endsWith(".svg") ? editor.pictureFolder + option.picture : option.picture;
  const shown = source ? el("img", { src: source, alt: "" }) : "+";
  return el("label", { className: "picture", title: "Choose an example picture" }, shown, file);
}

async function shrink(file) {
  const bitmap = await createImageBitmap(file);
  const scale = Math.min(1, PICTURE_SIDE / Math.max(bitmap.width, bitmap.height));
  const canvas = el("canvas", { width: Math.ceil(bitmap.width * scale), height: Math.ceil(bitmap.height * scale) });
  const context = canvas.getContext("2d");
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/webp", 0.85);
}

function movers(editor, list, entry, noun) {
  return el(
    "span",
    {},
    [["↑", "up", -1], ["↓", "down", 1]].map(([sign, direction, step]) =>
      button(sign, () => editor.change(() => edits.move(list, entry, step)), {
        "aria-label": `Move ${noun} ${direction}`,
        disabled: !list[list.indexOf(entry) + step],
      }),
    ),
  );
}

function input(owner, key, properties) {
  return el("input", { ...properties, value: owner[key] ?? "", oninput: (event) => (owner[key] = event.target.value) });
}

function select(owner, key, values) {
  const options = values.map((value) => el("option", { value, selected: owner[key] === value }, value));
  return el("select", { onchange: (event) => (owner[key] = event.target.value) }, options);
}

export function button(label, onclick, properties = {}) {
  return el("button", { type: "button", className: "quiet small", onclick, ...properties }, label);
}
