import { canonicalJson } from "../../json/digest.ts";
import { appendPointer } from "../../json/pointer.ts";
import { isJsonObject, type JsonValue, jsonEqual } from "../../json/value.ts";
import type { CoreNode } from "../../schema/core.ts";
import { nodesReached } from "../../schema/graph.ts";
import type { Schema } from "../../schema/types.ts";
import { walkSchema } from "../../schema/walk.ts";
import { type Both, code, mapBoth, otherThan, wordRunsOf } from "../change.ts";
import { isWording } from "./edits/wording.ts";
import type { Edit } from "./place.ts";
import type { EditWalk } from "./walk.ts";

const MOST_REPORTED = 10;

interface Text {
  pointer: string;
  keyword: string;
  value: JsonValue;
}

/** All the wording in a schema. A model reads it wherever it stands, unused definitions included. */
export class Wording {
  private found?: Text[];
  private values?: Set<string>;

  constructor(private readonly schema: Schema) {}

  get texts(): Text[] {
    if (this.found) return this.found;
    const found: Text[] = [];
    walkSchema(this.schema, (node, pointer) => {
      for (const [keyword, value] of Object.entries(node)) {
        if (value !== undefined && isWording(keyword, value))
          found.push({ pointer, keyword, value });
      }
    });
    this.found = found;
    return found;
  }

  includes(value: unknown): boolean {
    this.values ??= new Set(this.texts.map((text) => canonicalJson(text.value)));
    return this.values.has(canonicalJson(value));
  }
}

/** Wording that changed where the walk does not go, such as inside `if` or an unused definition. */
export function strayWordingEdits(
  walk: EditWalk,
  roots: Both<CoreNode>,
  wording: Both<Wording>,
): Edit[] {
  const unseen = mapBoth(roots, (root, version) => {
    const nodes = nodesReached([root]).filter(({ source }) => isJsonObject(source));
    const used = new Set(nodes.map(({ pointer }) => pointer));
    const accounted = new Set(
      nodes.filter((node) => walk.accounted.has(node)).map(({ pointer }) => pointer),
    );
    // Dropping a definition that nothing used is tidying.
    const texts = wording[version].texts.filter(
      ({ pointer }) => !accounted.has(pointer) && (version === "after" || used.has(pointer)),
    );
    return new Map(
      texts.map(({ pointer, keyword, value }) => [appendPointer(pointer, keyword), value]),
    );
  });
  const strays = mapBoth(unseen, (texts, version) => {
    const other = otherThan(version);
    // A text that the other version has elsewhere only moved, unless it took another's place.
    const isStray = ([pointer, value]: [string, JsonValue]): boolean =>
      !wording[other].includes(value) || !jsonEqual(unseen[other].get(pointer) ?? value, value);
    return new Map([...texts].filter(isStray));
  });

  const pointers = [...new Set([...strays.after.keys(), ...strays.before.keys()])];
  return pointers.slice(0, MOST_REPORTED).map((pointer, index) => {
    const values = mapBoth(strays, (texts) => texts.get(pointer));
    const others = index === MOST_REPORTED - 1 ? pointers.length - MOST_REPORTED : 0;
    return {
      id: "annotation-changed",
      message: `The wording at ${code(pointer)} changed${others > 0 ? `, and in ${others} more places` : ""}.`,
      place: walk.root,
      pointers: mapBoth(values, (value) => (value === undefined ? undefined : pointer)),
      kind: "wording",
      words: wordRunsOf(values),
    };
  });
}
