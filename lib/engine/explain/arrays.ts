import type { CoreNode } from "../schema/core.ts";
import { acceptsNothing } from "../schema/shape.ts";
import { countOf } from "../text/phrases.ts";
import { acceptedByAll, type Rule } from "./applicable.ts";
import type { Visit } from "./visit.ts";

export function explainItems(visit: Visit<unknown[]>): void {
  const { value: array, place, applicable, evaluator, report } = visit;
  const withItems = applicable.rules.filter(({ node }) => node.items ?? node.prefixItems);
  const leftovers = applicable.unevaluated("unevaluatedItems");
  const evaluates = (node: CoreNode, index: number): boolean =>
    index < (node.prefixItems?.length ?? 0) ||
    (node.contains !== undefined && evaluator.accepts(node.contains.node, array[index]));

  for (let index = 0; index < array.length && !report.isFull; index++) {
    evaluator.meter.spend(withItems.length + leftovers.length);
    const rules: Rule[] = [];
    for (const rule of withItems) {
      const node = rule.node.prefixItems?.[index] ?? rule.node.items;
      if (node) rules.push({ node, reason: rule.isOfBranch ? undefined : rule.reason });
    }
    for (const { rule, evaluators } of leftovers) {
      if (!evaluators.some((node) => evaluates(node, index))) rules.push(rule);
    }

    // A tuple that is too long is one mistake, however many items are past its end.
    const end = rules.find(({ node }) => acceptsNothing(node));
    if (end && !leftovers.some(({ evaluators }) => evaluators.some(({ contains }) => contains))) {
      const claim = `${report.nameOf(place)} must have at most ${countOf(index, "item")}`;
      const contrast = `but it has ${array.length}`;
      report.add({
        pointer: place.pointer,
        code: "max-items",
        claim,
        reason: end.reason,
        contrast,
        expected: index,
      });
      return;
    }
    if (!acceptedByAll(rules, array[index], evaluator)) visit.descend(index, rules);
  }
}
