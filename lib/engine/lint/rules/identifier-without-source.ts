import { remembered } from "../../schema/remember.ts";
import { stemOf, termsOf, wordsOf } from "../../text/words.ts";
import { exampleTool } from "../example.ts";
import { descriptionOf, type Parameter, requiredOf, valuesOf } from "../places.ts";
import type { LintRule, LintScope } from "../rule.ts";
import { bundledOf } from "../shared-types.ts";
import type { LintedTool } from "../tool.ts";
import { effectOfVerb, isPlainVerb } from "../verbs.ts";

const IDENTIFIER = /^(?:id|ids|uuid|guid)$/;
const GIVES_SOURCE =
  /\b(?:from|returned|obtain|retriev|found|find|listed|given|gave|provided by|supplied|shown|printed|generate|choose|new|user(?:'s)? (?:says|asks|names)|ask the|see|use|using|call|url|or (?:the )?(?:\S+ )?(?:name|path|key|slug|login|username|email))/i;
const NAMES_ENTITY =
  /\b((?:\w+(?:'s)? ){1,2})(?=ID\b)|\b(?:ID|identifier) (?:of|for) (?:the|an?) (\w+(?: (?!to\b)\w+){0,2})/gi;
const SPELLINGS = [
  "doc document",
  "repo repository",
  "org organization organisation",
  "app application",
  "env environment",
  "db database",
].map(termsOf);

function spellingsOf(entity: string): string[] {
  return SPELLINGS.find((terms) => terms.includes(entity)) ?? [entity];
}

/** What an identifier is of: "order" for `order_id`, and for `id` on `get_order`. */
function entityOf(name: string, tool: LintedTool): string | undefined {
  const words = wordsOf(name);
  // `name_or_id` can do without one.
  if (!IDENTIFIER.test(words.at(-1) ?? "") || words.includes("or")) return undefined;
  const isNoun = (word: string): boolean =>
    !isPlainVerb(word) && word !== tool.verb && !/^(?:by|id)$/.test(word);
  const [last = "", owner] = tool.nameWords.filter(isNoun).toReversed();
  // The one `id` of `get_order_items` is the order's.
  const isOwners = name !== "ids" && /[^su]s$/.test(last);
  return stemOf(words.at(-2) ?? (isOwners ? owner : undefined) ?? last);
}

/** What a tool yields identifiers of, by its output schema, its name or its description. */
const entitiesGivenBy = remembered((tool: LintedTool): string[] => {
  const named = tool.nameWords.map(stemOf);
  const inResult = bundledOf(tool)
    .bundled.outputPlaces.filter(
      ({ role, name }) => role === "property" && entityOf(name, tool) !== undefined,
    )
    .flatMap(({ name, path }) => {
      if (wordsOf(name).length > 1) return entityOf(name, tool) ?? [];
      return [...named, ...wordsOf(path.join(" ")).map(stemOf)];
    });
  // A tool that must be given an identifier is no source of it, unless it walks down a tree.
  if (tool.nameWords.includes("children")) return [...inResult, ...named];
  const required = requiredOf(tool.inputPlaces[0]?.schema ?? {});
  const needed = new Set(required.flatMap((name) => spellingsOf(entityOf(name, tool) ?? "")));
  const returnsThings =
    effectOfVerb(tool.verb) === "read" ||
    tool.verb === "create" ||
    /\breturn/i.test(tool.description);
  const described = returnsThings ? termsOf(tool.description) : [];
  return [...inResult, ...named, ...described]
    .flatMap(spellingsOf)
    .filter((entity) => !needed.has(entity));
});

const entitiesGivenIn = remembered(
  ({ tools }: LintScope) => new Set(tools.flatMap(entitiesGivenBy)),
);

const SHORTEST_NOUN = 4;
const LONGEST_NOUN = 20;

/** A compound such as "subtask" is a kind of its last part, and comes from where tasks do. */
function isGiven(entity: string, scope: LintScope): boolean {
  const given = entitiesGivenIn(scope);
  const ending = entity.slice(-LONGEST_NOUN);
  return (
    given.has(entity) ||
    [...ending.slice(SHORTEST_NOUN - 1)].some((_, start) => given.has(ending.slice(start)))
  );
}

function isExplained({ name, schema }: Parameter, tool: LintedTool, scope: LintScope): boolean {
  const aboutIt = tool.description
    .split(/(?<=\.)\s|\n/)
    .filter((sentence) => sentence.includes(name) || /\bIDs?\b/i.test(sentence));
  const given = entitiesGivenIn(scope);
  const described = [...descriptionOf(schema).matchAll(NAMES_ENTITY)].flatMap(([, before, after]) =>
    termsOf(before ?? after ?? ""),
  );
  const text = [descriptionOf(schema), ...aboutIt].join(" ");
  return (
    /^(?:\w+ )?(?:name|path|slug)\b/i.test(text) ||
    GIVES_SOURCE.test(text) ||
    described.some((word) => given.has(word)) ||
    valuesOf(schema).length > 0 ||
    [tool.policy.tenantArgument, tool.policy.idempotencyKeyArgument].includes(name) ||
    (text.match(/\w+(?:[.-]\w+)*/g) ?? []).some(
      (word) => word !== tool.name && scope.byName.has(word),
    )
  );
}

const shipmentId = { type: "string", description: "Identifies the shipment." };
const cancel = (shipment_id: typeof shipmentId) => ({
  ...exampleTool("cancel_shipment", "Cancels a shipment."),
  inputSchema: { type: "object", properties: { shipment_id }, required: ["shipment_id"] },
});

export const identifierWithoutSource: LintRule = {
  id: "identifier-without-source",
  severity: "info",
  summary: "Nothing says where a required identifier comes from.",
  reason:
    "A model that needs an identifier and has no way to get one invents it. A description may " +
    "name the source, or another tool may return it, or be about such things without needing it.",
  bad: { contracts: [cancel(shipmentId)] },
  good: { contracts: [cancel({ ...shipmentId, description: "From the dispatch email." })] },

  *check(tool, scope) {
    for (const parameter of tool.parameters) {
      const { name, place } = parameter;
      const entity = entityOf(name, tool);
      if (entity === undefined || !requiredOf(place.parent?.schema ?? {}).includes(name)) continue;
      if (isGiven(entity, scope) || isExplained(parameter, tool, scope)) continue;
      yield {
        pointer: place.pointer,
        message: `"${name}" is required, but no description says where to get it, and no other tool says that it returns it.`,
      };
    }
  },
};
