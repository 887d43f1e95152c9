import { canonicalJson } from "../../../json/digest.ts";
import { appendPointer } from "../../../json/pointer.ts";
import { ANYTHING, allOfNodes, notNode, objectWith } from "../../../schema/build.ts";
import { type CoreNode, createNode } from "../../../schema/core.ts";
import { type Both, code, mapBoth, otherThan, type Version } from "../../change.ts";
import { matchByKeyThenScore } from "../../matching.ts";
import { isSameNode, namesIn, restOf, standsForItems } from "../nodes.ts";
import type { Edit, View, Walk } from "../place.ts";
import { sayCondition, sayRule, sentenceAt } from "../sentences.ts";
import { declarersOf } from "../view.ts";
import type { Union } from "./unions.ts";

/** A constraint that is not about one field or one bound. */
interface Rule {
  keyword: string;
  pointer: string;
  /** A node with this rule alone. */
  node: CoreNode;
  /** What picks it out among hundreds: its condition, its field or its pattern. */
  subject?: string;
  /** The subschema that it holds, and how a demand on that becomes one on the whole value. */
  inner?: { node: CoreNode; path: string; wrap: (node: CoreNode) => CoreNode };
}

/** Dependencies are conditionals too, so all three spellings compare alike. */
function dependency(name: string, then: CoreNode): Rule {
  const node = createNode({ conditional: { if: objectWith([name]), then } });
  return { keyword: "if", pointer: then.pointer, node, subject: JSON.stringify(name) };
}

function rulesOf(owner: CoreNode, path: string): Rule[] {
  if (owner.standsFor) {
    const { keyword } = owner.standsFor;
    const isRule = keyword === "unevaluatedItems" && !standsForItems(owner);
    return isRule ? [{ keyword, pointer: owner.pointer, node: owner }] : [];
  }
  const at = (...segments: string[]): string => appendPointer(owner.pointer, ...segments);
  const rules: Rule[] = [];
  const { conditional } = owner;
  if (conditional) {
    const subject = canonicalJson(conditional.if.source);
    rules.push({ keyword: "if", pointer: at("if"), node: createNode({ conditional }), subject });
  }
  for (const [name, required] of owner.dependentRequired ?? []) {
    rules.push(dependency(name, createNode({ required }, at("dependentRequired", name))));
  }
  for (const [name, then] of owner.dependentSchemas ?? []) rules.push(dependency(name, then));
  for (const keyword of ["not", "propertyNames"] as const) {
    const value = owner[keyword];
    if (value)
      rules.push({ keyword, pointer: at(keyword), node: createNode({ [keyword]: value }) });
  }
  for (const { pattern, node } of owner.patternProperties ?? []) {
    const wrap = (inner: CoreNode): CoreNode =>
      createNode({ patternProperties: [{ pattern, node: inner }] });
    const inner = { node, path: `${path}[/${pattern.written}/]`, wrap };
    const keyword = "patternProperties";
    rules.push({
      keyword,
      pointer: node.pointer,
      node: wrap(node),
      subject: pattern.source,
      inner,
    });
  }
  return rules;
}

function identityOf({ keyword, subject }: Rule): string {
  return subject === undefined ? "" : `${keyword} ${subject}`;
}

/** A rule on the names of keys may refuse undeclared ones, as closing the object does. */
function kindOf({ keyword }: Rule): Edit["kind"] {
  return keyword === "propertyNames" ? "closure" : undefined;
}

function likeness(before: Rule, after: Rule): number {
  if (before.keyword !== after.keyword) return 0;
  if (isSameNode(before.node, after.node)) return 8;
  if (before.inner) return before.subject === after.subject ? 4 : 0;
  const [was, is] = [before.node.conditional, after.node.conditional];
  if (!was || !is) return 1;
  if (isSameNode(was.if, is.if)) return 4;
  const keepsEffect = (["then", "else"] as const).every((part) =>
    isSameNode(was[part] ?? ANYTHING, is[part] ?? ANYTHING),
  );
  if (keepsEffect) return 2;
  return before.pointer === after.pointer ? 1 : 0;
}

export function compareRules(walk: Walk, view: View, unions: Both<Union[]>): void {
  const rules = mapBoth(view.nodes, (nodes, version) => [
    ...nodes.flatMap((node) => rulesOf(node, view.place.path)),
    ...unions[version],
  ]);
  const { pairs, unmatched } = matchByKeyThenScore<Rule>(rules, identityOf, likeness);
  for (const pair of pairs) compareRule(walk, view, pair);
  for (const rule of unmatched.before) walk.record(loneRule(view, "before", rule));
  if (unmatched.after.length === 0) return;

  // No old call meets a rule about a new field or choice, yet a reviewer has to see it.
  const { roots, inherited } = view.place;
  const oldNames = new Set(namesIn([...roots.before, ...inherited.before]));
  for (const rule of unmatched.after) {
    const namesNewField = namesIn([rule.node]).some((name) => !oldNames.has(name));
    const replacesNothing = rule.keyword === "if" && unmatched.before.length === 0;
    const kind = namesNewField || replacesNothing ? "field" : kindOf(rule);
    walk.record({ ...loneRule(view, "after", rule), kind });
  }
}

function compareRule(walk: Walk, view: View, rules: Both<Rule>): void {
  const { place } = view;
  const { before, after } = rules;
  if (before.inner && after.inner) {
    const roots = { before: [before.inner.node], after: [after.inner.node] };
    walk.descend(place, { roots, path: after.inner.path }, { lift: after.inner.wrap });
    return;
  }
  const [was, is] = [before.node.conditional, after.node.conditional];
  if (was && is && isSameNode(was.if, is.if)) {
    compareConsequences(walk, view, { before: was, after: is });
    return;
  }
  view.unpaired.before.push(before.node);
  view.unpaired.after.push(after.node);
  if (isSameNode(before.node, after.node)) return;

  const said = mapBoth(rules, ({ node }, version) => sayRule(view, version, node));
  const clause =
    said.before === said.after || !said.before || !said.after
      ? `the ${code(after.keyword)} rule at ${code(after.pointer)} changed`
      : `a rule changed: now ${said.after}; before, ${said.before}`;
  walk.record({
    id: "rule-changed",
    message: sentenceAt(place, clause),
    place,
    pointers: mapBoth(rules, ({ pointer }) => pointer),
    demands: mapBoth(rules, ({ node }) => node),
    kind: kindOf(after),
  });
}

type Conditional = NonNullable<CoreNode["conditional"]>;

function compareConsequences(walk: Walk, view: View, conditionals: Both<Conditional>): void {
  const test = conditionals.after.if;
  const { place } = view;
  const inherited = declarersOf(view);
  for (const part of ["then", "else"] as const) {
    const roots = mapBoth(conditionals, (conditional) =>
      conditional[part] ? [conditional[part]] : [],
    );
    if (roots.before.length + roots.after.length === 0) continue;
    const condition = sayCondition(view, test, part === "else");
    walk.descend(
      place,
      { roots, inherited, conditions: [...place.conditions, condition] },
      {
        lift: (inner, refuser) =>
          createNode({ conditional: { if: conditionals[refuser].if, [part]: inner } }),
        isInPlace: true,
        guard: part === "then" ? test : notNode(test),
      },
    );
  }
}

function loneRule(view: View, version: Version, rule: Rule): Edit {
  const { place } = view;
  view.unpaired[version].push(rule.node);
  const said = sayRule(view, version, rule.node);
  const event = version === "after" ? "is new" : "was removed";
  const clause = said
    ? `a rule ${event}: ${said}`
    : `the ${code(rule.keyword)} rule at ${code(rule.pointer)} ${event}`;
  // Without its pattern, a key falls to whatever the version says of undeclared keys.
  const other = otherThan(version);
  const rests = view.nodes[other].flatMap((node) => restOf(node) ?? []);
  const fallback = rests.length > 0 ? rule.inner?.wrap(allOfNodes(rests)) : undefined;
  return {
    id: version === "after" ? "rule-added" : "rule-removed",
    message: sentenceAt(place, clause),
    place,
    pointers: { before: undefined, after: undefined, [version]: rule.pointer },
    demands: { [version]: rule.node, [other]: fallback },
    kind: kindOf(rule),
  };
}
