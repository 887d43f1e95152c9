import type { JsonObject } from "../json/value.ts";
import { allOfNodes } from "../schema/build.ts";
import type { CoreNode } from "../schema/core.ts";
import { typesOf } from "../schema/shape.ts";
import { hasField } from "../validate/evaluate.ts";
import { bothOf, presenceOf } from "./applicable.ts";
import type { Reason } from "./facts.ts";
import { placeOf } from "./place.ts";
import { type Draft, NEVER_INVENT } from "./report.ts";
import type { Visit } from "./visit.ts";
import { describeValue, fieldSets } from "./wording.ts";

/** Something that an object lacks. Giving one of `names` would mend it, or start to. */
export interface Lack {
  names: readonly string[];
  reason?: Reason;
  /** Set when any one of several sets of fields would do. */
  alternatives?: string[][];
}

const MOST_ALTERNATIVES = 8;
const MOST_LACKS = 40;

export function lacksOf(visit: Visit<JsonObject>): Lack[] {
  const { value: object, place, applicable, evaluator } = visit;
  const lacks: Lack[] = [];
  for (const { node, reason } of applicable.rules) {
    if (node.required) addLacks(lacks, visit, node.required, reason);
  }
  for (const { node, reason } of applicable.rules) {
    if (node.dependentRequired === undefined) continue;
    evaluator.meter.spend(node.dependentRequired.size);
    for (const [name, needed] of node.dependentRequired) {
      if (hasField(object, name))
        addLacks(lacks, visit, needed, bothOf(reason, presenceOf(place, name, true)));
    }
  }
  for (const { rule, choice } of applicable.unions) {
    if (choice.kind !== "incomplete") continue;
    const { alternatives } = choice;
    // Giving what is required anyway would settle the union too.
    if (alternatives.some((names) => names.every((name) => isLacked(lacks, name)))) continue;
    lacks.push({ names: alternatives.flat(), reason: rule.reason, alternatives });
  }
  return lacks;
}

function isLacked(lacks: readonly Lack[], name: string): boolean {
  return lacks.some(({ names, alternatives }) => !alternatives && names[0] === name);
}

function addLacks(
  lacks: Lack[],
  { value: object, evaluator }: Visit<JsonObject>,
  names: readonly string[],
  reason: Reason | undefined,
): void {
  evaluator.meter.spend(names.length);
  for (const name of names) {
    if (lacks.length >= MOST_LACKS) return;
    if (!hasField(object, name) && !isLacked(lacks, name)) lacks.push({ names: [name], reason });
  }
}

export function lackDraft(visit: Visit<JsonObject>, { names, reason, alternatives }: Lack): Draft {
  const { place, report } = visit;
  if (alternatives) {
    const shown = alternatives.slice(0, MOST_ALTERNATIVES);
    const claim = `${alternatives.length > 2 ? "One of" : "Either"} ${fieldSets(alternatives, place.path)} is required`;
    return { pointer: place.pointer, code: "required-one-of", claim, reason, expected: shown };
  }
  const [name = ""] = names;
  const field = placeOf(place, name);
  const draft: Draft = {
    pointer: field.pointer,
    code: "required",
    claim: `${field.path} is required`,
    reason,
  };
  if (report.mustNotInvent(field)) return { ...draft, advice: NEVER_INVENT };

  const node = allOfNodes(declarationsOf(visit, name));
  if (!typesOf(node)?.length) return draft;
  draft.expected = describeValue(node);
  draft.advice = `It must be ${draft.expected}.`;
  return draft;
}

/** Each schema that the rules for an object give one of its fields by name. */
export function declarationsOf({ applicable, evaluator }: Visit, name: string): CoreNode[] {
  evaluator.meter.spend(applicable.rules.length);
  return applicable.rules
    .map(({ node }) => node.properties?.get(name))
    .filter((declaration) => declaration !== undefined);
}
