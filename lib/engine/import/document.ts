import type { JsonFault } from "../json/faults.ts";
import { JsonSyntaxError, parseJsonWithFaults } from "../json/parse.ts";
import type { JsonValue } from "../json/value.ts";
import { ImportError } from "./error.ts";
import { IMPORT_LIMITS } from "./limits.ts";
import { parseYaml } from "./yaml.ts";

export interface SourceDocument {
  value: JsonValue;
  /** Duplicate keys, and numbers that lost digits, by their place in `value`. */
  faults: JsonFault[];
  format: "json" | "yaml";
}

/** Reads JSON, with or without comments and trailing commas, or else YAML. */
export function readDocument(text: string): SourceDocument {
  if (text.length > IMPORT_LIMITS.characters) {
    throw new ImportError("The text is over the limit of 32 MiB. Split it, and import each part.");
  }
  const start = text.trimStart()[0];
  if (start === undefined) throw new ImportError("The text is empty.");
  if (start === "`")
    throw new ImportError("The text is in a Markdown code fence. Remove the fence.");
  try {
    // YAML's reader would accept much broken JSON as something else, and hide the mistake.
    if ("{[/".includes(start)) return { ...parseJsonWithFaults(text), format: "json" };
    return { ...parseYaml(text), format: "yaml" };
  } catch (error) {
    if (error instanceof JsonSyntaxError) throw new ImportError(error.message, error);
    throw error;
  }
}
