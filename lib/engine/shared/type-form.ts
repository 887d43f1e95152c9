import type { SharedDefinitions } from "../contract/types.ts";
import { bucketsOf } from "../json/buckets.ts";
import { isJsonObject } from "../json/value.ts";
import type { SchemaObject } from "../schema/types.ts";
import { transformSchema } from "../schema/walk.ts";
import { capitalise, wordsOf } from "../text/words.ts";
import { sharedReferenceTo, withAbsoluteReference } from "./references.ts";
import { createKeyReader, type Shape, standaloneSchemaOf, USE_KEYWORDS } from "./shapes.ts";

/** The first of the most frequent. */
function commonest<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item | undefined {
  let largest: Item[] = [];
  for (const bucket of bucketsOf(items, keyOf).values()) {
    if (bucket.length > largest.length) largest = bucket;
  }
  return largest[0];
}

/** The shared type for a set of copies, worded as most of them are. */
export function typeFor(copies: readonly Shape[]): SchemaObject {
  const schema = commonest(copies.map(standaloneSchemaOf), (form) => JSON.stringify(form)) ?? {};
  const descriptions = copies.map((copy) => copy.schema.description);
  // A use without a description would inherit the type's, and the model would read something new.
  if (!descriptions.every((text) => typeof text === "string")) return schema;
  return { description: commonest(descriptions, String) ?? "", ...schema };
}

/** What replaces a copy: a reference, beside the wording and default that were its own. */
export function referenceFor({ schema, role }: Shape, typeName: string): SchemaObject {
  // Clients of MCP's earlier revisions look for the type at the root of an output schema.
  const kept = role === "result" ? [...USE_KEYWORDS, "type"] : USE_KEYWORDS;
  const own = Object.entries(schema).filter(([keyword]) => kept.includes(keyword));
  return { $ref: sharedReferenceTo(typeName), ...Object.fromEntries(own) };
}

/** The names of the shared types, by the key of their shape. */
export function typesByShape(shared: SharedDefinitions): Map<string, string> {
  const names = new Map<string, string>();
  for (const [name, type] of Object.entries(shared)) {
    // A type's default would reach every use that has none.
    if (!isJsonObject(type) || type.default !== undefined) continue;
    const absolute = transformSchema(type, (node) =>
      withAbsoluteReference(node, name),
    ) as SchemaObject;
    const key = createKeyReader(absolute)(absolute);
    if (key !== undefined && !names.has(key)) names.set(key, name);
  }
  return names;
}

/** Makes the function that suggests a type name for copies. It never gives one name twice. */
export function createTypeNamer(shared: SharedDefinitions): (copies: readonly Shape[]) => string {
  const taken = new Set(Object.keys(shared));
  const lastSuffix = new Map<string, number>();
  return (copies) => {
    const base = baseNameOf(copies);
    let name = base;
    while (taken.has(name)) {
      lastSuffix.set(base, (lastSuffix.get(base) ?? 1) + 1);
      name = `${base}${lastSuffix.get(base)}`;
    }
    taken.add(name);
    return name;
  };
}

/** The words that all the copies' names end in, as "billing_address" and "address" do. */
function baseNameOf(copies: readonly Shape[]): string {
  const named = copies.filter((copy) => copy.role !== "result");
  const written = named.map(({ name, role }) => (role === "item" ? singularOf(name) : name));
  const names = (named.length > 0 ? written : [resultNameOf(copies)]).map((name) =>
    wordsOf(name).filter((word) => /^[a-z\d]+$/.test(word)),
  );
  const usual = commonest(names, String) ?? [];
  const endings = usual.map((_, start) => usual.slice(start));
  const common = endings.find((ending) =>
    names.every((words) => String(words.slice(-ending.length)) === String(ending)),
  );
  const isDominant =
    names.filter((words) => String(words) === String(usual)).length > names.length * 0.7;
  const words = isDominant ? usual : (common ?? usual);
  const name = words.map(capitalise).join("").slice(0, 60);
  return /^[A-Z]/.test(name) ? name : `Type${name}`;
}

/** A whole result is named for what its tools have in common, or else for its first field. */
function resultNameOf(copies: readonly Shape[]): string {
  const [first = [], ...others] = copies.map(({ name }) => wordsOf(name));
  const common = [...new Set(first.slice(1))].filter((word) =>
    others.every((words) => words.includes(word)),
  );
  const fields = Object.keys(copies[0]?.schema.properties ?? {});
  return [...(common.length > 0 ? common.slice(0, 3) : fields.slice(0, 1)), "result"].join(" ");
}

function singularOf(name: string): string {
  return name.replace(/ies$/, "y").replace(/(ss|us|x|ch|sh)es$|([^su])s$/, "$1$2");
}
