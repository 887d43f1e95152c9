import type { ContractContext } from "../contract/types.ts";
import { bucketsOf } from "../json/buckets.ts";
import { withValueAt } from "../json/pointer.ts";
import { getOwn, isJsonObject, jsonEqual, omitKeys } from "../json/value.ts";
import type { Schema } from "../schema/types.ts";
import {
  type DuplicateUse,
  describeUse,
  type ServerTool,
  variantIdOf,
  variantsAmong,
} from "./duplicates.ts";
import { sharedDefinitionsOf } from "./references.ts";
import { standaloneSchemaOf, USE_KEYWORDS } from "./shapes.ts";
import { referenceFor, typeFor, typesByShape } from "./type-form.ts";

export type Extraction = {
  name: string;
  /** The type, which is the existing one when `name` already has this shape. */
  schema: Schema;
  /** The tools that held a copy, rewritten to refer to the type. */
  tools: ServerTool[];
  /** Each use keeps its own description. These had other wording, or order, inside the shape. */
  rewordedUses: DuplicateUse[];
};

export class ExtractionError extends Error {
  override name = "ExtractionError";
}

/** Moves one variant that `findDuplicates` listed into a shared type. No call's verdict changes. */
export function extractType(
  tools: readonly ServerTool[],
  { variantId, name }: { variantId: string; name: string },
  context?: ContractContext,
): Extraction {
  const variant = variantsAmong(tools).find((candidate) => variantIdOf(candidate) === variantId);
  if (!variant) {
    throw new ExtractionError(`No tool holds the shape ${variantId}. List the duplicates again.`);
  }
  const existing = getOwn(sharedDefinitionsOf(context), name);
  if (existing !== undefined && !typesByShape({ existing }).has(variant.uses[0].shape.key)) {
    throw new ExtractionError(
      `The shared type ${name} has another shape. Choose a different name.`,
    );
  }

  const schema = existing ?? typeFor(variant.uses.map((use) => use.shape));
  const inner = isJsonObject(schema) ? omitKeys(schema, USE_KEYWORDS) : schema;
  const rewritten = [...bucketsOf(variant.uses, (use) => use.tool)].map(([tool, uses]) => ({
    server: tool.server,
    contract: uses.reduce(
      (contract, { shape }) => withValueAt(contract, shape.pointer, referenceFor(shape, name)),
      tool.contract,
    ),
  }));
  const reworded = variant.uses.filter(({ shape }) => !jsonEqual(standaloneSchemaOf(shape), inner));
  return { name, schema, tools: rewritten, rewordedUses: reworded.map(describeUse) };
}
