import { isEmpty, objectOr, withKey } from "@/lib/engine/design/object-edits";
import { getAtPointer, parsePointer, withValueAt } from "@/lib/engine/json/pointer";
import type { JsonObject, JsonValue } from "@/lib/engine/json/value";
import { useDesignerActions, useDocument, useProblems } from "../designer-context";

/** Parts of a contract that say nothing when they are empty. */
const OPTIONAL_PARTS = ["annotations", "policy", "examples", "prompts", "errors", "deprecated"];

interface Place {
  value: JsonValue | undefined;
  /** The value, or an empty object when it is something else. */
  object: JsonObject;
  /** Undefined removes the place. */
  set: (value: JsonValue | undefined) => void;
  update: (edit: (object: JsonObject) => JsonValue) => void;
}

/** Writes one place and touches nothing else, which is how unknown keywords survive. */
export function usePlaceWriter(pointer: string): Pick<Place, "set" | "update"> {
  const { change } = useDesignerActions();
  const write = (present: JsonObject, next: JsonValue | undefined): JsonObject => {
    const [part = ""] = parsePointer(pointer);
    const written = withValueAt(present, pointer, next);
    const isSpent = OPTIONAL_PARTS.includes(part) && isEmpty(written[part]);
    return isSpent ? withKey(written, part, undefined) : written;
  };
  return {
    set: (next) => change((present) => write(present, next)),
    update: (edit) =>
      change((present) => write(present, edit(objectOr(getAtPointer(present, pointer))))),
  };
}

export function usePlace(pointer: string): Place {
  const value = useDocument((document) => getAtPointer(document, pointer));
  return { ...usePlaceWriter(pointer), value, object: objectOr(value) };
}

/** Something read from the object at a place, for a component that needs far less than all of it. */
export function usePartOf<Part>(pointer: string, select: (object: JsonObject) => Part): Part {
  return useDocument((document) => select(objectOr(getAtPointer(document, pointer))));
}

/** Why the value at a place makes the contract malformed. */
export function useFault(pointer: string): string | undefined {
  return useProblems().find(({ group, at }) => group === "validity" && at === pointer)?.message;
}
