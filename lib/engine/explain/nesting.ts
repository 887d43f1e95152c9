import { isJsonObject, type JsonObject } from "../json/value.ts";
import { appendPath } from "../text/field-path.ts";
import { hasField } from "../validate/evaluate.ts";
import { possibleNamesOf } from "./known-names.ts";
import { declarationsOf, type Lack, lackDraft } from "./missing.ts";
import { placeOf } from "./place.ts";
import type { Draft } from "./report.ts";
import type { Visit } from "./visit.ts";
import { fieldList } from "./wording.ts";

// Fields that are given at the wrong level. However many they are, it is one mistake.

const MOST_NAMES = 50;
const PATH_AS_KEY = /^([^.[]+)[.[]([^.\]]+)/;

/** Everything that an object lacks is inside one more object, such as `params`. */
export function wrappedIn(
  visit: Visit<JsonObject>,
  { key, isRefused }: { key: string; isRefused: boolean },
  lacks: readonly Lack[],
): Draft | undefined {
  const inner = visit.value[key];
  const [first] = lacks;
  if (first === undefined || !isJsonObject(inner)) return undefined;
  if (!lacks.every(({ names }) => names.some((name) => hasField(inner, name)))) return undefined;

  const { pointer, path } = placeOf(visit.place, key);
  const claim = `${path} is not a known field`;
  const detail = `move ${fieldList(Object.keys(inner).slice(0, MOST_NAMES), "")} out of it, one level up`;
  if (isRefused) return { pointer, code: "unknown-field", claim, detail };
  return { ...lackDraft(visit, first), detail: `${claim}, so ${detail}`, advice: undefined };
}

/** The keys that belong inside a field which the object lacks, and were given in its place. */
export function unwrappedFrom(
  visit: Visit<JsonObject>,
  lack: Lack,
  keys: readonly string[],
): { keys: string[]; draft: Draft } | undefined {
  const [name] = lack.names;
  if (lack.alternatives || name === undefined) return undefined;
  const inside = keys.filter((key) => holds(visit, name, key));
  if (inside.length === 0) return undefined;
  const detail = `put ${fieldList(inside, "")} inside it`;
  return { keys: inside, draft: { ...lackDraft(visit, lack), detail } };
}

/** Advice on a key that was given one level too high. */
export function placeBelow(visit: Visit<JsonObject>, key: string): string | undefined {
  for (const { node } of visit.applicable.rules) {
    for (const [name, field] of node.properties ?? []) {
      if (!possibleNamesOf(field).has(key)) continue;
      const holder = appendPath(visit.place.path, name);
      return `did you mean ${appendPath(holder, key)}, inside ${holder}?`;
    }
  }
  return undefined;
}

/** Advice on a key that spells a path, as `sort.by` or `sort[by]` does. */
export function placeSpeltBy(visit: Visit<JsonObject>, key: string): string | undefined {
  const [, name, inner] = PATH_AS_KEY.exec(key) ?? [];
  if (name === undefined || inner === undefined || !holds(visit, name, inner)) return undefined;
  return `give ${appendPath(visit.place.path, name)} as an object, with ${appendPath("", inner)} inside it`;
}

function holds(visit: Visit<JsonObject>, name: string, key: string): boolean {
  return declarationsOf(visit, name).some((field) => possibleNamesOf(field).has(key));
}
