import { appendPointer } from "../../json/pointer.ts";
import type { JsonValue } from "../../json/value.ts";
import { pathOfPointer } from "../../text/field-path.ts";
import { listOf } from "../../text/phrases.ts";
import { interpretNode } from "../../validate/interpret.ts";
import type { Validator, Violation } from "../../validate/types.ts";
import { type Both, code, mapBoth, type Version } from "../change.ts";
import type { Change } from "../types.ts";
import type { Ruling } from "./judge.ts";
import type { Edit, Place, Side } from "./place.ts";
import type { Prepared } from "./prepare.ts";

interface Subject {
  side: Side;
  pointer: string;
  typeName?: string;
}

/** Puts rulings in a reviewer's terms: places in the contract as written, and each refusal. */
export function changesOf(
  rulings: readonly Ruling[],
  subject: Subject,
  prepared: Both<Prepared>,
): Change[] {
  let receiver: Validator | undefined;
  const reports = new Map<string, { change: Change; paths: Set<string> }>();
  for (const { edit, severity, witness, reason, breached } of rulings) {
    const sentence = (breached && edit.messageIfBroken) || edit.message;
    const change: Change = {
      id: edit.id,
      severity,
      message: reason === undefined ? sentence : `${sentence} ${reason}`,
      ...placesOf(edit, subject, prepared),
      side: subject.side,
    };
    const key = keyOf(edit, change);
    const earlier = reports.get(key);
    if (earlier) {
      earlier.paths.add(edit.place.path);
      continue;
    }
    reports.set(key, { change, paths: new Set([edit.place.path]) });

    if (edit.words) change.words = edit.words;
    if (witness !== undefined) {
      receiver ??= interpretNode(prepared[subject.side === "input" ? "after" : "before"].lower());
      change.witness = witness;
      const refusal = refusalOf(receiver, witness, edit);
      const witnessPointer = refusal?.pointer ?? useIn(witness, edit);
      if (refusal) change.refusal = refusal.message;
      if (witnessPointer !== undefined) change.witnessPointer = witnessPointer;
    }
  }
  return [...reports.values()].map(({ change, paths: [, ...others] }) =>
    withOtherPlaces(change, others),
  );
}

function withOtherPlaces(change: Change, paths: readonly string[]): Change {
  if (paths.length === 0) return change;
  const names = paths.map((path) => (path ? code(path) : "the top level"));
  const places = listOf(names, "and", 4);
  return { ...change, message: `${change.message} The same edit reaches ${places}.` };
}

/** An edit to a definition is met once for each use, and is still one change. */
function keyOf(
  { id, kind, pointers, place }: Edit,
  { message, pointer, severity }: Change,
): string {
  if (kind === "wording") return `${id} ${pointers.before} ${pointers.after}`;
  // Two edits at one keyword differ in their sentences, apart from the path that these name.
  const sentence = message.replaceAll(`\`${place.path}`, "`");
  const isPlaced = pointers.before !== undefined || pointers.after !== undefined;
  return `${isPlaced ? sentence : message} ${pointer} ${severity}`;
}

/** The violation that this edit causes: the one nearest to its place. */
function refusalOf(
  receiver: Validator,
  witness: JsonValue,
  { message, place, uses }: Edit,
): Violation | undefined {
  const violations = receiver(witness).violations.map((violation) => {
    const path = placePathOf(violation.pointer);
    const isNamed = message.includes(`\`${path}\``);
    return { violation, closeness: Number(isNamed) * 2 + Number(path.startsWith(place.path)) };
  });
  const [nearest] = violations.sort((left, right) => right.closeness - left.closeness);
  // A payload that only shows a field in use may be refused for another edit, or not at all.
  return uses && nearest && nearest.closeness < 2 ? undefined : nearest?.violation;
}

function placePathOf(pointer: string): string {
  return pathOfPointer(pointer).replaceAll(/\[\d+\]/g, "[]");
}

/** Where a witness that nothing refuses holds the field that an edit is about. */
function useIn(witness: JsonValue, { place, uses }: Edit): string | undefined {
  const pointers: string[] = [];
  const values: [string, JsonValue][] = [["", witness]];
  for (const [pointer, value] of values) {
    for (const [key, member] of typeof value === "object" && value ? Object.entries(value) : []) {
      const inner = appendPointer(pointer, key);
      values.push([inner, member as JsonValue]);
      if (!uses?.names.includes(key)) continue;
      if (placePathOf(pointer) === place.path) return inner;
      pointers.push(inner);
    }
  }
  return pointers[0];
}

type Places = Pick<Change, "pointer" | "beforePointer" | "afterPointer" | "sharedType">;

function placesOf(edit: Edit, subject: Subject, prepared: Both<Prepared>): Places {
  const { place, pointers, kind } = edit;
  const isOneSided = kind === "field" || kind === "wording" || edit.id.startsWith("branch-");
  const found = mapBoth(pointers, (own, version) => {
    const pointer = own ?? (isOneSided ? undefined : place.roots[version][0]?.pointer);
    if (pointer === undefined) return undefined;
    const sharedType = prepared[version].sharedTypeAt(pointer);
    if (subject.typeName !== undefined) {
      return {
        pointer: sharedType?.name === subject.typeName ? sharedType.pointer : "",
        sharedType,
        own,
      };
    }
    const written = sharedType ? useOf(place, version, prepared[version]) : pointer;
    return {
      pointer: subject.pointer + prepared[version].writtenPointer(written),
      sharedType,
      own,
    };
  });
  const isInOldOnly = found.after?.own === undefined && found.before?.own !== undefined;
  const main = isInOldOnly ? found.before : (found.after ?? found.before);
  return {
    pointer: main?.pointer ?? subject.pointer,
    ...(found.before && { beforePointer: found.before.pointer }),
    ...(found.after && { afterPointer: found.after.pointer }),
    ...(main?.sharedType && { sharedType: main.sharedType }),
  };
}

/** Where the contract refers to the shared type that holds a place. */
function useOf(place: Place, version: Version, prepared: Prepared): string {
  let current: Place | undefined = place;
  while (current && !current.isRoot) {
    const pointer = current.roots[version][0]?.pointer;
    if (pointer !== undefined && !prepared.sharedTypeAt(pointer)) return pointer;
    current = current.entrances[0]?.parent;
  }
  return "";
}
