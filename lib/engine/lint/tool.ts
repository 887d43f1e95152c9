import type { Contract, Policy, SharedDefinitions, ToolAnnotations } from "../contract/types.ts";
import { isJsonObject, type JsonObject } from "../json/value.ts";
import { SchemaError, type SchemaProblem } from "../schema/error.ts";
import { assertWithinSizeLimits } from "../schema/size.ts";
import { isSchema } from "../schema/walk.ts";
import { wordsOf } from "../text/words.ts";
import { fieldAt, type Parameter, type Place, placesOf, type SchemaDocument } from "./places.ts";
import { verbIn, verbOpening } from "./verbs.ts";

/**
 * A contract as the rules read it. Lint takes tools exactly as servers send them, so each field
 * here has a usable value even where the contract's is null, missing or of the wrong type.
 */
export class LintedTool {
  readonly contract: Contract;
  readonly name: string;
  readonly nameWords: string[];
  /** The word of the name that says what it does, or "". */
  readonly verb: string;
  readonly description: string;
  readonly annotations: ToolAnnotations;
  readonly policy: Policy;
  readonly input: SchemaDocument;
  readonly output: SchemaDocument | undefined;
  /** Set when the contract is too large or too deep to read. It then stands as an empty one. */
  readonly sizeProblem: SchemaProblem | undefined;
  /** What `whileLinted` has worked out. */
  readonly notes = new Map<unknown, unknown>();
  #inputPlaces?: Place[];
  #outputPlaces?: Place[];
  #parameters?: Parameter[];

  constructor(
    /** Exactly what was passed, which may not be an object. */
    readonly raw: unknown,
    readonly shared: SharedDefinitions,
  ) {
    const written = isJsonObject(raw) ? raw : {};
    this.sizeProblem = sizeProblemOf(written);
    const fields: JsonObject = this.sizeProblem ? { name: written.name ?? "" } : written;
    this.contract = fields as Contract;
    this.name = typeof fields.name === "string" ? fields.name : "";
    this.nameWords = wordsOf(this.name);
    this.description = typeof fields.description === "string" ? fields.description : "";
    this.verb = verbIn(this.nameWords) ?? verbOpening(this.description, this.nameWords) ?? "";
    this.annotations = isJsonObject(fields.annotations) ? fields.annotations : {};
    this.policy = isJsonObject(fields.policy) ? fields.policy : {};
    const input = isJsonObject(fields.inputSchema) ? fields.inputSchema : {};
    this.input = { root: input, pointer: "/inputSchema", shared };
    this.output = isSchema(fields.outputSchema)
      ? { root: fields.outputSchema, pointer: "/outputSchema", shared }
      : undefined;
  }

  get inputPlaces(): Place[] {
    this.#inputPlaces ??= placesOf(this.input);
    return this.#inputPlaces;
  }

  get outputPlaces(): Place[] {
    this.#outputPlaces ??= this.output ? placesOf(this.output) : [];
    return this.#outputPlaces;
  }

  get places(): Place[] {
    return [...this.inputPlaces, ...this.outputPlaces];
  }

  /** The top-level arguments, those of a root union's branches included. A name may repeat. */
  get parameters(): Parameter[] {
    this.#parameters ??= this.inputPlaces
      .filter((place) => place.role === "property" && place.path.length === 1)
      .map(fieldAt);
    return this.#parameters;
  }

  /** The well-formed entries of a list field, each with its pointer. */
  entriesOf(field: string): { entry: JsonObject; pointer: string }[] {
    const list = (this.contract as JsonObject)[field];
    if (!Array.isArray(list)) return [];
    return list.flatMap((entry, index) =>
      isJsonObject(entry) ? [{ entry, pointer: `/${field}/${index}` }] : [],
    );
  }
}

/**
 * Keeps what is worked out about a tool only until its findings are complete. Lowered schemas and
 * searches are large, and no other tool's rules need them.
 */
export function whileLinted<Value>(
  compute: (tool: LintedTool) => Value,
): (tool: LintedTool) => Value {
  return (tool) => {
    if (!tool.notes.has(compute)) tool.notes.set(compute, compute(tool));
    return tool.notes.get(compute) as Value;
  };
}

function sizeProblemOf(contract: JsonObject): SchemaProblem | undefined {
  try {
    assertWithinSizeLimits(contract, "contract");
    return undefined;
  } catch (error) {
    if (error instanceof SchemaError) return error.problem;
    throw error;
  }
}
