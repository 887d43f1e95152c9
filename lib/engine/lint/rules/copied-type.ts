import { isWithinPointer } from "../../json/pointer.ts";
import { isJsonObject } from "../../json/value.ts";
import { remembered } from "../../schema/remember.ts";
import { familiesOf, isDistinctive, type Variant, variantsOf } from "../../shared/clusters.ts";
import { differencesOf } from "../../shared/differences.ts";
import { sharedDefinitionsOf } from "../../shared/references.ts";
import { type Shape, shapesOf, standaloneSchemaOf } from "../../shared/shapes.ts";
import { createTypeNamer, referenceFor, typeFor, typesByShape } from "../../shared/type-form.ts";
import { countOf, listOf } from "../../text/phrases.ts";
import { closestName } from "../../text/suggest.ts";
import { wordsOf } from "../../text/words.ts";
import { exampleTool, objectOf } from "../example.ts";
import { withoutFix } from "../fix.ts";
import { mendedOf } from "../lowered.ts";
import { listAt, requiredOf } from "../places.ts";
import type { LintRule, LintScope, Report } from "../rule.ts";
import type { LintedTool } from "../tool.ts";

const Money = objectOf({ amount: { type: "number" }, currency: { type: "string" } });
const money = { $ref: "shared#/$defs/Money" };

export const copiedType: LintRule = {
  id: "copied-type",
  severity: "warning",
  summary: "One shape is pasted into several tools, or its copies have drifted apart.",
  reason:
    "A fix to one copy misses the others, and the model meets one idea in several forms. " +
    "Descriptions and order are ignored. An object counts from two tools; a list of choices or " +
    "a pattern, from three.",
  fix:
    "Extracts a shared type, or refers to the one that exists. Each use keeps its own " +
    "description; wording inside the shape follows the commonest copy. Drift has no fix.",
  bad: {
    contracts: [
      exampleTool("pay_invoice", "Pays an invoice.", { total: Money }),
      exampleTool("refund_order", "Refunds an order.", { refund: Money }),
    ],
  },
  good: {
    shared: { $defs: { Money } },
    contracts: [
      exampleTool("pay_invoice", "Pays an invoice.", { total: money }),
      exampleTool("refund_order", "Refunds an order.", { refund: money }),
    ],
  },

  *check(tool, scope) {
    const { copies, drifts } = verdictsOf(scope);
    const covered = new Set<Shape | undefined>();
    for (const { shape } of usesOf(tool)) {
      if (holdersOf(shape).some((holder) => covered.has(holder))) continue;
      const reports = [drifts.get(shape), copies.get(shape)].filter((report) => !!report);
      if (reports.length > 0) covered.add(shape);
      for (const reporter of reports) {
        const report = reporter(shape);
        const obstacle = report.fix && obstacleTo(shape, tool);
        yield obstacle ? withoutFix(report, obstacle) : report;
      }
    }
  },
};

type Use = { tool: LintedTool; shape: Shape };
type Reporter = (shape: Shape) => Report;

const usesOf = remembered((tool: LintedTool): Use[] =>
  shapesOf(tool.contract)
    .filter(isDistinctive)
    .map((shape) => ({ tool, shape })),
);

/** What would keep a shape from working as a shared type. */
function obstacleTo({ key, pointer }: Shape, tool: LintedTool): string | undefined {
  if (key.includes('"x-mcp-header"')) return "x-mcp-header cannot stand behind a reference";
  const isNonstandard = mendedOf(tool).notices.some(
    (notice) =>
      !/\/(?:default|\$schema)$/.test(notice.pointer) &&
      (isWithinPointer(notice.pointer, pointer) || IN_DEFINITION.test(notice.pointer)),
  );
  return isNonstandard ? "a shared type must be standard JSON Schema 2020-12" : undefined;
}

const IN_DEFINITION = /^\/\w+\/(?:\$defs|definitions)\//;

function holdersOf({ parent }: Shape): Shape[] {
  return parent ? [parent, ...holdersOf(parent)] : [];
}

const verdictsOf = remembered((scope: LintScope) => {
  const shared = sharedDefinitionsOf(scope.context);
  const existing = typesByShape(shared);
  const nameFor = createTypeNamer(shared);
  const linted = new Set(scope.linted);
  const copies = new Map<Shape, Reporter>();
  const drifts = new Map<Shape, Reporter>();

  for (const family of familiesOf(variantsOf(scope.tools.flatMap(usesOf)))) {
    for (const variant of family) {
      if (!variant.uses.some((use) => linted.has(use.tool))) continue;
      const typeName = existing.get(variant.key);
      const copy = typeName ? reportInlined(typeName) : reportCopies(variant, nameFor);
      const drift = reportDrift(variant, family);
      for (const { shape } of variant.uses) {
        if (copy) copies.set(shape, copy);
        if (drift) drifts.set(shape, drift);
      }
    }
  }
  return { copies, drifts };
});

const toolNamesOf = remembered(({ uses }: Variant<Use>): string[] =>
  [...new Set(uses.map((use) => use.tool.name))].sort(),
);

function reportInlined(name: string): Reporter {
  return (shape) => ({
    pointer: shape.pointer,
    message: `This is a copy of the shared type ${name}. Refer to the type instead.`,
    fix: {
      title: `Refer to ${name}`,
      edits: [{ pointer: shape.pointer, value: referenceFor(shape, name) }],
    },
  });
}

function reportCopies(
  variant: Variant<Use>,
  nameFor: (copies: Shape[]) => string,
): Reporter | undefined {
  const tools = toolNamesOf(variant);
  if (tools.length < (variant.uses[0].shape.schema.properties ? 2 : 3)) return undefined;
  const shapes = variant.uses.map((use) => use.shape);
  const name = nameFor(shapes);
  const sharedTypes = { [name]: typeFor(shapes) };
  const message = `One shape is written out in ${countOf(tools.length, "tool")} (${listOf(tools, "and", 3)}). Make it the shared type ${name}.`;
  return (shape) => ({
    pointer: shape.pointer,
    message,
    fix: {
      title: `Extract the shared type ${name}`,
      edits: [{ pointer: shape.pointer, value: referenceFor(shape, name) }],
      sharedTypes,
    },
  });
}

/** A family's leader has drifted too when nothing shows it to be the usual form. */
function reportDrift(variant: Variant<Use>, family: Variant<Use>[]): Reporter | undefined {
  const usual = family[0] === variant ? family[1] : family[0];
  if (!usual || usual.uses.length < variant.uses.length) return undefined;
  const others = toolNamesOf(usual).filter((name) => !toolNamesOf(variant).includes(name));
  const [ours, theirs] = [variant.uses[0].shape, usual.uses[0].shape];
  if (others.length === 0 || isDeliberate(ours, theirs)) return undefined;

  const differences = differencesOf(standaloneSchemaOf(ours), standaloneSchemaOf(theirs));
  if (!isDrift(differences, ours)) return undefined;
  const message = `This copy has drifted from the one in ${listOf(others, "and", 2)}: it ${listOf(differences, "and", 3)}.`;
  return ({ pointer }) => ({ pointer, subject: "drift", message });
}

const MOST_DIFFERENCES = 4;
/** Another tag, many more choices, or an envelope around another content. */
const ANOTHER_TYPE = /^has const| \d+ more| on "(?:result|data|response)"$/;

/** A choice among a thing's fields or operations is meant to differ from one thing to the next. */
const OWN_CHOICE =
  /^(?:action|operation|fields?|columns?|(?:sort|order|group)(?: by| field| key)?)$/;

function isOfOwnChoice(difference: string, { name }: Shape): boolean {
  const holder = / on "([^"]*)"$/.exec(difference)?.[1] ?? name;
  return (
    /^(?:allows|does not allow) /.test(difference) && OWN_CHOICE.test(wordsOf(holder).join(" "))
  );
}

/** Many differences make another type. */
function isDrift(differences: string[], shape: Shape): boolean {
  if (differences.every((difference) => isOfOwnChoice(difference, shape))) return false;
  // Results are views, each with the fields that its tool has to offer.
  const isView =
    shape.pointer.startsWith("/outputSchema") &&
    differences.every((phrase) => /^(adds|lacks|requires|does not require) /.test(phrase));
  const isAnotherType = differences.some((phrase) => ANOTHER_TYPE.test(phrase));
  return differences.length <= MOST_DIFFERENCES && !isAnotherType && !isView;
}

/**
 * A result is meant to differ from an argument, a partial update from a whole object, and one
 * request's body from another's.
 */
function isDeliberate(ours: Shape, theirs: Shape): boolean {
  const isResult = ({ pointer }: Shape): boolean => pointer.startsWith("/outputSchema");
  if (isResult(ours) !== isResult(theirs)) return true;
  if (ours.pointer === "/inputSchema/properties/body") return true;
  if (!isJsonObject(ours.schema.properties)) return areOtherLists(ours, theirs);
  const withoutRequired = (shape: Shape) => ({ ...standaloneSchemaOf(shape), required: [] });
  return (
    (requiredOf(ours.schema).length === 0 || requiredOf(theirs.schema).length === 0) &&
    differencesOf(withoutRequired(ours), withoutRequired(theirs)).length === 0
  );
}

/** Two lists that each have choices of their own are of different things, unless one is a respelling. */
function areOtherLists(ours: Shape, theirs: Shape): boolean {
  const choicesOf = ({ schema }: Shape): string[] => listAt(schema, "enum").map(String);
  const [left, right] = [new Set(choicesOf(ours)), new Set(choicesOf(theirs))];
  const ourOwn = [...left].filter((choice) => !right.has(choice));
  const theirOwn = [...right].filter((choice) => !left.has(choice));
  const isRespelt = ourOwn.slice(0, 10).some((choice) => closestName(choice, theirOwn));
  return ourOwn.length > 0 && theirOwn.length > 0 && !isRespelt;
}
