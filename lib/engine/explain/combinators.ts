import { isJsonObject, type JsonObject } from "../json/value.ts";
import type { CoreNode } from "../schema/core.ts";
import {
  annotationOf,
  fieldsOf,
  namesOf,
  requiredOf,
  soleUnionOf,
  valuesOf,
} from "../schema/shape.ts";
import { listOf } from "../text/phrases.ts";
import { hasField } from "../validate/evaluate.ts";
import type { Rule, UnionOutcome } from "./applicable.ts";
import { factsOf } from "./facts.ts";
import { placeOf } from "./place.ts";
import { quote, quoteGiven } from "./quote.ts";
import type { Draft } from "./report.ts";
import { withBlankNoted, withJsonTextNoted } from "./slips.ts";
import { closestChoice, sampleAdvice, withoutChoices } from "./values.ts";
import type { Visit } from "./visit.ts";
import { describeUnion, describeValue, fieldList } from "./wording.ts";

/** Reports each union that no one branch settles, and each `not` that matches. */
export function explainCombinators(visit: Visit): void {
  const { applicable, value, evaluator, report } = visit;
  for (const outcome of applicable.unions) {
    const { choice } = outcome;
    if (choice.kind === "no-match") report.add(noMatch(visit, outcome));
    if (choice.kind === "ambiguous") report.add(ambiguity(visit, outcome.rule, choice.matches));
  }
  for (const { node, reason } of applicable.rules) {
    if (node.not && evaluator.accepts(node.not, value))
      report.add({ ...excluded(visit, node.not), reason });
  }
}

function noMatch(visit: Visit, { rule, branches }: UnionOutcome): Draft {
  const { value, place, report } = visit;
  const { pointer } = place;
  const name = report.nameOf(place);
  if (report.mustNotInvent(place)) return withoutChoices(visit, "no-match", rule.reason);
  const suggestion = branches
    .map((branch) => closestChoice(valuesOf(branch) ?? NO_VALUES, value))
    .find((choice) => choice !== undefined);
  const expected = describeUnion(branches);
  const draft: Draft = {
    pointer,
    code: "no-match",
    claim: `${name} must be ${expected}`,
    reason: rule.reason,
    contrast: `not ${quoteGiven(value)}`,
    detail: suggestion === undefined ? undefined : `did you mean ${quote(suggestion)}?`,
    advice:
      typeof value === "string" && suggestion === undefined
        ? sampleAdvice(visit, branches)
        : undefined,
    expected,
    suggestion,
  };
  return withBlankNoted(withJsonTextNoted(draft, rule.node, value), visit);
}

const NO_VALUES: never[] = [];

/** The fields of an object that a branch declares or requires. */
export function fieldsClaimedBy(branch: CoreNode, object: JsonObject): string[] {
  return namesOf(branch).filter((name) => hasField(object, name));
}

const MOST_MATCHES_NAMED = 8;

function ambiguity(
  { value, place, report }: Visit,
  { reason }: Rule,
  all: readonly CoreNode[],
): Draft {
  const { pointer, path } = place;
  const matches = all.slice(0, MOST_MATCHES_NAMED);
  const claims = isJsonObject(value)
    ? matches.map((branch) => new Set(fieldsClaimedBy(branch, value)))
    : [];
  const distinctive = claims
    .map((names) => [...names].find((name) => !claims.every((other) => other.has(name))))
    .filter((name) => name !== undefined);
  if (new Set(distinctive).size > 1)
    return { ...conflict(pointer, path, [...new Set(distinctive)]), reason };

  const forms = matches.map((branch) => {
    const title = annotationOf(branch, "title");
    return typeof title === "string" ? quote(title) : describeValue(branch);
  });
  const named = new Set(forms).size > 1 ? `: ${forms.join("; ")}` : "";
  const claim = `${report.nameOf(place)} must match exactly one of the allowed forms`;
  return {
    pointer,
    code: "ambiguous",
    claim,
    reason,
    detail: `${all.length} of them match${named}`,
  };
}

function conflict(pointer: string, path: string, names: string[]): Draft {
  const claim = `${fieldList(names, path)} cannot be given together`;
  return { pointer, code: "conflict", claim, detail: "give only one of them", expected: names };
}

/** A value that matches what `not` rules out. */
function excluded(visit: Visit, ruledOut: CoreNode): Draft {
  const { value, place, report, evaluator } = visit;
  const branch = soleUnionOf(ruledOut)?.find((candidate) => evaluator.accepts(candidate, value));
  if (branch) return excluded(visit, branch);

  const { pointer, path } = place;
  if (!isJsonObject(value) || valuesOf(ruledOut)) {
    const what = valuesOf(ruledOut) ? quoteGiven(value) : describeValue(ruledOut);
    return { pointer, code: "not", claim: `${report.nameOf(place)} must not be ${what}` };
  }
  const [name, ...others] = requiredOf(ruledOut);
  if (name !== undefined && fieldsOf(ruledOut).size === 0) {
    if (others.length === 1) return conflict(pointer, path, [name, ...others]);
    if (others.length > 1)
      return {
        ...conflict(pointer, path, [name, ...others]),
        detail: "leave at least one of them out",
      };
    const field = placeOf(place, name);
    return {
      pointer: field.pointer,
      code: "forbidden",
      claim: `${field.path} is not allowed`,
      detail: "leave it out",
    };
  }
  const clauses = factsOf(ruledOut, value, place, evaluator).map(({ clause }) => clause);
  const claim =
    clauses.length > 0
      ? `It is not allowed that ${listOf(clauses)}`
      : `${report.nameOf(place)} must not be ${describeValue(ruledOut)}`;
  return { pointer, code: "not", claim };
}
