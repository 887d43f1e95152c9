import { isEmpty, objectOr, withKey } from "@/lib/engine/design/object-edits";
import { getAtPointer, parsePointer, withValueAt } from "@/lib/engine/json/pointer";
import type { JsonObject, JsonValue } from "@/lib/engine/json/value";
import { useDesigner } from "../designer-context";

/** Parts of a contract that say nothing when they are empty. */
const OPTIONAL_PARTS = ["annotations", "policy", "examples", "prompts", "errors", "deprecated"];

interface Place {
  value: JsonValue | undefined;
  /** The value, or an empty object when it is something else. */
  object: JsonObject;
  /** Undefined removes the place. */
  set: (value: JsonValue | undefined) => void;
  update: (edit: (object: JsonObject) => JsonValue) => void;
  /** Why the value makes the contract malformed. */
  fault: string | undefined;
}

/** One place in the draft. Writing it touches nothing else, which is how unknown keywords survive. */
export function usePlace(pointer: string): Place {
  const { document, change, problems } = useDesigner();
  const value = getAtPointer(document, pointer);
  const [part = ""] = parsePointer(pointer);
  const write = (present: JsonObject, next: JsonValue | undefined): JsonObject => {
    const written = withValueAt(present, pointer, next);
    const isSpent = OPTIONAL_PARTS.includes(part) && isEmpty(written[part]);
    return isSpent ? withKey(written, part, undefined) : written;
  };
  return {
    value,
    object: objectOr(value),
    set: (next) => change((present) => write(present, next)),
    update: (edit) =>
      change((present) => write(present, edit(objectOr(getAtPointer(present, pointer))))),
    fault: problems.find(({ group, at }) => group === "validity" && at === pointer)?.message,
  };
}
