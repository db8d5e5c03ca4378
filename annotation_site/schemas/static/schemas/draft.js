// The schema being edited. Rules hold the attribute and option objects themselves, so that they
// follow a rename.
export const UNKNOWN = { name: "unknown" };

export function readDraft(data) {
  const attributes = data.attributes;
  const side = (conditions) =>
    Object.entries(conditions).map(([name, chosen]) => {
      const attribute = attributes.find((candidate) => candidate.name === name);
      const options = [...attribute.options, UNKNOWN].filter((option) => chosen.includes(option.name));
      return { attribute, options: new Set(options) };
    });
  const rules = (listed = []) => listed.map((rule) => ({ when: side(rule.when), then: side(rule.then) }));
  return { attributes, rules: rules(data.rules), defaults: rules(data.defaults) };
}

export function writeDraft(name, draft) {
  const side = (conditions) =>
    Object.fromEntries(
      conditions.map(({ attribute, options }) => [attribute.name.trim(), [...options].map((option) => option.name)]),
    );
  const rules = (listed) => listed.map((rule) => ({ when: side(rule.when), then: side(rule.then) }));
  return { name, attributes: draft.attributes, rules: rules(draft.rules), defaults: rules(draft.defaults) };
}

export const newOption = () => ({ name: "", was: [] });
export const newAttribute = () => ({ name: "", type: "nominal", weight: 1, was: "", options: [newOption(), newOption()] });

export function move(list, entry, step) {
  const from = list.indexOf(entry);
  list.splice(from + step, 0, ...list.splice(from, 1));
}

export function remove(list, entry) {
  list.splice(list.indexOf(entry), 1);
}

export function splitOption(draft, attribute, option) {
  const half = { ...option, name: "", was: [...option.was] };
  attribute.options.splice(attribute.options.indexOf(option) + 1, 0, half);
  // A default proposes a single option, so it stays with the first half.
  const sides = [...draft.rules.flatMap((rule) => [rule.when, rule.then]), ...draft.defaults.map((rule) => rule.when)];
  for (const condition of sides.flat()) {
    if (condition.options.has(option)) condition.options.add(half);
  }
}

export function mergeOption(draft, attribute, option, target) {
  target.was = [...new Set([...target.was, ...option.was])];
  for (const rule of [...draft.rules, ...draft.defaults]) {
    // What a rule allowed stays allowed. What held for only one of the two no longer holds.
    for (const { options } of rule.then) if (options.has(option)) options.add(target);
    for (const { options } of rule.when) if (!options.has(option)) options.delete(target);
  }
  removeOption(draft, attribute, option);
}

export function removeOption(draft, attribute, option) {
  remove(attribute.options, option);
  for (const rule of [...draft.rules, ...draft.defaults]) {
    for (const { options } of [...rule.when, ...rule.then]) options.delete(option);
  }
  dropRulesAbout(draft, ({ options }) => !options.size);
}

export function removeAttribute(draft, attribute) {
  remove(draft.attributes, attribute);
  dropRulesAbout(draft, (condition) => condition.attribute === attribute);
}

function dropRulesAbout(draft, isGone) {
  for (const kind of ["rules", "defaults"]) {
    for (const rule of draft[kind]) rule.then = rule.then.filter((condition) => !isGone(condition));
    draft[kind] = draft[kind].filter((rule) => rule.then.length && !rule.when.some(isGone));
  }
}
