import type { JsonObject } from "../json/value.ts";
import type { CoreNode, CoreType } from "../schema/core.ts";
import { multipleTestOf } from "../schema/decimal.ts";
import type { Format } from "../schema/formats.ts";
import { LIMITS } from "../schema/limits.ts";
import { Meter, UndecidedError } from "../schema/meter.ts";
import { remembered } from "../schema/remember.ts";
import { findDuplicate, isListed } from "./equality.ts";

/** Most payloads are done sooner, and never pay for remembering verdicts. */
const REMEMBER_BELOW = LIMITS.steps - 2_000;
const STEPS_TO_REMEMBER = 6;
const STEPS_PER_KEY = 4;
export const STEPS_PER_DIVISION = 16;
const CHARACTERS_PER_STEP = 4;

/**
 * Exact verdicts on a node, with no code generated. The function throws `UndecidedError` for a
 * value that takes too many steps, is too deep or is not JSON.
 */
export function acceptorOf(node: CoreNode): (value: unknown) => boolean {
  return (value) => new Evaluator().accepts(node, value);
}

/** As in `JSON.stringify`, a key whose value is `undefined` is not there. */
export function hasField(object: JsonObject, name: string): boolean {
  return object[name] !== undefined && Object.hasOwn(object, name);
}

const multipleTestFor = remembered(({ multipleOf = 1 }: CoreNode) => multipleTestOf(multipleOf));

export function codePointLength(text: string): number {
  let length = 0;
  for (let index = 0; index < text.length; index++, length++) {
    if ((text.codePointAt(index) ?? 0) > 0xffff) index++;
  }
  return length;
}

/** A code point takes one or two units, which settles most strings without counting. */
function hasLengthWithin(text: string, min: number, max: number, meter: Meter): boolean {
  if (text.length >= 2 * min - 1 && text.length <= max) return true;
  if (text.length < min || text.length > 2 * max) return false;
  meter.spend(text.length / CHARACTERS_PER_STEP);
  const length = codePointLength(text);
  return length >= min && length <= max;
}

function hasFormat(text: string, format: Format, meter: Meter): boolean {
  meter.spend(STEPS_PER_KEY + text.length / format.charactersPerStep);
  return format.test(text);
}

export function acceptsString(node: CoreNode, text: string, meter: Meter): boolean {
  const { minLength = 0, maxLength = Number.POSITIVE_INFINITY, format, pattern } = node;
  return (
    hasLengthWithin(text, minLength, maxLength, meter) &&
    (format === undefined || hasFormat(text, format, meter)) &&
    (pattern === undefined || pattern.test(text, meter))
  );
}

/** Reads the core form directly. One instance serves one payload, and remembers what it found. */
export class Evaluator {
  readonly meter: Meter;
  /** Whether a number too large to be sure of its digits was taken for an integer. */
  metUnsafeInteger = false;
  private verdicts?: Map<CoreNode, Map<unknown, boolean>>;

  private readonly refusesUnsafeIntegers: boolean;

  constructor(options?: { meter?: Meter; refusesUnsafeIntegers?: boolean }) {
    this.meter = options?.meter ?? new Meter();
    this.refusesUnsafeIntegers = options?.refusesUnsafeIntegers ?? false;
  }

  accepts(node: CoreNode, value: unknown, depth = 0): boolean {
    this.meter.spend(1);
    if (!node.isReused || this.meter.remaining > REMEMBER_BELOW) {
      return this.evaluate(node, value, depth);
    }
    const isCheap =
      typeof value !== "object" && !(node.allOf ?? node.anyOf ?? node.oneOf ?? node.conditional);
    if (isCheap) return this.evaluate(node, value, depth);

    this.verdicts ??= new Map();
    let verdicts = this.verdicts.get(node);
    if (verdicts === undefined) {
      verdicts = new Map();
      this.verdicts.set(node, verdicts);
    }
    let verdict = verdicts.get(value);
    if (verdict === undefined) {
      this.meter.spend(STEPS_TO_REMEMBER);
      verdict = this.evaluate(node, value, depth);
      verdicts.set(value, verdict);
    }
    return verdict;
  }

  hasType(types: readonly CoreType[], value: unknown): boolean {
    if (typeof value === "object") {
      if (value === null) return types.includes("null");
      return types.includes(Array.isArray(value) ? "array" : "object");
    }
    if (types.includes(typeof value as CoreType)) return true;
    if (!Number.isInteger(value) || !types.includes("integer")) return false;
    if (Number.isSafeInteger(value)) return true;
    this.metUnsafeInteger = true;
    return !this.refusesUnsafeIntegers;
  }

  private evaluate(node: CoreNode, value: unknown, depth: number): boolean {
    if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) {
      throw new UndecidedError("The value holds a number that JSON cannot carry.");
    }
    if (node.types && !this.hasType(node.types, value)) return false;
    if (node.values && !isListed(node.values, value, this.meter)) return false;

    if (typeof value === "string") {
      if (!acceptsString(node, value, this.meter)) return false;
    } else if (typeof value === "number") {
      if (!this.acceptsNumber(node, value)) return false;
    } else if (typeof value === "object" && value !== null) {
      if (depth >= LIMITS.valueDepth) throw new UndecidedError("The value is nested too deeply.");
      const isAccepted = Array.isArray(value)
        ? this.acceptsArray(node, value, depth)
        : this.acceptsObject(node, value as JsonObject, depth);
      if (!isAccepted) return false;
    }
    return this.acceptsInPlace(node, value, depth);
  }

  private acceptsNumber(node: CoreNode, value: number): boolean {
    if (node.minimum !== undefined && value < node.minimum) return false;
    if (node.maximum !== undefined && value > node.maximum) return false;
    if (node.exclusiveMinimum !== undefined && value <= node.exclusiveMinimum) return false;
    if (node.exclusiveMaximum !== undefined && value >= node.exclusiveMaximum) return false;
    if (node.multipleOf === undefined) return true;
    this.meter.spend(STEPS_PER_DIVISION);
    return multipleTestFor(node)(value);
  }

  private acceptsArray(node: CoreNode, array: unknown[], depth: number): boolean {
    const { prefixItems, items, contains } = node;
    if (node.minItems !== undefined && array.length < node.minItems) return false;
    if (node.maxItems !== undefined && array.length > node.maxItems) return false;
    for (let index = 0; index < array.length; index++) {
      const child = prefixItems?.[index] ?? items;
      if (child === undefined) break;
      if (!this.accepts(child, array[index], depth + 1)) return false;
    }
    if (contains) {
      const count = this.countAccepted(contains.node, array, depth + 1);
      if (count < contains.min || count > contains.max) return false;
    }
    return !node.uniqueItems || findDuplicate(array, this.meter) === undefined;
  }

  countAccepted(node: CoreNode, values: unknown[], depth = 0): number {
    let count = 0;
    for (const value of values) if (this.accepts(node, value, depth)) count++;
    return count;
  }

  private acceptsObject(node: CoreNode, object: JsonObject, depth: number): boolean {
    if (node.required && !this.hasFields(object, node.required)) return false;
    if (!this.acceptsFields(node, object, depth)) return false;
    if (node.dependentRequired) {
      this.meter.spend(node.dependentRequired.size);
      for (const [name, needed] of node.dependentRequired) {
        if (hasField(object, name) && !this.hasFields(object, needed)) return false;
      }
    }
    if (node.dependentSchemas) {
      this.meter.spend(node.dependentSchemas.size);
      for (const [name, child] of node.dependentSchemas) {
        if (hasField(object, name) && !this.accepts(child, object, depth)) return false;
      }
    }
    return true;
  }

  private hasFields(object: JsonObject, names: readonly string[]): boolean {
    this.meter.spend(names.length);
    for (const name of names) if (!hasField(object, name)) return false;
    return true;
  }

  /** The keys of an object that hold a value. */
  keysOf(object: JsonObject): string[] {
    const keys = Object.keys(object);
    this.meter.spend(keys.length * (keys.length > 100 ? 4 * STEPS_PER_KEY : 1));
    for (const key of keys) {
      if (object[key] === undefined) return keys.filter((other) => object[other] !== undefined);
    }
    return keys;
  }

  private acceptsFields(node: CoreNode, object: JsonObject, depth: number): boolean {
    const { properties, patternProperties, additionalProperties, propertyNames } = node;
    const { minProperties, maxProperties } = node;
    const readsKeys = properties ?? patternProperties ?? additionalProperties ?? propertyNames;
    if (!readsKeys && minProperties === undefined && maxProperties === undefined) return true;

    const keys = this.keysOf(object);
    if (keys.length < (minProperties ?? 0) || keys.length > (maxProperties ?? keys.length))
      return false;
    for (const key of keys) {
      const value = object[key];
      const declared = properties?.get(key);
      if (declared && !this.accepts(declared, value, depth + 1)) return false;
      let isMatched = declared !== undefined;
      if (patternProperties) {
        for (const { pattern, node: child } of patternProperties) {
          if (!pattern.test(key, this.meter)) continue;
          if (!this.accepts(child, value, depth + 1)) return false;
          isMatched = true;
        }
      }
      const rest = isMatched ? undefined : additionalProperties;
      if (rest && !this.accepts(rest, value, depth + 1)) return false;
      if (propertyNames && !this.accepts(propertyNames, key, depth + 1)) return false;
    }
    return true;
  }

  private acceptsInPlace(node: CoreNode, value: unknown, depth: number): boolean {
    const { allOf, anyOf, oneOf, not, conditional } = node;
    if (allOf) {
      for (const child of allOf) if (!this.accepts(child, value, depth)) return false;
    }
    if (anyOf && this.countBranches(anyOf, value, depth, 1) === 0) return false;
    if (oneOf && this.countBranches(oneOf, value, depth, 2) !== 1) return false;
    if (not && this.accepts(not, value, depth)) return false;
    if (conditional === undefined) return true;
    const outcome = this.accepts(conditional.if, value, depth)
      ? conditional.then
      : conditional.else;
    return outcome === undefined || this.accepts(outcome, value, depth);
  }

  private countBranches(
    branches: readonly CoreNode[],
    value: unknown,
    depth: number,
    enough: number,
  ): number {
    let count = 0;
    for (const branch of branches) {
      if (this.accepts(branch, value, depth) && ++count === enough) break;
    }
    return count;
  }
}
