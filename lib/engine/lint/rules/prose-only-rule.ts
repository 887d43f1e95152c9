import { ANYTHING, NOTHING } from "../../schema/build.ts";
import { type CoreNode, createNode } from "../../schema/core.ts";
import { lowerSchema } from "../../schema/lower.ts";
import { remembered } from "../../schema/remember.ts";
import type { SchemaObject } from "../../schema/types.ts";
import { excerptOf, shorten } from "../../text/phrases.ts";
import { isComposed } from "../closing.ts";
import { exampleTool } from "../example.ts";
import { withoutFix } from "../fix.ts";
import { nodeAt } from "../lowered.ts";
import { labelOf, type Place } from "../places.ts";
import { type Claim, claimsOf } from "../prose/claims.ts";
import { covers, fixFor } from "../prose/enforce.ts";
import type { LintRule } from "../rule.ts";
import { search } from "../search.ts";
import type { LintedTool } from "../tool.ts";

const loose = exampleTool("send_payment", "Sends a payment.", {
  kind: { enum: ["internal", "wire"] },
  iban: { type: "string", description: "Required when kind is wire." },
});

export const proseOnlyRule: LintRule = {
  id: "prose-only-rule",
  severity: "warning",
  summary: "A description states a rule that the schema does not enforce.",
  reason:
    "The model may break the rule, and the call reaches the server anyway. Conditions, " +
    "dependencies, ranges and lists of choices are read from English text. A finding always " +
    "comes with a payload that breaks the rule and passes the schema, so a rule that is enforced " +
    "in any spelling is never reported.",
  fix: "Adds the `if`/`then`, `dependentRequired`, bound or `enum`.",
  readsSharedTypes: true,
  bad: { contracts: [loose] },
  good: {
    contracts: [
      {
        ...loose,
        inputSchema: {
          ...loose.inputSchema,
          if: { properties: { kind: { const: "wire" } }, required: ["kind"] },
          then: { required: ["iban"] },
        },
      },
    ],
  },

  *check(tool) {
    const seen = new Set<string>();
    for (const claim of claimsOf(tool)) {
      const subject = `${claim.target.pointer} ${JSON.stringify(claim.rule)}`;
      if (seen.has(subject) || isPlainlyEnforced(claim)) continue;
      seen.add(subject);
      const root = nodeAt(tool, tool.inputPlaces[0] as Place);
      if (!root) return;
      const breach = search(tool, [root], [fromRoot(tool, claim.target, ruleNodeOf(claim))]);
      if (breach.outcome !== "found") continue;
      const fix = fixFor(claim);
      const report = {
        pointer: claim.pointer,
        subject,
        message: `The description${claim.describes ? ` of ${labelOf(claim.describes)}` : ""} says "${shorten(claim.quote, 140)}", but the schema accepts ${excerptOf(breach.value, 240)}.`,
        witness: breach.value,
        ...(fix && { fix }),
      };
      yield contradictsSchema(claim, root, tool)
        ? withoutFix(report, "the schema accepts nothing that obeys it")
        : report;
    }
  },
};

/** Most stated rules are enforced in the obvious way, which needs no search. */
function isPlainlyEnforced({ rule, target }: Claim): boolean {
  return Object.entries(rule).every(([keyword, value]) => covers(target.schema, keyword, value));
}

const hasComposition = remembered(({ inputPlaces }: LintedTool) =>
  inputPlaces.some(({ schema }) => isComposed(schema)),
);

/** Whether the place that a claim is about could hold no value once the claim is enforced. */
function contradictsSchema(claim: Claim, root: CoreNode, tool: LintedTool): boolean {
  const { target } = claim;
  const rule = ruleNodeOf(claim);
  // Where nothing else has a say in the value, the rest of the call need not be searched.
  const own = hasComposition(tool) ? undefined : nodeAt(tool, target);
  const obeying = own
    ? search(tool, [own, rule])
    : search(tool, [root, fromRoot(tool, target, rule)], [fromRoot(tool, target, NOTHING)]);
  return obeying.outcome === "none";
}

/** Null stands for an absent value, so it breaks no rule about a value. */
const ruleNodeOf = remembered(({ kind, rule }: Claim): CoreNode => {
  const appliesTo: SchemaObject =
    kind === "condition" ? { type: "object" } : { not: { type: "null" } };
  return lowerSchema({ if: appliesTo, then: rule });
});

/** A rule about the value at one place, as a rule about the whole payload. */
function fromRoot(tool: LintedTool, place: Place, rule: CoreNode): CoreNode {
  return place.parent ? fromRoot(tool, place.parent, fromParent(tool, place, rule)) : rule;
}

function fromParent(tool: LintedTool, place: Place, rule: CoreNode): CoreNode {
  if (place.role === "property") return createNode({ properties: new Map([[place.name, rule]]) });
  if (place.role === "item") {
    const before = Array<CoreNode>(Number(place.path.at(-1))).fill(ANYTHING);
    return place.pointer.endsWith("/items")
      ? createNode({ prefixItems: before, items: rule })
      : createNode({ prefixItems: [...before, rule] });
  }
  if (place.role === "entry" && place.parent) {
    const { properties, patternProperties } = nodeAt(tool, place.parent) ?? {};
    return createNode({ properties, patternProperties, additionalProperties: rule });
  }
  const branch = place.role === "branch" ? nodeAt(tool, place) : undefined;
  return branch ? createNode({ conditional: { if: branch, then: rule } }) : rule;
}
