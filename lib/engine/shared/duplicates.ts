import type { Contract, ContractContext } from "../contract/types.ts";
import { digestOfText } from "../json/digest.ts";
import type { SchemaObject } from "../schema/types.ts";
import { familiesOf, isDistinctive, type Variant, variantsOf } from "./clusters.ts";
import { differencesOf } from "./differences.ts";
import { sharedDefinitionsOf } from "./references.ts";
import { type Shape, shapesOf, standaloneSchemaOf } from "./shapes.ts";
import { createTypeNamer, typesByShape } from "./type-form.ts";

export type ServerTool = { server: string; contract: Contract };

export type DuplicateUse = { server: string; tool: string; pointer: string; description?: string };

export type DuplicateVariant = {
  /** Names the shape to `extractType`. It does not change when tools come and go. */
  id: string;
  schema: SchemaObject;
  uses: DuplicateUse[];
  /** How it departs from the group's first variant. */
  differences: string[];
};

export type DuplicateGroup = {
  id: string;
  /** A free name for the type, or the name of the shared type that already has this shape. */
  name: string;
  toolCount: number;
  /** The most used form, then the copies that have drifted from it. */
  variants: DuplicateVariant[];
};

export type ToolShape = { tool: ServerTool; shape: Shape };

/** Plain shapes count only as parameters: `owner` is worth a type, a nested `id` is not. */
export function variantsAmong(tools: readonly ServerTool[]): Variant<ToolShape>[] {
  const uses = tools.flatMap((tool) =>
    shapesOf(tool.contract)
      .filter((shape) => isDistinctive(shape) || (shape.role === "parameter" && shape.key !== "{}"))
      .map((shape) => ({ tool, shape })),
  );
  return variantsOf(uses);
}

export function variantIdOf({ key }: Variant<ToolShape>): string {
  return digestOfText(key).slice(-16);
}

/** Inline shapes that several tools repeat, whatever their descriptions. The widest come first. */
export function findDuplicates(
  tools: readonly ServerTool[],
  context?: ContractContext,
): DuplicateGroup[] {
  const shared = sharedDefinitionsOf(context);
  const existing = typesByShape(shared);
  const nameFor = createTypeNamer(shared);

  return familiesOf(variantsAmong(tools))
    .filter((family) => toolCountOf(family) > 1)
    .filter(([usual]) => toolCountOf([usual]) > 1 || isDistinctive(usual.uses[0].shape))
    .map((family) => ({ family, toolCount: toolCountOf(family) }))
    .sort((left, right) => right.toolCount - left.toolCount)
    .map(({ family, toolCount }) => {
      const [usual] = family;
      const { shape } = usual.uses[0];
      const usualSchema = standaloneSchemaOf(shape);
      const reused = isDistinctive(shape) ? existing.get(shape.key) : undefined;
      const name = reused ?? nameFor(usual.uses.map((use) => use.shape));
      const variants = family.map((variant) => describeVariant(variant, usualSchema));
      return { id: variantIdOf(usual), name, toolCount, variants };
    });
}

function toolCountOf(variants: Variant<ToolShape>[]): number {
  return new Set(variants.flatMap(({ uses }) => uses.map((use) => use.tool))).size;
}

function describeVariant(variant: Variant<ToolShape>, usual: SchemaObject): DuplicateVariant {
  const schema = standaloneSchemaOf(variant.uses[0].shape);
  return {
    id: variantIdOf(variant),
    schema,
    uses: variant.uses.map(describeUse),
    differences: differencesOf(schema, usual),
  };
}

export function describeUse({ tool, shape }: ToolShape): DuplicateUse {
  const { description } = shape.schema;
  const use = { server: tool.server, tool: tool.contract.name, pointer: shape.pointer };
  return typeof description === "string" ? { ...use, description } : use;
}
