import { el } from "../ui/dom.js";
import { button } from "./attribute-editor.js";
import { remove, UNKNOWN } from "./draft.js";

// `kind` is "rules" or "defaults".
export function rulesEditor(editor, kind) {
  const { draft, change } = editor;
  const add = () => {
    const rule = { when: [], then: [] };
    addCondition(draft, rule, "when");
    addCondition(draft, rule, "then");
    draft[kind].push(rule);
  };
  return [
    ...draft[kind].map((rule) =>
      el(
        "div",
        { className: "rule" },
        ["when", "then"].flatMap((side) =>
          rule[side].map((condition) => conditionEditor(editor, rule, side, condition, kind === "defaults")),
        ),
        el(
          "div",
          { className: "actions" },
          button("Add a condition", () => change(() => addCondition(draft, rule, "when"))),
          button("Add a consequence", () => change(() => addCondition(draft, rule, "then"))),
          button("Remove", () => change(() => remove(draft[kind], rule))),
        ),
      ),
    ),
    button(kind === "rules" ? "Add a rule" : "Add a default", () => change(add), { disabled: draft.attributes.length < 2 }),
  ];
}

function unusedAttributes(draft, rule) {
  const used = [...rule.when, ...rule.then].map((condition) => condition.attribute);
  return draft.attributes.filter((attribute) => !used.includes(attribute));
}

function addCondition(draft, rule, side) {
  const [attribute] = unusedAttributes(draft, rule);
  if (attribute) rule[side].push({ attribute, options: new Set() });
}

function conditionEditor(editor, rule, side, condition, isDefault) {
  const { draft, change } = editor;
  // Choosing an attribute that the rule already uses swaps the two.
  const choose = (attribute) => {
    const holder = [...rule.when, ...rule.then].find((other) => other.attribute === attribute);
    if (holder) Object.assign(holder, { attribute: condition.attribute, options: new Set() });
    Object.assign(condition, { attribute, options: new Set() });
  };
  const select = el(
    "select",
    { "aria-label": `${side} attribute`, onchange: () => change(() => choose(draft.attributes[select.selectedIndex])) },
    draft.attributes.map((attribute) => el("option", { selected: attribute === condition.attribute }, attribute.name)),
  );
  const toggle = (option) => {
    if (isDefault && side === "then") condition.options = new Set([option]);
    else if (!condition.options.delete(option)) condition.options.add(option);
  };
  return el(
    "div",
    { className: "condition actions" },
    el("strong", {}, rule[side][0] === condition ? side : "and"),
    select,
    "is",
    [...condition.attribute.options, ...(isDefault ? [UNKNOWN] : [])].map((option) =>
      el("label", {}, el("input", { type: "checkbox", checked: condition.options.has(option), onchange: () => change(() => toggle(option)) }), option.name),
    ),
    rule[side].length > 1 && button("×", () => change(() => remove(rule[side], condition)), { "aria-label": "Remove this line" }),
  );
}
