import type { Contract, SharedDefinitions } from "../../contract/types.ts";
import { appendPointer, getAtPointer, parsePointer } from "../../json/pointer.ts";
import { isJsonObject, type JsonObject, omitKeys } from "../../json/value.ts";
import type { Schema, SchemaObject } from "../../schema/types.ts";
import { isSchema, transformSchema } from "../../schema/walk.ts";
import { sharedReferenceTo, typesUsedBy } from "../../shared/references.ts";
import { reportFaults } from "../collector.ts";
import type { Dialect } from "../dialects.ts";
import { type Notify, notifyWithin, Rejection } from "../error.ts";
import type { SettledFault } from "../faults.ts";
import { mendSchema } from "../mend-schema.ts";
import { replaceKey } from "../restate.ts";
import type { ImportNote } from "../types.ts";
import { claimName, declarationsOf, externalReference, targetOf } from "./source.ts";
import { isUnionOver, withoutUnion, withTaggedBranches } from "./unions.ts";

const INHERITED = /^\/allOf\/\d+$/;

/** Converts a document's schemas, turning each one that is referred to into a shared type. */
export class Components {
  readonly definitions: SharedDefinitions = {};
  /** What was mended in each type. */
  readonly notices = new Map<string, ImportNote[]>();
  private readonly failures = new Map<string, Rejection>();
  private readonly namesByPointer = new Map<string, string>();
  private readonly taken = new Set<string>();
  /** A parent without its union has a place that the document lacks. This leads back to the parent. */
  private readonly parentsByBase = new Map<string, string>();
  private readonly pending: string[] = [];
  private readonly dialect: Dialect;

  constructor(
    private readonly document: JsonObject,
    private readonly faults: readonly SettledFault[],
  ) {
    this.dialect = /^3(\.0|$)/.test(String(document.openapi)) ? "openapi-3.0" : "2020-12";
  }

  /** Converts the schema at a place in the document, and every type that it reaches. */
  schemaAt(pointer: string, notify: Notify): Schema {
    const schema = this.convert(pointer, notify);
    for (let next = this.pending.pop(); next !== undefined; next = this.pending.pop()) {
      this.define(next);
    }
    return schema;
  }

  /** Rejects a tool that uses a type which could not be converted, for that type's reason. */
  assertUsableBy(contract: Contract): void {
    if (this.failures.size === 0) return;
    for (const name of typesUsedBy(contract, this.definitions)) {
      const failure = this.failures.get(name);
      if (failure) throw failure;
    }
  }

  private convert(pointer: string, notify: Notify): Schema {
    const { document } = this;
    const origin = this.parentsByBase.get(pointer) ?? pointer;
    const found = getAtPointer(document, origin);
    const written = origin !== pointer && isJsonObject(found) ? withoutUnion(found) : found;
    if (!isSchema(written)) throw new Rejection(pointer, `There is no schema at #${pointer}.`);
    reportFaults(this.faults, origin, notify);

    // These rewrites read the document through references, so they come before those are renamed.
    const standard = transformSchema(mendSchema(written, notify, this.dialect), (node, place) => {
      const notifyHere = notifyWithin(place, notify);
      const twoWay = withoutOneWayRequirements(withExamples(node), document, notifyHere);
      return withTaggedBranches(twoWay, document, notifyHere);
    });
    return transformSchema(standard, (node, place) => {
      if (typeof node.$ref !== "string") return node;
      let target = targetOf(node);
      if (target === undefined) throw externalReference(origin + place, node.$ref);
      if (INHERITED.test(place) && isUnionOver(document, target, origin)) {
        target = this.baseOf(target);
        notify(place, `Inherits ${this.nameOf(target)}, its parent without the union of children.`);
      }
      return { ...node, $ref: sharedReferenceTo(this.nameOf(target)) };
    });
  }

  private baseOf(parent: string): string {
    const pointer = appendPointer(parent, "base");
    this.parentsByBase.set(pointer, parent);
    return pointer;
  }

  private nameOf(pointer: string): string {
    const known = this.namesByPointer.get(pointer);
    if (known !== undefined) return known;
    const words = parsePointer(pointer).slice(2);
    const wanted = words.filter((word) => word !== "properties" || words.length === 1).join("_");
    const name = claimName(wanted.replaceAll("-", "_"), this.taken, 100);
    this.namesByPointer.set(pointer, name);
    this.pending.push(pointer);
    return name;
  }

  private define(pointer: string): void {
    const name = this.nameOf(pointer);
    const notes: ImportNote[] = [];
    this.notices.set(name, notes);
    const notify: Notify = (place, message) =>
      notes.push({ tool: "shared", pointer: place, message });
    try {
      const notifyInType = notifyWithin(appendPointer("/$defs", name), notify);
      this.definitions[name] = this.convert(pointer, notifyInType);
    } catch (error) {
      if (!(error instanceof Rejection)) throw error;
      this.failures.set(name, new Rejection(pointer, `In the type ${name}: ${error.message}`));
    }
  }
}

function withExamples(schema: SchemaObject): SchemaObject {
  if (schema.example === undefined || "examples" in schema) return schema;
  return replaceKey(schema, "example", { examples: [schema.example] });
}

/**
 * OpenAPI requires a `readOnly` property only of responses, and a `writeOnly` one only of
 * requests. One type serves both directions here, so it can require neither.
 */
function withoutOneWayRequirements(
  schema: SchemaObject,
  document: JsonObject,
  notify: Notify,
): SchemaObject {
  const { required } = schema;
  if (!Array.isArray(required)) return schema;
  const kept = required.filter((name) => {
    if (typeof name !== "string") return true;
    const isOneWay = declarationsOf(document, schema, name).some(
      ({ readOnly, writeOnly }) => readOnly === true || writeOnly === true,
    );
    if (isOneWay) notify("/required", `Made ${name} optional: it travels in one direction only.`);
    return !isOneWay;
  });
  if (kept.length === required.length) return schema;
  return kept.length > 0 ? { ...schema, required: kept } : omitKeys(schema, ["required"]);
}
