import type { ContractContext } from "../../contract/types.ts";
import { type JsonValue, jsonEqual } from "../../json/value.ts";
import { type CoreNode, isFalseNode } from "../../schema/core.ts";
import { SchemaError } from "../../schema/error.ts";
import type { Schema } from "../../schema/types.ts";
import { type Both, mapBoth, type Version } from "../change.ts";
import type { Change } from "../types.ts";
import { Judge, type Ruling } from "./judge.ts";
import { ANYTHING } from "./nodes.ts";
import type { Side } from "./place.ts";
import { Prepared } from "./prepare.ts";
import { changesOf } from "./report.ts";
import { strayWordingEdits, Wording } from "./stray-wording.ts";
import { EditWalk } from "./walk.ts";

export interface SchemaComparison {
  schemas: Both<Schema>;
  contexts: Both<ContractContext>;
  side: Side;
  /** Where the schemas stand in their contracts. */
  pointer: string;
  /** Payloads for witnesses to borrow from. */
  hints: readonly JsonValue[];
  /** Set when the schemas are a reference to this shared type. */
  typeName?: string;
}

/** One change for each edit between two versions of a schema, each with its own verdict. */
export function diffSchemas(comparison: SchemaComparison): Change[] {
  const { schemas, contexts } = comparison;
  let version: Version = "before";
  const inTurn = <Value>(make: (current: Version) => Value): Both<Value> =>
    mapBoth(schemas, (_, current) => {
      version = current;
      return make(current);
    });
  let prepared: Both<Prepared>;
  let roots: Both<CoreNode>;
  try {
    prepared = inTurn((current) => new Prepared(schemas[current], contexts[current]));
    if (jsonEqual(prepared.before.bundled, prepared.after.bundled)) return [];
    roots = inTurn((current) => prepared[current].lower());
  } catch (error) {
    if (!(error instanceof SchemaError)) throw error;
    return [invalidSchema(comparison, version, error)];
  }
  const changes = changesOf(rulingsOn(comparison, prepared, roots), comparison, prepared);
  return changes.length > 0 ? changes : [respelled(comparison)];
}

function rulingsOn(
  { side, hints, typeName }: SchemaComparison,
  prepared: Both<Prepared>,
  roots: Both<CoreNode>,
): Ruling[] {
  const wording = mapBoth(prepared, ({ bundled }) => new Wording(bundled));
  const walk = new EditWalk(roots, {
    side,
    typeName,
    // A shared type's own wording is reviewed with the type.
    isUnseen: (node, value) =>
      !prepared.after.sharedTypeAt(node.pointer) && !wording.before.includes(value),
  });
  const edits = [...walk.edits, ...strayWordingEdits(walk, roots, wording)];
  for (const { nodes, name } of walk.admissions) admitField(nodes, name);

  const rulings = new Judge({ roots, side, hints, isWholePayload: typeName === undefined }).ruleOn(
    edits,
    walk.root,
  );
  if (walk.isComplete) return rulings;
  const message = "Parts of the schema were not compared.";
  const edit = {
    id: "schema-changed",
    message,
    place: walk.root,
    pointers: { before: "", after: "" },
  } as const;
  return [
    ...rulings,
    { edit, severity: "unknown", reason: "Its versions combine in too many ways." },
  ];
}

/**
 * A new result field is never a break in itself, so the proof reads the old schema as if it had
 * allowed the field. The graph is this comparison's own, and no search has seen it yet.
 */
function admitField(nodes: readonly CoreNode[], name: string): void {
  for (const node of nodes) {
    const isClosed = node.additionalProperties && isFalseNode(node.additionalProperties);
    if (!isClosed || node.properties?.has(name)) continue;
    node.properties = new Map([...(node.properties ?? []), [name, ANYTHING]]);
  }
}

function subjectOf({ side, typeName }: SchemaComparison): string {
  return typeName === undefined ? `${side} schema` : "type";
}

function invalidSchema(comparison: SchemaComparison, version: Version, error: SchemaError): Change {
  const { side, pointer } = comparison;
  const subject = `${version === "before" ? "old" : "new"} ${subjectOf(comparison)}`;
  const message = `The ${subject} cannot be compiled, so nothing is proved. ${error.message}`;
  return { id: "schema-invalid", severity: "unknown", message, pointer, side };
}

function respelled(comparison: SchemaComparison): Change {
  const { side, pointer } = comparison;
  const message = `The ${subjectOf(comparison)} is written differently, to the same effect.`;
  const places = { pointer, beforePointer: pointer, afterPointer: pointer };
  return { id: "schema-respelled", severity: "safe", message, ...places, side };
}
