import { isJsonObject } from "../../json/value.ts";
import type { SchemaObject } from "../../schema/types.ts";
import { excerptOf } from "../../text/phrases.ts";
import { exampleTool, objectOf } from "../example.ts";
import { nodeAt } from "../lowered.ts";
import { labelOf, listAt, type Place, wholeOf } from "../places.ts";
import type { LintRule } from "../rule.ts";
import { type Union, unionOf } from "../unions/branches.ts";
import { type Confusion, findMixture, findOverlap } from "../unions/confusions.ts";
import { separate } from "../unions/separate.ts";

const text = { type: "string" };
const paying = (branches: SchemaObject[]) =>
  exampleTool("pay_invoice", "Pays an invoice.", { source: { anyOf: branches } });

export const ambiguousUnion: LintRule = {
  id: "ambiguous-union",
  severity: "warning",
  summary: "A union's branches overlap, or let one operation's fields mix with another's.",
  reason:
    "The server must guess which branch was meant, and `oneOf` refuses an honest value that fits " +
    'two. Each finding shows such a value. Unions that only say "at least one of these" or ' +
    '"exactly one of these" are left alone, as are overlapping scalars under `anyOf`.',
  fix: "Adds a required discriminator, writes it into the examples, and closes each branch.",
  verifiesFix: true,
  readsSharedTypes: true,
  bad: {
    contracts: [
      paying([
        { type: "object", properties: { card: text }, required: ["card"] },
        { type: "object", properties: { iban: text }, required: ["iban"] },
      ]),
    ],
  },
  good: {
    contracts: [
      paying([
        objectOf({ kind: { const: "card" }, card: text }, { required: ["kind", "card"] }),
        objectOf({ kind: { const: "iban" }, iban: text }, { required: ["kind", "iban"] }),
      ]),
    ],
  },

  *check(tool) {
    for (const place of tool.places) {
      const isInput = place.document === tool.input;
      // A result is written by a program, so only an overlap that refuses it matters.
      for (const keyword of isInput ? (["oneOf", "anyOf"] as const) : (["oneOf"] as const)) {
        if (!mayBeAmbiguous(place, keyword)) continue;
        const [node, whole] = [nodeAt(tool, place), nodeAt(tool, wholeOf(place))];
        if (!node || !whole) continue;
        const union = unionOf(keyword, node, whole);
        const confusion =
          findOverlap(tool, union) ?? (isInput ? findMixture(tool, union) : undefined);
        if (!confusion) continue;
        const fix = isInput ? separate(tool, place, union) : undefined;
        yield {
          pointer: `${place.pointer}/${keyword}`,
          message: describe(confusion, place, keyword),
          witness: confusion.value,
          ...(fix && { fix }),
        };
      }
    }
  },
};

/** Spares the search for the commonest union by far, "this or null". */
function mayBeAmbiguous({ schema }: Place, keyword: Union["keyword"]): boolean {
  const branches = listAt(schema, keyword);
  if (keyword === "oneOf") return branches.length > 1;
  const mayBeObjects = branches.filter(
    (branch) => isJsonObject(branch) && [branch.type ?? "object"].flat().includes("object"),
  );
  return mayBeObjects.length > 1;
}

function describe(confusion: Confusion, place: Place, keyword: Union["keyword"]): string {
  const [first, second] = [confusion.first, confusion.second].map((index) => {
    const branch = listAt(place.schema, keyword)[index];
    const title = isJsonObject(branch) ? branch.title : undefined;
    return typeof title === "string" ? excerptOf(title) : `branch ${index + 1}`;
  });
  const opening = `In ${labelOf(place)}, ${excerptOf(confusion.value, 240)}`;
  if (confusion.field !== undefined) {
    return `${opening} passes as ${first}, although "${confusion.field}" belongs to ${second}.`;
  }
  const outcome = keyword === "oneOf" ? "so oneOf refuses it" : "so the server must guess";
  return `${opening} fits both ${first} and ${second}, ${outcome}.`;
}
