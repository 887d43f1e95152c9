import { isJsonObject, type JsonObject } from "../json/value.ts";
import type { CoreNode } from "../schema/core.ts";
import {
  allowsType,
  conjunctsOf,
  coreTypeOf,
  fieldsOf,
  namesOf,
  ownUnionsOf,
  requiredOf,
  typesOf,
  valuesOf,
} from "../schema/shape.ts";
import { type Evaluator, hasField } from "../validate/evaluate.ts";
import { type Place, placeOf } from "./place.ts";
import { quoteGiven } from "./quote.ts";
import { conjugate, constraintsOf, describeChoices, describeType } from "./wording.ts";

/** Something true of a payload that made a rule apply: "amount is greater than 10000". */
export interface Fact {
  pointer: string;
  clause: string;
}

/** Why a rule applies. It is put into words only if the rule is broken. */
export type Reason = () => Fact[];

const MOST_FACTS = 4;

export function factAt({ pointer, path }: Place, predicate: string): Fact {
  return { pointer, clause: `${path || "the value"} ${predicate}` };
}

/** The facts about a value that make it pass a condition, or else those that make it fail. */
export function factsOf(
  condition: CoreNode,
  value: unknown,
  place: Place,
  evaluator: Evaluator,
): Fact[] {
  const holds = evaluator.accepts(condition, value);
  const values = valuesOf(condition);
  if (values) {
    return [factAt(place, holds ? `is ${quoteGiven(value)}` : `is not ${describeChoices(values)}`)];
  }
  if (!allowsType(typesOf(condition), coreTypeOf(value))) {
    return [factAt(place, `is not ${describeType(condition)}`)];
  }
  const constraints = constraintsOf(condition, coreTypeOf(value)).filter(
    ({ alone }) => evaluator.accepts(alone, value) === holds,
  );
  const facts = isJsonObject(value) ? fieldFacts(condition, value, place, evaluator, holds) : [];
  if (constraints.length > 0)
    facts.push(factAt(place, conjugate(constraints, holds ? "is" : "is not")));
  for (const part of conjunctsOf(condition)) {
    if (!(part.anyOf ?? part.oneOf ?? part.not)) continue;
    for (const child of decidingChildren(part, value, evaluator, holds)) {
      if (facts.length < MOST_FACTS) facts.push(...factsOf(child, value, place, evaluator));
    }
  }
  if (facts.length > 0 || place.path === "") return facts.slice(0, MOST_FACTS);
  const isTyped = holds && typesOf(condition) !== undefined;
  return [factAt(place, `is ${isTyped ? describeType(condition) : quoteGiven(value)}`)];
}

function fieldFacts(
  condition: CoreNode,
  object: JsonObject,
  place: Place,
  evaluator: Evaluator,
  holds: boolean,
): Fact[] {
  const [fields, required] = [fieldsOf(condition), requiredOf(condition)];
  evaluator.meter.spend(fields.size + required.size);
  const facts: Fact[] = [];
  for (const name of namesOf(condition)) {
    const field = fields.get(name);
    const isGiven = hasField(object, name);
    const passes = isGiven ? !field || evaluator.accepts(field, object[name]) : !required.has(name);
    if (passes !== holds) continue;
    const inner = placeOf(place, name);
    if (isGiven && field) facts.push(...factsOf(field, object[name], inner, evaluator));
    else facts.push(factAt(inner, isGiven ? "is given" : "is not given"));
    // One failure is reason enough.
    if (!holds || facts.length >= MOST_FACTS) break;
  }
  return facts;
}

function decidingChildren(
  node: CoreNode,
  value: unknown,
  evaluator: Evaluator,
  holds: boolean,
): CoreNode[] {
  const children = ownUnionsOf(node).flatMap((branches) => {
    const passing = branches.find((branch) => evaluator.accepts(branch, value));
    if (holds) return passing ?? [];
    return passing ? [] : branches;
  });
  return node.not && evaluator.accepts(node.not, value) !== holds
    ? [...children, node.not]
    : children;
}
