import { describeValue } from "../explain/wording.ts";
import { parsePointer } from "../json/pointer.ts";
import { omitKeys } from "../json/value.ts";
import { type CoreNode, createNode } from "../schema/core.ts";
import { childrenOf, nodesReached, usesOf } from "../schema/graph.ts";
import { UndecidedError } from "../schema/meter.ts";
import { isUnconstrained, ownKeywordsOf, targetOf, typesOf } from "../schema/shape.ts";
import { pastLimit } from "../schema/size.ts";
import type { SchemaObject } from "../schema/types.ts";
import { walkSchema } from "../schema/walk.ts";
import { annotate, annotationsOf } from "./annotations.ts";
import { type Dialect, PLAIN } from "./dialects.ts";
import { rebuild, writeEncoded } from "./rebuild.ts";
import { dropFromRoot } from "./restate.ts";
import type { Shape } from "./restore.ts";
import {
  AttemptFailed,
  type LossCode,
  type Translation,
  type Written,
  withSentences,
} from "./translation.ts";
import type { Loss } from "./types.ts";
import { suitsVerbatim, writeVerbatim } from "./verbatim.ts";

export interface Translated extends Written {
  /** Pointers are places in the schema. */
  losses: Loss[];
}

interface Attempt {
  isVerbatim: boolean;
  /** Objects, arrays and unions nested deeper than this are cut. */
  deepest: number;
  mostNodes: number;
  endsAtFirstLoss?: boolean;
}

const DEEPEST = 128;
/** References written out in place can multiply, so each attempt that grows too large cuts sooner. */
const DEPTHS = [DEEPEST, 12, 8, 6, 4, 2];
const LEAST_ALLOWANCE = 3_000;
const GROWTH_ALLOWED = 3;
/** Subschemas of a schema that is spelt out in a description. */
const MOST_SPELT_NODES = 100;

/** A schema whose root is an object, in a target's dialect. Its notes are for the tool's description. */
export function translate(root: CoreNode, dialect: Dialect): Translated {
  const uses = usesOf(root, writtenChildrenOf);
  const lastResort = { isVerbatim: false, deepest: 0, mostNodes: Number.POSITIVE_INFINITY };
  return (
    firstToSucceed(root, dialect, uses, { depths: DEPTHS }) ??
    new Translator(dialect, lastResort, uses).writeRoot(root)
  );
}

/** The same, but only if nothing is lost. Finding that out is far quicker than a lossy translation. */
export function translateExactly(root: CoreNode, dialect: Dialect): Translated | undefined {
  return firstToSucceed(root, dialect, usesOf(root, writtenChildrenOf), {
    depths: [DEEPEST],
    endsAtFirstLoss: true,
  });
}

function firstToSucceed(
  root: CoreNode,
  dialect: Dialect,
  uses: ReadonlyMap<CoreNode, number>,
  { depths, endsAtFirstLoss }: { depths: number[]; endsAtFirstLoss?: boolean },
): Translated | undefined {
  const mostNodes = Math.max(LEAST_ALLOWANCE, GROWTH_ALLOWED * uses.size);
  const attempts = depths.map((deepest) => ({ isVerbatim: false, deepest, mostNodes }));
  if (dialect.keywords === "all" && suitsVerbatim([...uses.keys()]))
    attempts.unshift({ isVerbatim: true, deepest: DEEPEST, mostNodes });
  for (const attempt of attempts) {
    try {
      return new Translator(dialect, { ...attempt, endsAtFirstLoss }, uses).writeRoot(root);
    } catch (error) {
      if (error instanceof UndecidedError)
        throw pastLimit(
          "The schema's patterns take too many steps to match its own names and values.",
        );
      if (!(error instanceof AttemptFailed)) throw error;
    }
  }
  return undefined;
}

/** The subschemas as their author wrote them, before `unevaluated*` was rewritten. */
function writtenChildrenOf(node: CoreNode): CoreNode[] {
  return childrenOf(node).map((child) => child.standsFor?.node ?? child);
}

const PLAIN_ROOT = new Set([
  "types",
  "properties",
  "required",
  "additionalProperties",
  "patternProperties",
  "propertyNames",
  "minProperties",
  "maxProperties",
]);
const DEFINITIONS = "#/$defs/";

class Translator implements Translation {
  private readonly losses = new Map<string, Loss>();
  private readonly definitions = new Map<
    CoreNode,
    { name: string; schema?: SchemaObject; shape: Shape }
  >();
  private readonly names = new Set<string>();
  /** The nodes that are being written, outermost first. */
  private readonly open: CoreNode[] = [];
  private count = 0;

  constructor(
    readonly dialect: Dialect,
    private readonly attempt: Attempt,
    private readonly uses: ReadonlyMap<CoreNode, number>,
  ) {}

  lose(pointer: string, code: LossCode, message: string): void {
    if (this.attempt.endsAtFirstLoss) throw new AttemptFailed();
    const key = `${code} ${pointer}`;
    if (!this.losses.has(key)) this.losses.set(key, { pointer, code, message });
  }

  writeRoot(root: CoreNode): Translated {
    const isPlain =
      this.attempt.isVerbatim && ownKeywordsOf(root).every((keyword) => PLAIN_ROOT.has(keyword));
    const written = isPlain ? writeVerbatim(this, root) : rebuild(this, root, true);
    const { schema } = written;
    schema.type = "object";
    schema.properties ??= {};
    dropFromRoot(this, written, root);
    const $defs = this.definitionsUsedBy(schema);
    if (Object.keys($defs).length > 0) schema.$defs = $defs;
    return { ...written, losses: [...this.losses.values()] };
  }

  write(node: CoreNode): Written {
    if (++this.count > this.attempt.mostNodes) throw new AttemptFailed();
    return described(this.writeUse(node));
  }

  spell(node: CoreNode): string | undefined {
    const hasFields = (inner: CoreNode): boolean => (inner.properties?.size ?? 0) > 0;
    if (!nodesReached([node], writtenChildrenOf).some(hasFields)) return undefined;
    for (const deepest of DEPTHS) {
      const attempt = { isVerbatim: false, deepest, mostNodes: MOST_SPELT_NODES };
      try {
        const { schema } = new Translator(PLAIN, attempt, this.uses).write(node);
        return JSON.stringify(omitKeys(schema, [...annotationsOf(node).keys()]));
      } catch (error) {
        if (!(error instanceof AttemptFailed)) throw error;
      }
    }
    return undefined;
  }

  private writeUse(node: CoreNode): Written {
    const target = targetOf(node);
    const isShared = (this.uses.get(target) ?? 0) > 1 && childrenOf(target).length > 0;
    if (isShared && this.dialect.references !== "none") return this.writeReference(node, target);
    if (target === node || !this.attempt.isVerbatim) return this.writeInPlace(node, target);
    const written = this.writeInPlace(target, target);
    annotate(this, written, node);
    return written;
  }

  private writeInPlace(node: CoreNode, target: CoreNode): Written {
    // A node made by merging is new each time, and is known by what it merges.
    const identities =
      target.source === true && target.allOf ? target.allOf.map(targetOf) : [target];
    const isRecursive = identities.every((identity) => this.open.includes(identity));
    const isTooDeep = this.open.length >= this.attempt.deepest;
    if ((isRecursive || isTooDeep) && childrenOf(target).length > 0) return this.writeCut(node);

    const outer = this.open.length;
    this.open.push(...identities);
    const written =
      this.attempt.isVerbatim && (node.source !== true || isUnconstrained(node))
        ? writeVerbatim(this, node)
        : rebuild(this, node);
    this.open.length = outer;
    return written;
  }

  private writeReference(node: CoreNode, target: CoreNode): Written {
    let definition = this.definitions.get(target);
    if (definition === undefined) {
      definition = { name: this.freeName(target), shape: {} };
      this.definitions.set(target, definition);
      // A definition stands apart from the place that first used it.
      const outer = this.open.splice(0);
      const { schema, shape } = described(this.writeInPlace(target, target));
      this.open.push(...outer);
      definition.schema = schema;
      Object.assign(definition.shape, shape);
    } else if (definition.schema === undefined && this.dialect.references === "acyclic") {
      return this.writeCut(node);
    }
    const written: Written = {
      schema: { $ref: DEFINITIONS + definition.name },
      shape: definition.shape,
      notes: [],
    };
    const inherited = annotationsOf(target);
    annotate(
      this,
      written,
      node,
      new Map(
        [...annotationsOf(node)].filter(([keyword, value]) => inherited.get(keyword) !== value),
      ),
    );
    return written;
  }

  private writeCut(node: CoreNode): Written {
    if (this.attempt.isVerbatim) throw new AttemptFailed();
    const { label, strict } = this.dialect;
    const outcome = strict ? "it is sent as JSON text" : "only its type is stated";
    this.lose(
      node.pointer,
      "cut-recursion",
      `${label} cannot follow this schema any deeper, so from here ${outcome}.`,
    );
    const written = strict
      ? writeEncoded(this, node)
      : rebuild(this, createNode({ types: typesOf(node) }, node.pointer));
    if (!strict) written.notes.push(`Must be ${describeValue(node)}.`);
    annotate(this, written, node);
    return written;
  }

  private freeName({ pointer }: CoreNode): string {
    const stem = parsePointer(pointer).at(-1)?.replace(/\W/g, "_").slice(0, 56) || "Root";
    let name = stem;
    for (let suffix = this.names.size; this.names.has(name); suffix++) name = `${stem}${suffix}`;
    this.names.add(name);
    return name;
  }

  /** A union that ends up encoded leaves behind the definitions of its branches. */
  private definitionsUsedBy(root: SchemaObject): SchemaObject {
    const byReference = new Map(
      [...this.definitions.values()].map((each) => [DEFINITIONS + each.name, each]),
    );
    const used = new Map<string, SchemaObject>([["", root]]);
    for (const schema of byReference.size > 0 ? used.values() : []) {
      walkSchema(schema, ({ $ref }) => {
        const definition = byReference.get(String($ref));
        if (definition?.schema) used.set(definition.name, definition.schema);
      });
    }
    used.delete("");
    return Object.fromEntries(used);
  }
}

function described({ schema, shape, notes }: Written): Written {
  const description = withSentences(schema.description, notes);
  return { schema: description === "" ? schema : { ...schema, description }, shape, notes: [] };
}
