import { isJsonObject, type JsonObject, type JsonValue } from "../json/value.ts";
import { parseWireJson } from "../json/wire.ts";
import type { CoreNode } from "../schema/core.ts";
import { LIMITS } from "../schema/limits.ts";
import { UndecidedError } from "../schema/meter.ts";
import { allowsType, coreTypeOf, typesOf } from "../schema/shape.ts";
import { Evaluator } from "../validate/evaluate.ts";

/** How an export changed the way that one value is written. An empty shape means not at all. */
export interface Shape {
  /** The value travels as JSON text. */
  isEncoded?: boolean;
  /** By exported key. */
  fields?: Map<string, { name: string; isAbsentWhenNull: boolean; shape: Shape }>;
  /** For keys that `fields` does not hold. */
  rest?: Shape;
  items?: Shape;
  branches?: { node: CoreNode; shape: Shape }[];
}

/** Undoes an export. It never throws: what it cannot place is kept, for validation to speak of. */
export function restoreValue(shape: Shape, value: JsonValue): JsonValue {
  return new Restoration().restore(shape, value, 0);
}

class Restoration {
  private readonly evaluator = new Evaluator();
  /** Each branch of a union is tried, so without this, nested unions would multiply the work. */
  private readonly chosen = new Map<Shape, Map<JsonValue, JsonValue>>();

  restore(shape: Shape, value: JsonValue, depth: number): JsonValue {
    if (depth > LIMITS.valueDepth) return value;
    if (shape.isEncoded) return typeof value === "string" ? decoded(value) : value;
    if (shape.branches) return this.restoreUnion(shape, value, depth);
    const { items } = shape;
    if (Array.isArray(value))
      return items ? value.map((item) => this.restore(items, item, depth + 1)) : value;
    if (!isJsonObject(value) || shape.fields === undefined) return value;

    const entries: [string, JsonValue][] = [];
    for (const [key, given] of Object.entries(value)) {
      const field = shape.fields.get(key);
      if (given === null && field?.isAbsentWhenNull) continue;
      entries.push([
        field?.name ?? key,
        this.restore(field?.shape ?? shape.rest ?? {}, given, depth + 1),
      ]);
    }
    return Object.fromEntries(entries);
  }

  private restoreUnion(union: Shape, value: JsonValue, depth: number): JsonValue {
    const known = this.chosen.get(union) ?? new Map<JsonValue, JsonValue>();
    this.chosen.set(union, known);
    if (!known.has(value)) known.set(value, this.restoreByBestBranch(union, value, depth));
    return known.get(value) as JsonValue;
  }

  /** Of the branches whose keys fit best, the first that the contract accepts once restored. */
  private restoreByBestBranch(
    { branches = [] }: Shape,
    value: JsonValue,
    depth: number,
  ): JsonValue {
    const attempts = branches
      .filter(({ node, shape }) => holdsText(shape) || allowsType(typesOf(node), coreTypeOf(value)))
      .map((branch) => ({
        ...branch,
        misfit: isJsonObject(value) ? misfitOf(branch.shape, value) : 0,
      }))
      .sort((left, right) => left.misfit - right.misfit)
      .map(({ node, shape }) => ({ node, restored: this.restore(shape, value, depth + 1) }));
    const best = attempts.find(({ node, restored }) => this.accepts(node, restored)) ?? attempts[0];
    return best ? best.restored : value;
  }

  private accepts(node: CoreNode, value: JsonValue): boolean {
    try {
      return this.evaluator.accepts(node, value);
    } catch (error) {
      if (error instanceof UndecidedError) return false;
      throw error;
    }
  }
}

/** Whether a string in this place may be JSON text. */
export function holdsText({ isEncoded, branches }: Shape): boolean {
  return isEncoded ?? branches?.some(({ shape }) => holdsText(shape)) ?? false;
}

/** The keys that a branch does not know count most, and then those that it knows and are not there. */
function misfitOf({ fields, branches }: Shape, object: JsonObject): number {
  if (branches)
    return branches.reduce(
      (least, { shape }) => Math.min(least, misfitOf(shape, object)),
      Number.MAX_VALUE,
    );
  const keys = Object.keys(object);
  const unknown = keys.filter((key) => !fields?.has(key)).length;
  const absent = (fields?.size ?? 0) - (keys.length - unknown);
  return unknown + absent / (absent + 1);
}

/** Text that is not JSON, or that would lose digits or keys in parsing, stays text. */
function decoded(text: string): JsonValue {
  try {
    const { value, faults } = parseWireJson(text);
    return faults.length === 0 ? value : text;
  } catch (error) {
    if (error instanceof SyntaxError) return text;
    throw error;
  }
}
