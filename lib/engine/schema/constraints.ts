import { type JsonValue, jsonEqual } from "../json/value.ts";
import { type CoreNode, type CoreType, withoutRedundantInteger } from "./core.ts";
import { FORMATS } from "./formats.ts";
import { compilePattern } from "./pattern.ts";
import type { SchemaObject } from "./types.ts";

/** Copies onto a node the keywords that hold no subschema. Their values are already checked. */
export function addOwnConstraints(node: CoreNode, keywords: SchemaObject): void {
  for (const keyword of Object.keys(keywords)) {
    const value = keywords[keyword];
    if (value === undefined) continue;
    switch (keyword) {
      case "type":
        node.types = Array.isArray(value)
          ? withoutRedundantInteger(value as CoreType[])
          : [value as CoreType];
        break;
      case "enum":
      case "const":
        node.values = valuesOf(keywords);
        break;
      case "minimum":
      case "maximum":
      case "exclusiveMinimum":
      case "exclusiveMaximum":
      case "multipleOf":
      case "minLength":
      case "maxLength":
      case "minItems":
      case "maxItems":
      case "minProperties":
      case "maxProperties":
        node[keyword] = value as number;
        break;
      case "pattern":
        node.pattern = compilePattern(value as string);
        break;
      case "format":
        node.format = FORMATS.get(value as string);
        break;
      case "uniqueItems":
        if (value) node.uniqueItems = true;
        break;
      case "required":
        node.required = [...new Set(value as string[])];
        break;
      case "dependentRequired":
        node.dependentRequired = new Map(Object.entries(value as Record<string, string[]>));
        break;
    }
  }
}

function valuesOf(keywords: SchemaObject): JsonValue[] {
  const listed = keywords.enum as JsonValue[] | undefined;
  const only = keywords.const;
  if (only === undefined) return listed ?? [];
  return listed === undefined || listed.some((value) => jsonEqual(value, only)) ? [only] : [];
}
