import type { JsonObject } from "../json/value.ts";
import type { CoreNode } from "../schema/core.ts";
import { remembered } from "../schema/remember.ts";
import { valuesOf } from "../schema/shape.ts";
import { appendPath } from "../text/field-path.ts";
import { closestName, createSuggester } from "../text/suggest.ts";
import { isListed } from "../validate/equality.ts";
import { hasField } from "../validate/evaluate.ts";
import type { Applicable, Rule, UnionOutcome } from "./applicable.ts";
import { fieldsClaimedBy } from "./combinators.ts";
import { discriminatorOf } from "./discriminator.ts";
import { allowedNamesOf, isDeclaredByUnsettledUnion, possibleNamesOf } from "./known-names.ts";
import { declarationsOf, type Lack, lackDraft } from "./missing.ts";
import { placeBelow, placeSpeltBy, unwrappedFrom, wrappedIn } from "./nesting.ts";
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

/** Reports the keys that do not belong, and returns the lacks that none of them accounts for. */
export function explainStrangers(
  visit: Visit<JsonObject>,
  all: readonly Stranger[],
  lacks: readonly Lack[],
): Lack[] {
  const { report, applicable } = visit;
  let strangers = all.filter((stranger) => {
    if (!stranger.closure) return !isDeclaredByUnsettledUnion(applicable, stranger.key);
    const misplaced = belongingElsewhere(visit, stranger);
    if (misplaced) report.add(misplaced);
    return !misplaced;
  });
  let open = lacks.filter((lack) => {
    const keys = strangers.map(({ key }) => key);
    const unwrapped = unwrappedFrom(visit, lack, keys);
    if (!unwrapped) return true;
    report.add(unwrapped.draft);
    const explained = new Set(unwrapped.keys);
    strangers = strangers.filter(({ key }) => !explained.has(key));
    return false;
  });

  for (const { key, closure } of strangers) {
    const wrapped = wrappedIn(visit, { key, isRefused: closure !== undefined }, open);
    if (wrapped) {
      report.add(wrapped);
      open = [];
      continue;
    }
    const meant = open.length > 0 ? lackedNameMeantBy(visit, key, open) : undefined;
    const lack = open.find(({ names }) => meant !== undefined && names.includes(meant));
    open = open.filter((other) => other !== lack);
    if (closure) report.add(unknownField(visit, key, meant));
    else if (lack && meant !== undefined) report.add(misspeltLack(visit, lack, key, meant));
  }
  return open;
}

/** By its spelling, or else by its value: `"action": "click"`, where `type` lists "click". */
function lackedNameMeantBy(
  visit: Visit<JsonObject>,
  key: string,
  lacks: readonly Lack[],
): string | undefined {
  const { meter } = visit.evaluator;
  const value = visit.value[key];
  const wanted = lacks.flatMap(({ names }) => names);
  meter.spend(wanted.length * STEPS_PER_COMPARISON);
  const listsValue = (name: string): boolean =>
    declarationsOf(visit, name).some((field) => isListed(valuesOf(field) ?? [], value, meter));
  return (
    closestName(key, wanted) ?? (typeof value === "string" ? wanted.find(listsValue) : undefined)
  );
}

/** An open object allows the misspelt key, so the violation is the lack of the right one. */
function misspeltLack(visit: Visit<JsonObject>, lack: Lack, key: string, meant: string): Draft {
  const { place, report } = visit;
  const draft = lackDraft(visit, lack);
  return {
    ...draft,
    detail: `${appendPath(place.path, key)} is not a known field, so did you mean ${appendPath(place.path, meant)}?`,
    advice: report.mustNotInvent(placeOf(place, meant)) ? undefined : draft.advice,
    suggestion: meant,
  };
}

const knownFieldsOf = remembered((properties: ReadonlyMap<string, CoreNode>) => {
  const names = allowedNamesOf(properties);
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
  const spelt = placeSpeltBy(visit, key);
  if (spelt && required === undefined) return { ...draft, detail: spelt };
  if (suggestion !== undefined) {
    const meant = placeOf(place, suggestion);
    return {
      ...draft,
      detail: `did you mean ${meant.path}?`,
      suggestion,
      meantPointer: meant.pointer,
    };
  }
  const below = placeBelow(visit, key);
  if (below) return { ...draft, detail: below };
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
