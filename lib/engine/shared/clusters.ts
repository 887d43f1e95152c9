import { distance } from "fastest-levenshtein";
import { addTo, bucketsOf } from "../json/buckets.ts";
import { isJsonObject } from "../json/value.ts";
import type { SchemaObject } from "../schema/types.ts";
import { sharedCount, similarityOf, stemOf, wordsOf } from "../text/words.ts";
import type { Shape } from "./shapes.ts";

/** One shape, and every place that holds a copy of it. */
export interface Variant<Use extends { shape: Shape }> {
  key: string;
  uses: [Use, ...Use[]];
}

/** A variant is compared with this many others for each trait, which keeps the work linear. */
const LEADERS_PER_TRAIT = 6;
/** Patterns longer than this are not compared, since edit distance is quadratic. */
const LONGEST_PATTERN = 300;

const VAGUE_NOUN = /^(?:|data|item|option|param|result|request|config|filter|styl)$/;

function fieldsOf(schema: SchemaObject): string[] {
  return isJsonObject(schema.properties) ? Object.keys(schema.properties) : [];
}

function choicesOf(schema: SchemaObject): string[] {
  return Array.isArray(schema.enum) ? schema.enum.map((value) => JSON.stringify(value)) : [];
}

/** Whether a shape says enough to be one type under any name, as a bare string does not. */
export function isDistinctive({ schema, role }: Shape): boolean {
  const fewestFields = role === "result" ? 3 : 2;
  return (
    fieldsOf(schema).length >= fewestFields ||
    choicesOf(schema).length >= 3 ||
    (typeof schema.pattern === "string" && schema.pattern.length >= 8)
  );
}

/** Equal for "perPage" and "per_page", and for "label" and "labels". */
function nameKeyOf(shape: Shape): string {
  return wordsOf(shape.name).map(stemOf).join("") || shape.name;
}

/** Copies of one shape. A plain shape is a copy only under the same name. */
export function variantsOf<Use extends { shape: Shape }>(uses: readonly Use[]): Variant<Use>[] {
  const copies = bucketsOf(uses, ({ shape }) =>
    isDistinctive(shape) ? shape.key : `${nameKeyOf(shape)} ${shape.key}`,
  );
  return [...copies].map(([key, members]) => ({ key, uses: members as [Use, ...Use[]] }));
}

interface Profile {
  shape: Shape;
  name: string;
  /** The last word of its name. */
  noun: string;
  /** Its fields, or its choices. */
  members: Set<string>;
}

/** Gathers variants that look like drifted copies of one type. Each family's most used leads it. */
export function familiesOf<Use extends { shape: Shape }>(
  variants: readonly Variant<Use>[],
): [Variant<Use>, ...Variant<Use>[]][] {
  type Family = Profile & { variants: [Variant<Use>, ...Variant<Use>[]] };
  const families: Family[] = [];
  const leaders = new Map<string, Family[]>();

  for (const variant of variants.toSorted(byUse)) {
    const { shape } = variant.uses[0];
    const members = [...fieldsOf(shape.schema), ...choicesOf(shape.schema)];
    const noun = shape.role === "result" ? "" : stemOf(wordsOf(shape.name).at(-1) ?? "");
    const profile = { shape, name: nameKeyOf(shape), noun, members: new Set(members) };
    const traits = [`name ${profile.name}`];
    if (members.length > 0) traits.push(`all ${members.toSorted().join()}`, ...members);

    const candidates = new Set(traits.flatMap((trait) => leaders.get(trait) ?? []));
    const leader = [...candidates].find((candidate) => looksLikeCopy(profile, candidate));
    if (leader) {
      leader.variants.push(variant);
      continue;
    }
    const family: Family = { ...profile, variants: [variant] };
    families.push(family);
    for (const trait of traits) {
      if ((leaders.get(trait)?.length ?? 0) < LEADERS_PER_TRAIT) addTo(leaders, trait, family);
    }
  }
  return families.map((family) => family.variants);
}

/** Ties go by key, so that the result does not depend on the order of the tools. */
function byUse(left: Variant<{ shape: Shape }>, right: Variant<{ shape: Shape }>): number {
  return right.uses.length - left.uses.length || (left.key < right.key ? -1 : 1);
}

function looksLikeCopy(left: Profile, right: Profile): boolean {
  const sameName = left.name === right.name;
  if (!isDistinctive(left.shape) || !isDistinctive(right.shape)) {
    return sameName && isDistinctive(left.shape) === isDistinctive(right.shape);
  }
  if (left.members.size === 0 || right.members.size === 0) {
    return sameName && arePatternsClose(left.shape.schema.pattern, right.shape.schema.pattern);
  }
  const similarity = similarityOf(left.members, right.members);
  const shared = sharedCount(left.members, right.members);
  if (left.shape.schema.enum) return sameName && shared >= 3 && similarity >= 0.6;
  // "billing_address" and "address" name one thing, and one field in three may have been renamed.
  if (left.noun === right.noun && !VAGUE_NOUN.test(left.noun) && shared >= 2 && similarity >= 0.5)
    return true;
  if (sameName) return shared >= 2 && similarity >= 0.6;
  return similarity === 1 || (shared >= 3 && similarity >= 0.75);
}

function arePatternsClose(left: unknown, right: unknown): boolean {
  if (typeof left !== "string" || typeof right !== "string") return false;
  const longest = Math.max(left.length, right.length);
  return longest <= LONGEST_PATTERN && distance(left, right) <= longest / 3;
}
