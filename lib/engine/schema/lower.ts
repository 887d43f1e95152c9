import type { ContractContext } from "../contract/types.ts";
import { inCurrentDialect } from "../import/upgrade.ts";
import { bundleSchema } from "../shared/bundle.ts";
import { countOf, excerptOf } from "../text/phrases.ts";
import { addOwnConstraints } from "./constraints.ts";
import { type CoreNode, createNode } from "./core.ts";
import { type Place, type Report, type Resource, SchemaDocument } from "./document.ts";
import { SchemaError } from "./error.ts";
import { LIMITS } from "./limits.ts";
import { Meter, UndecidedError } from "./meter.ts";
import { compilePattern } from "./pattern.ts";
import { assertReferencesEnd, assertWithinSizeLimits, pastLimit } from "./size.ts";
import type { Schema } from "./types.ts";
import { rewriteUnevaluated, type UnevaluatedKeywords } from "./unevaluated.ts";
import { isSchema } from "./walk.ts";

const throwProblem: Report = (problem) => {
  throw new SchemaError(problem);
};

/** Lowers a schema to the core form, or throws `SchemaError`. It generates no code. */
export function lowerSchema(schema: Schema, context?: ContractContext): CoreNode {
  return lowerPrepared(prepareSchema(schema, context));
}

/** The schema in 2020-12 with its shared types bundled, known to be within the size limits. */
export function prepareSchema(schema: Schema, context?: ContractContext): Schema {
  if (!isSchema(schema)) {
    const found = Array.isArray(schema) ? "a list" : excerptOf(schema);
    const message = `A schema must be an object, true or false, not ${found}.`;
    throw new SchemaError({ pointer: "", code: "invalid-schema", message });
  }
  assertWithinSizeLimits(schema);
  const current = inCurrentDialect(schema);
  const bundled = bundleSchema(current, context);
  if (bundled !== current) assertWithinSizeLimits(bundled);
  return bundled;
}

/** Problems that leave the rest readable go to `report`; a limit or a cycle always throws. */
export function lowerPrepared(schema: Schema, report = throwProblem): CoreNode {
  try {
    return new Lowering(schema, report).run();
  } catch (error) {
    if (!(error instanceof UndecidedError)) throw error;
    throw pastLimit("A pattern takes too many steps to match the schema's own property names.");
  }
}

/**
 * The dynamic anchors in force, each bound by the outermost resource entered that declares it. A
 * subschema is lowered once for each scope that reaches it, which makes `$dynamicRef` static.
 */
class Scope {
  readonly nodes = new Map<Place, CoreNode>();
  private readonly entered = new Map<Resource, Scope>();

  constructor(readonly anchors: ReadonlyMap<string, Place> = new Map()) {}

  enter(resource: Resource): Scope {
    if (resource.dynamicAnchors.size === 0) return this;
    let scope = this.entered.get(resource);
    if (scope === undefined) {
      const anchors = new Map([...resource.dynamicAnchors, ...this.anchors]);
      scope = anchors.size === this.anchors.size ? this : new Scope(anchors);
      this.entered.set(resource, scope);
    }
    return scope;
  }
}

class Lowering {
  private readonly document: SchemaDocument;
  /** A queue, and not recursion, since references can chain through any number of properties. */
  private readonly queue: { node: CoreNode; place: Place; scope: Scope }[] = [];
  private readonly unevaluated: UnevaluatedKeywords = new Map();
  private hasReferences = false;
  private nodeCount = 0;

  constructor(schema: Schema, report: Report) {
    this.document = new SchemaDocument(schema, report, () => this.countNodes(1));
    // Indexing and lowering meet the same subschemas, so each has the whole limit.
    this.nodeCount = 0;
  }

  run(): CoreNode {
    const root = this.nodeAt(this.document.root, new Scope());
    for (const { node, place, scope } of this.queue) {
      if (place.schema === false) node.types = [];
      addOwnConstraints(node, place.keywords);
      this.addReferences(node, place, scope);
      this.addChildren(node, place, scope);
    }
    if (this.hasReferences) assertReferencesEnd(this.queue.map(({ node }) => node));

    const meter = new Meter();
    const rewrites = [...this.unevaluated.keys()].map((owner) => ({
      owner,
      nodes: (["unevaluatedProperties", "unevaluatedItems"] as const).flatMap(
        (keyword) =>
          rewriteUnevaluated(
            owner,
            keyword,
            this.unevaluated,
            (count) => this.countNodes(count),
            meter,
          ) ?? [],
      ),
    }));
    for (const { owner, nodes } of rewrites) {
      if (nodes.length > 0) owner.allOf = [...(owner.allOf ?? []), ...nodes];
    }
    return root;
  }

  private countNodes(count: number): void {
    this.nodeCount += count;
    if (this.nodeCount <= LIMITS.schemaNodes) return;
    throw pastLimit(
      `The schema has more than the limit of ${countOf(LIMITS.schemaNodes, "subschema")}.`,
    );
  }

  private nodeAt(place: Place, outer: Scope): CoreNode {
    const scope = outer.enter(place.resource);
    const known = scope.nodes.get(place);
    if (known) {
      known.isReused = true;
      return known;
    }
    this.countNodes(1);
    const node = createNode({}, place.pointer, place.schema);
    scope.nodes.set(place, node);
    this.queue.push({ node, place, scope });
    return node;
  }

  private addReferences(node: CoreNode, place: Place, scope: Scope): void {
    for (const keyword of ["$ref", "$dynamicRef"] as const) {
      const reference = place.keywords[keyword];
      let target = reference === undefined ? undefined : this.document.resolve(place, keyword);
      if (target === undefined) continue;
      const anchor = target.keywords.$dynamicAnchor;
      if (keyword === "$dynamicRef" && anchor && String(reference).endsWith(`#${anchor}`)) {
        target = scope.anchors.get(String(anchor)) ?? target;
      }
      this.hasReferences = true;
      node.allOf = appended(node.allOf, this.nodeAt(target, scope));
    }
  }

  private addChildren(node: CoreNode, { children, keywords }: Place, scope: Scope): void {
    const branches: Partial<Record<"if" | "then" | "else", CoreNode>> = {};
    for (const { keyword, key, place } of children) {
      const lower = (): CoreNode => this.nodeAt(place, scope);
      switch (keyword) {
        case "allOf":
        case "anyOf":
        case "oneOf":
        case "prefixItems":
          node[keyword] = appended(node[keyword], lower());
          break;
        case "properties":
        case "dependentSchemas":
          node[keyword] ??= new Map();
          (node[keyword] as Map<string, CoreNode>).set(String(key), lower());
          break;
        case "patternProperties":
          node[keyword] = appended(node[keyword], {
            pattern: compilePattern(String(key)),
            node: lower(),
          });
          break;
        case "items":
        case "additionalProperties":
        case "propertyNames":
        case "not":
          node[keyword] = lower();
          break;
        case "contains": {
          const { minContains = 1, maxContains = Number.POSITIVE_INFINITY } = keywords;
          node.contains = { node: lower(), min: Number(minContains), max: Number(maxContains) };
          break;
        }
        case "if":
        case "then":
        case "else":
          if (keywords.if !== undefined) branches[keyword] = lower();
          break;
        case "unevaluatedProperties":
        case "unevaluatedItems":
          this.unevaluated.set(node, { ...this.unevaluated.get(node), [keyword]: lower() });
          break;
      }
    }
    if (branches.if)
      node.conditional = { if: branches.if, then: branches.then, else: branches.else };
  }
}

/** Lists are read-only to everyone but the lowering that is still filling them. */
function appended<Item>(list: readonly Item[] | undefined, item: Item): Item[] {
  const items = (list ?? []) as Item[];
  items.push(item);
  return items;
}
