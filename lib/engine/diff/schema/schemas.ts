import type { ContractContext } from "../../contract/types.ts";
import { type JsonValue, jsonEqual } from "../../json/value.ts";
import { ANYTHING } from "../../schema/build.ts";
import { type CoreNode, isFalseNode } from "../../schema/core.ts";
import { SchemaError } from "../../schema/error.ts";
import type { Schema } from "../../schema/types.ts";
import { type Both, mapBoth, type Version } from "../change.ts";
import { type Change, mayBreak } from "../types.ts";
import { Judge, type Ruling, wholeEdit } from "./judge.ts";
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
  try {
    const prepared = forBoth((version) => new Prepared(schemas[version], contexts[version]));
    if (jsonEqual(prepared.before.bundled, prepared.after.bundled)) return [];
    const asWritten = changesBetween(prepared, comparison);
    const changes = [...asWritten, ...breaksInOtherDialects(prepared, comparison, asWritten)];
    return changes.length > 0 ? changes : [respelled(comparison)];
  } catch (error) {
    if (!(error instanceof InvalidVersion)) throw error;
    return [invalidSchema(comparison, error)];
  }
}

class InvalidVersion extends Error {
  constructor(
    readonly version: Version,
    cause: SchemaError,
  ) {
    super(cause.message);
  }
}

/** Says which version it was, if one cannot be compiled. */
function forBoth<Value>(make: (version: Version) => Value): Both<Value> {
  return mapBoth({ before: undefined, after: undefined }, (_, version) => {
    try {
      return make(version);
    } catch (error) {
      throw error instanceof SchemaError ? new InvalidVersion(version, error) : error;
    }
  });
}

function changesBetween(prepared: Both<Prepared>, comparison: SchemaComparison): Change[] {
  const roots = forBoth((version) => prepared[version].lower());
  return changesOf(rulingsOn(comparison, prepared, roots), comparison, prepared);
}

/**
 * In 2020-12, and so to our validator, `nullable` and `dependencies` only describe. Many servers
 * and clients obey them, so what breaks under either reading is a break.
 */
function breaksInOtherDialects(
  prepared: Both<Prepared>,
  comparison: SchemaComparison,
  known: readonly Change[],
): Change[] {
  const differs = mapBoth(prepared, (version) => version.readAsImportDoes());
  if (!differs.before && !differs.after) return [];
  const keyOf = ({ id, pointer }: Change): string => `${id} ${pointer}`;
  const told = new Set(known.filter(({ severity }) => mayBreak(severity)).map(keyOf));
  const remark = "That holds where keywords of other dialects, such as `nullable`, are obeyed.";
  return changesBetween(prepared, comparison)
    .filter((change) => mayBreak(change.severity) && !told.has(keyOf(change)))
    .map((change) => ({ ...change, message: `${change.message} ${remark}` }));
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
  const written =
    walk.admissions.length > 0 ? { ...roots, before: prepared.before.lower() } : roots;

  const isWholePayload = typeName === undefined;
  const judge = new Judge({ roots, written, side, hints, isWholePayload, routes: walk.routes });
  const rulings = judge.ruleOn(edits, walk.root);
  if (walk.isComplete) return rulings;
  const edit = wholeEdit(walk.root, "Parts of the schema were not compared.");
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
    const declared = node.properties?.get(name);
    const rule = declared ?? node.additionalProperties;
    // A rewritten `unevaluatedProperties` refuses by name the fields of other branches.
    const isWritten = declared !== undefined && declared.pointer !== node.pointer;
    if (rule === undefined || !isFalseNode(rule) || isWritten) continue;
    node.properties = new Map([...(node.properties ?? []), [name, ANYTHING]]);
  }
}

function subjectOf({ side, typeName }: SchemaComparison): string {
  return typeName === undefined ? `${side} schema` : "type";
}

function invalidSchema(
  comparison: SchemaComparison,
  { version, message: reason }: InvalidVersion,
): Change {
  const { side, pointer } = comparison;
  const subject = `${version === "before" ? "old" : "new"} ${subjectOf(comparison)}`;
  const message = `The ${subject} cannot be compiled, so nothing is proved. ${reason}`;
  return { id: "schema-invalid", severity: "unknown", message, pointer, side };
}

function respelled(comparison: SchemaComparison): Change {
  const { side, pointer } = comparison;
  const message = `The ${subjectOf(comparison)} is written differently, to the same effect.`;
  const places = { pointer, beforePointer: pointer, afterPointer: pointer };
  return { id: "schema-respelled", severity: "safe", message, ...places, side };
}
