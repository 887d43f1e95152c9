import { parsePointer } from "../../json/pointer.ts";
import type { SchemaObject } from "../../schema/types.ts";
import { walkSchema } from "../../schema/walk.ts";
import { excerptOf } from "../../text/phrases.ts";
import { exampleTool } from "../example.ts";
import { flatten, typesOf } from "../places.ts";
import type { LintRule } from "../rule.ts";
import { namesSecret } from "../secrets.ts";
import type { LintedTool } from "../tool.ts";

const KEYWORD = "x-mcp-header";
const HTTP_TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;
const THROUGH_PROPERTIES = /^(\/properties\/[^/]*)+$/;

const routedBy = (type: string) =>
  exampleTool("run_report", "Runs a report.", { region: { type, [KEYWORD]: "Region" } });

export const headerMisuse: LintRule = {
  id: "x-mcp-header-misuse",
  severity: "error",
  summary: "`x-mcp-header` is used where MCP forbids it.",
  reason:
    "Clients must drop such a tool. The name is an HTTP token, unique whatever its case. The " +
    "property is a string, an integer or a boolean, reached through `properties` alone. A secret " +
    "in a header is a warning, since proxies log headers.",
  bad: { contracts: [routedBy("number")] },
  good: { contracts: [routedBy("string")] },

  *check(tool) {
    const marked: [SchemaObject, string][] = [];
    walkSchema(tool.input.root, (schema, pointer) => {
      if (schema[KEYWORD] !== undefined) marked.push([schema, pointer]);
    });
    const taken = new Set<string>();
    for (const [schema, place] of marked) {
      const pointer = `/inputSchema${place}/${KEYWORD}`;
      const problem = problemOf(schema, place, taken, tool);
      taken.add(String(schema[KEYWORD]).toLowerCase());
      const name = parsePointer(place).at(-1) ?? "";
      if (problem) {
        yield { pointer, message: `${problem}, so HTTP clients drop the tool.` };
      } else if (namesSecret(name) || /token$/i.test(name)) {
        const message = `"${name}" looks like a secret, and proxies log headers.`;
        yield { pointer, severity: "warning", message };
      }
    }
  },
};

function problemOf(
  schema: SchemaObject,
  place: string,
  taken: Set<string>,
  { input }: LintedTool,
): string | undefined {
  const header = schema[KEYWORD];
  if (typeof header !== "string" || !HTTP_TOKEN.test(header)) {
    return `${excerptOf(header)} is not a valid header name`;
  }
  if (taken.has(header.toLowerCase())) return `The header name ${header} is used twice`;
  if (!THROUGH_PROPERTIES.test(place)) {
    return `The header ${header} is behind a reference, a union, a condition or a list`;
  }
  const types = typesOf(flatten(schema, input));
  const isPrimitive =
    types.length > 0 && types.every((type) => /^(string|integer|boolean)$/.test(type));
  return isPrimitive
    ? undefined
    : `The header ${header} is not on a string, an integer or a boolean`;
}
