import { isJsonObject, type JsonObject } from "../json/value.ts";
import type { CoreNode } from "../schema/core.ts";
import { remembered } from "../schema/remember.ts";
import { acceptsNothing, casesOf, fieldsOf } from "../schema/shape.ts";
import { appendPath } from "../text/field-path.ts";
import { closestName, createSuggester } from "../text/suggest.ts";
import { hasField } from "../validate/evaluate.ts";
import type { Applicable, Rule, UnionOutcome } from "./applicable.ts";
import { fieldsClaimedBy } from "./combinators.ts";
import { discriminatorOf } from "./discriminator.ts";
import { type Lack, lackDraft } from "./missing.ts";
import { placeOf } from "./place.ts";
import type { Draft } from "./report.ts";
import type { Visit } from "./visit.ts";
import { describeChoices, fieldList } from "./wording.ts";

/** A key that the object's schema does not declare, or does not allow here. */
export interface Stranger {
  key: string;
  /** The rule that refuses it. An open object has none. */
  closure?: Rule;
  /** Another part of the schema declares it, although this one is closed to it. */
  isDeclared: boolean;
}

const MOST_EXPECTED_NAMES = 50;
const STEPS_PER_COMPARISON = 8;

/** Whether a node declares a field in some case: always, in a branch or in a consequence. */
const possibleNamesOf: (node: CoreNode) => ReadonlySet<string> = remembered((node) => {
  const names = new Set(allowedNamesOf(node));
  for (const each of new Set(casesOf(node).map(possibleNamesOf)))
    for (const name of each) names.add(name);
  return names;
});

function allowedNamesOf(node: CoreNode): string[] {
  return [...fieldsOf(node)].filter(([, field]) => !acceptsNothing(field)).map(([name]) => name);
}

/** While it is not known which branch was meant, the fields of all of them get the benefit of the doubt. */
export function isDeclaredByUnsettledUnion({ unions }: Applicable, key: string): boolean {
  return unions.some(
    ({ choice, branches }) =>
      choice.kind !== "meant" && branches.some((branch) => possibleNamesOf(branch).has(key)),
  );
}

/** Reports the keys that do not belong, and returns the lacks that no misspelling accounts for. */
export function explainStrangers(
  visit: Visit<JsonObject>,
  strangers: Stranger[],
  lacks: Lack[],
): Lack[] {
  const { report, applicable, place, evaluator } = visit;
  let open = lacks;
  for (const stranger of strangers) {
    const { key, closure } = stranger;
    const misplaced = closure && belongingElsewhere(visit, stranger);
    if (misplaced) {
      report.add(misplaced);
      continue;
    }
    if (closure && open.length > 0 && isWrapper(visit, key, open)) {
      report.add(wrapperField(visit, key));
      open = [];
      continue;
    }
    if (!closure && isDeclaredByUnsettledUnion(applicable, key)) continue;
    const wanted = open.flatMap(({ names }) => names);
    evaluator.meter.spend(wanted.length * STEPS_PER_COMPARISON);
    const meant = wanted.length > 0 ? closestName(key, wanted) : undefined;
    const lack = open.find(({ names }) => meant !== undefined && names.includes(meant));
    open = open.filter((other) => other !== lack);
    if (closure) {
      report.add(unknownField(visit, key, meant));
    } else if (lack && meant !== undefined) {
      const detail = `${appendPath(place.path, key)} is not a known field, so did you mean ${appendPath(place.path, meant)}?`;
      const draft = lackDraft(visit, lack);
      const advice = report.mustNotInvent(placeOf(place, meant)) ? undefined : draft.advice;
      report.add({ ...draft, detail, advice, suggestion: meant });
    }
  }
  return open;
}

/** Models sometimes put all the arguments inside one more object, such as `params`. */
function isWrapper({ value: object }: Visit<JsonObject>, key: string, lacks: Lack[]): boolean {
  const inner = object[key];
  return (
    isJsonObject(inner) && lacks.every(({ names }) => names.some((name) => hasField(inner, name)))
  );
}

function wrapperField({ value: object, place }: Visit<JsonObject>, key: string): Draft {
  const { pointer, path } = placeOf(place, key);
  const names = fieldList(Object.keys(object[key] as JsonObject).slice(0, MOST_EXPECTED_NAMES), "");
  return {
    pointer,
    code: "unknown-field",
    claim: `${path} is not a known field`,
    detail: `move ${names} out of it, one level up`,
  };
}

const knownFieldsOf = remembered((properties: ReadonlyMap<string, CoreNode>) => {
  const names = [...properties].filter(([, field]) => !acceptsNothing(field)).map(([name]) => name);
  return { names, suggest: createSuggester(names) };
});

function unknownField(visit: Visit<JsonObject>, key: string, required: string | undefined): Draft {
  const { value: object, place, applicable, evaluator } = visit;
  const known = applicable.rules.flatMap(({ node }) =>
    node.properties ? knownFieldsOf(node.properties) : [],
  );
  evaluator.meter.spend(known.reduce((count, { names }) => count + names.length, 0));
  const names =
    known.length === 1 && known[0]
      ? known[0].names
      : [...new Set(known.flatMap((each) => each.names))];
  const suggest = known.length === 1 && known[0] ? known[0].suggest : createSuggester(names);
  const suggestion = required ?? suggest(key, (name) => !hasField(object, name));

  const { pointer, path } = placeOf(place, key);
  const expected = names.slice(0, MOST_EXPECTED_NAMES);
  const draft: Draft = {
    pointer,
    code: "unknown-field",
    claim: `${path} is not a known field`,
    expected,
  };
  if (suggestion !== undefined) {
    const meant = placeOf(place, suggestion);
    return {
      ...draft,
      detail: `did you mean ${meant.path}?`,
      suggestion,
      meantPointer: meant.pointer,
    };
  }
  const parent = holderOf(applicable, key);
  if (parent !== undefined) {
    const meant = placeOf(place, parent);
    return {
      ...draft,
      detail: `did you mean ${appendPath(meant.path, key)}, inside ${meant.path}?`,
    };
  }
  draft.detail = "leave it out";
  draft.advice = knownFieldsAdvice(names, applicable);
  return draft;
}

const listOfKnown = remembered((names: readonly string[]) => fieldList(names, ""));

function knownFieldsAdvice(names: readonly string[], { rules }: Applicable): string | undefined {
  const pattern = rules.find(({ node }) => node.patternProperties)?.node.patternProperties?.[0]
    ?.pattern;
  if (pattern) return `Other fields' names must match a pattern such as ${pattern.written}.`;
  if (names.length === 0) return undefined;
  return `${names.length === 1 ? "The only known field is" : "The known fields are"} ${listOfKnown(names)}.`;
}

/** The object-valued field that declares a key which was given one level too high. */
function holderOf({ rules }: Applicable, key: string): string | undefined {
  for (const { node } of rules) {
    for (const [name, field] of node.properties ?? []) if (fieldsOf(field).has(key)) return name;
  }
  return undefined;
}

/** A field that the schema does know, but for another case than the one at hand. */
function belongingElsewhere(
  visit: Visit<JsonObject>,
  { key, closure, isDeclared }: Stranger,
): Draft | undefined {
  const { applicable } = visit;
  const forbidden = (): Draft => {
    const { pointer, path } = placeOf(visit.place, key);
    return { pointer, code: "forbidden", claim: `${path} is not allowed`, detail: "leave it out" };
  };
  for (const union of applicable.unions) {
    const homes = union.branches.filter(
      (branch) => !applicable.has(branch) && possibleNamesOf(branch).has(key),
    );
    if (homes.length > 0)
      return { ...forbidden(), code: "other-branch", ...inOtherBranch(visit, key, union, homes) };
  }
  const inactive = applicable.inactive.find(({ node }) => possibleNamesOf(node).has(key));
  if (inactive) return { ...forbidden(), reason: inactive.reason };
  return isDeclared ? { ...forbidden(), reason: closure?.reason } : undefined;
}

function inOtherBranch(
  { value: object, place, applicable }: Visit<JsonObject>,
  key: string,
  { branches, choice }: UnionOutcome,
  homes: CoreNode[],
): Partial<Draft> {
  const discriminator = discriminatorOf(branches);
  const values = homes.flatMap((home) => discriminator?.values.get(home) ?? []);
  if (discriminator && values.length > 0) {
    const condition = `${appendPath(place.path, discriminator.name)} is ${describeChoices([...new Set(values)])}`;
    return {
      reason: applicable.selectionAmong(branches),
      detail: `it applies only when ${condition}`,
    };
  }
  const rivals = (choice.kind === "meant" ? choice.branches : [])
    .flatMap((branch) => fieldsClaimedBy(branch, object))
    .filter((name) => !homes.some((home) => possibleNamesOf(home).has(name)));
  if (rivals.length === 0) return { detail: "it belongs to another of the allowed forms" };
  return {
    claim: `${appendPath(place.path, key)} cannot be given together with ${fieldList(new Set(rivals), place.path)}`,
    detail: "it belongs to another of the allowed forms",
  };
}
