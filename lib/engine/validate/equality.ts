import type { JsonValue } from "../json/value.ts";
import { LIMITS } from "../schema/limits.ts";
import { Meter, UndecidedError } from "../schema/meter.ts";

const SHORT_LIST = 8;
const STEPS_PER_VALUE = 4;
const CHARACTERS_PER_STEP = 32;

function isContainer(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

/** Text that equal values share. Unlike RFC 8785 text, it is metered and takes any string. */
export function identityOf(value: unknown, meter: Meter, depth = 0): string {
  meter.spend(STEPS_PER_VALUE);
  if (typeof value === "string") {
    meter.spend(value.length / CHARACTERS_PER_STEP);
    return `${value.length}"${value}`;
  }
  if (!isContainer(value)) return `${value},`;
  if (depth >= LIMITS.valueDepth) throw new UndecidedError("The value is nested too deeply.");

  let identity = Array.isArray(value) ? "[" : "{";
  if (Array.isArray(value)) {
    for (const item of value) identity += identityOf(item, meter, depth + 1);
  } else {
    for (const key of Object.keys(value).sort()) {
      const member = (value as Record<string, unknown>)[key];
      identity += identityOf(key, meter) + identityOf(member, meter, depth + 1);
    }
  }
  return `${identity}]`;
}

/** The indexes of the first two equal items, found in linear time. */
export function findDuplicate(
  items: readonly unknown[],
  meter: Meter,
): [number, number] | undefined {
  meter.spend(items.length * STEPS_PER_VALUE);
  if (items.length <= SHORT_LIST && !items.some(isContainer)) {
    const second = items.findIndex((item, index) => items.indexOf(item) < index);
    return second < 0 ? undefined : [items.indexOf(items[second]), second];
  }
  const scalars = new Map<unknown, number>();
  const containers = new Map<unknown, number>();
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    const seen = isContainer(item) ? containers : scalars;
    const key = isContainer(item) ? identityOf(item, meter) : item;
    const first = seen.get(key);
    if (first !== undefined) return [first, index];
    seen.set(key, index);
  }
  return undefined;
}

const indexes = new WeakMap<object, { scalars: Set<unknown>; containers: Set<string> }>();

/** Whether a value is one of an `enum`'s, in time that does not grow with the list. */
export function isListed(values: readonly JsonValue[], value: unknown, meter: Meter): boolean {
  if (values.length <= SHORT_LIST && !isContainer(value))
    return values.includes(value as JsonValue);
  let index = indexes.get(values);
  if (index === undefined) {
    // The schema's own size limit bounds this.
    const unmetered = new Meter(Number.POSITIVE_INFINITY);
    const identities = values.filter(isContainer).map((listed) => identityOf(listed, unmetered));
    index = { scalars: new Set(values), containers: new Set(identities) };
    indexes.set(values, index);
  }
  if (!isContainer(value)) return index.scalars.has(value);
  return index.containers.size > 0 && index.containers.has(identityOf(value, meter));
}
