import { OPERATIONS } from "../../lib/api/operations/all.ts";
import type { Operation } from "../../lib/api/operations/define.ts";
import { pathParametersOf, queryParametersOf } from "../../lib/api/operations/placement.ts";
import { jsonSchemaOf } from "../../lib/api/server/openapi.ts";
import { bucketsOf } from "../../lib/engine/json/buckets.ts";

export const file = "docs/reference/api.md";

type Schema = ReturnType<typeof jsonSchemaOf>;

const INTRODUCTION = `# HTTP API

Generated from \`lib/api/operations\`. \`GET /api/v1/openapi.json\` has the same operations with full schemas.

Send a token as \`Authorization: Bearer TOKEN\`; [Access](../access.md) explains the permissions. Bodies are JSON. Success is 200.

A refusal is an RFC 9457 problem document with a stable \`code\` and a \`detail\` to show. Any operation may give these:

| Status | Means |
|---|---|
| 400 | The body is not JSON, repeats a key, or holds a number that would be rounded. \`line\` and \`column\` say where. |
| 401 | No token or sign-in, or one that has ended. |
| 403 | The role or the token's scopes fall short, or a page of another site sent the request. |
| 404 | No such thing. |
| 413 | The body is over its limit. |
| 422 | The input is refused. \`errors\` holds a pointer and a message for each place. |
| 503 | The database is away. Retry after \`Retry-After\` seconds. |
| 507 | The database cannot write to its disk. |`;

const code = (text: unknown): string => `\`${text}\``;

function typeOf(schema: Schema): string {
  if (schema.enum) return schema.enum.map(code).join(", ");
  if (schema.anyOf)
    return [...new Set(schema.anyOf.map((branch) => typeOf(branch as Schema)))].join(" or ");
  if (schema.type === "array") return `array of ${typeOf((schema.items ?? {}) as Schema)}`;
  return [schema.type ?? "JSON"].flat().join(" or ");
}

function inputTable(operation: Operation): string {
  const { properties = {}, required = [] } = jsonSchemaOf(operation.input, "input");
  const placeOf = (name: string): string => {
    if (pathParametersOf(operation).includes(name)) return "path";
    if (operation.alsoInQuery?.includes(name)) return "body or query";
    return queryParametersOf(operation).includes(name) ? "query" : "body";
  };
  const rows = Object.entries(properties as Record<string, Schema>).map(([name, schema]) => {
    const notes = [
      required.includes(name) && "Required.",
      schema.description,
      schema.default !== undefined && `Default: ${code(JSON.stringify(schema.default))}.`,
    ];
    return `| ${code(name)} | ${placeOf(name)} | ${typeOf(schema)} | ${notes.filter(Boolean).join(" ").replaceAll("|", "\\|")} |`;
  });
  return rows.length === 0
    ? ""
    : ["| Input | In | Type | Notes |", "|---|---|---|---|", ...rows].join("\n");
}

function describeOperation(operation: Operation): string {
  const { method, path, summary, description, permission, upload, output, errors = {} } = operation;
  const members = Object.keys(jsonSchemaOf(output, "output").properties ?? {});
  const parts = [
    `### ${summary}`,
    `${code(`${method} ${path}`)} · ${permission}`,
    description,
    upload && `The body is the file, as ${code(upload)}.`,
    inputTable(operation),
    members.length > 0 && `Returns ${members.map(code).join(", ")}.`,
    Object.entries(errors)
      .map(([status, meaning]) => `- ${status}: ${meaning}`)
      .join("\n"),
  ];
  return parts.filter(Boolean).join("\n\n");
}

export function render(): string {
  const sections = [...bucketsOf([...OPERATIONS.values()], ({ tag }) => tag)].flatMap(
    ([tag, operations]) => [`## ${tag}`, ...operations.map(describeOperation)],
  );
  return `${[INTRODUCTION, ...sections].join("\n\n")}\n`;
}
