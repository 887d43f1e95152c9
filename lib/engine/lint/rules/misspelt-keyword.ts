import { appendPointer } from "../../json/pointer.ts";
import { FORMATS } from "../../schema/formats.ts";
import { ASSERTING_KEYWORDS } from "../../schema/keywords.ts";
import { excerptOf } from "../../text/phrases.ts";
import { createSuggester } from "../../text/suggest.ts";
import { exampleTool } from "../example.ts";
import { type Place, typesOf } from "../places.ts";
import type { LintRule, Report } from "../rule.ts";

const KEYWORDS = [...ASSERTING_KEYWORDS, "description", "default"].filter(
  (name) => name[0] !== "$",
);
const KNOWN = new Set([...KEYWORDS, "title", "examples", "example", "definitions", "dependencies"]);
const suggestKeyword = createSuggester(KEYWORDS);
const FORMAT_ALIASES = new Map([
  ["url", "uri"],
  ["guid", "uuid"],
]);

const ordering = (bound: string, format: string) =>
  exampleTool("order_parts", "Orders parts.", {
    quantity: { type: "integer", [bound]: 50 },
    due: { type: "string", format },
  });

export const misspeltKeyword: LintRule = {
  id: "misspelt-keyword",
  severity: "warning",
  summary: "A keyword or a format is nearly a real one, and so checks nothing.",
  reason: "Validators ignore what they do not know. A format that resembles none is left alone.",
  fix: "Corrects a format. A keyword is left to you, since its value may need to change too.",
  verifiesFix: true,
  bad: { contracts: [ordering("max", "datetime")] },
  good: { contracts: [ordering("maximum", "date-time")] },

  *check({ places }) {
    for (const place of places) {
      for (const written of Object.keys(place.schema)) {
        const meant = KNOWN.has(written) ? undefined : keywordMeantBy(written, place);
        if (meant === undefined || meant in place.schema) continue;
        yield {
          pointer: appendPointer(place.pointer, written),
          message: `${excerptOf(written)} is no keyword, so it is ignored. Did you mean ${meant}?`,
        };
      }
      yield* checkFormat(place);
    }
  },
};

function simplified(name: string): string {
  return name.toLowerCase().replace(/[_ -]/g, "");
}

function keywordMeantBy(written: string, { schema }: Place): string | undefined {
  if (written === "min" || written === "max") {
    const [type] = typesOf(schema);
    return written + (type === "string" ? "Length" : type === "array" ? "Items" : "imum");
  }
  if (/^(\$|x-)/.test(written)) return undefined;
  // A longer name, such as `enumNames`, is some generator's own keyword and no slip.
  const { length } = simplified(written);
  return suggestKeyword(written, (keyword) => Math.abs(keyword.length - length) <= 1);
}

function* checkFormat({ schema: { format }, pointer: base }: Place): Iterable<Report> {
  if (typeof format !== "string" || FORMATS.has(format)) return;
  const simple = simplified(format);
  const meant =
    FORMAT_ALIASES.get(simple) ?? [...FORMATS.keys()].find((name) => simplified(name) === simple);
  if (meant === undefined) return;
  const pointer = `${base}/format`;
  yield {
    pointer,
    severity: "info",
    message: `${excerptOf(format)} is no standard format, so any text passes. Did you mean ${meant}?`,
    fix: { title: `Use the format ${meant}`, edits: [{ pointer, value: meant }] },
  };
}
