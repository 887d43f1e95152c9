import { addTo } from "../../json/buckets.ts";
import type { CoreNode, CoreType } from "../../schema/core.ts";
import { childrenOf } from "../../schema/graph.ts";
import type { Term, TermOf, Terms } from "./terms.ts";

/** Past this many rounds of telling recursive definitions apart, all are taken to differ. */
const MAX_ROUNDS = 8;

/** Gives each node its term, and remembers it for the next query. */
export class Translator {
  private known = new Map<CoreNode, Term>();

  constructor(private readonly terms: Terms) {}

  termsOf(nodes: readonly CoreNode[]): Term[] {
    const { order, cycleHeads } = survey(nodes, this.known);
    if (cycleHeads.length === 0) new Translation(this.terms, this.known).add(order);
    // New cycles start afresh, so that they are compared with those of earlier queries.
    else this.known = this.translateRecursive(survey(nodes, new Map()));
    return nodes.map((node) => this.known.get(node) as Term);
  }

  /**
   * Recursive definitions that are alike get one term too: they start in one class, and classes
   * are split until all members of each have the same body.
   */
  private translateRecursive({ order, cycleHeads }: Survey): Map<CoreNode, Term> {
    let classes = [cycleHeads];
    for (let round = 1; ; round++) {
      const known = new Map<CoreNode, Term>();
      for (const members of classes) {
        const reference = this.terms.recursion();
        for (const head of members) known.set(head, reference);
      }
      const translation = new Translation(this.terms, known);
      translation.add(order);
      const split = classes.flatMap((members) => {
        const byBody = new Map<Term, CoreNode[]>();
        for (const head of members) {
          const body = translation.bodyOf(head);
          (known.get(head) as TermOf<"recursion">).target = body;
          addTo(byBody, body, head);
        }
        return [...byBody.values()];
      });
      if (split.length === classes.length) return known;
      classes = round < MAX_ROUNDS ? split : cycleHeads.map((head) => [head]);
    }
  }
}

interface Survey {
  /** Each node comes after its children, apart from those that are cycle heads. */
  order: CoreNode[];
  /** Nodes that were met again inside themselves. Every cycle passes through one. */
  cycleHeads: CoreNode[];
}

/** Keeps its own stack, since references can chain through any number of properties. */
function survey(roots: readonly CoreNode[], known: ReadonlyMap<CoreNode, Term>): Survey {
  const order: CoreNode[] = [];
  const cycleHeads = new Set<CoreNode>();
  const isOpen = new Map<CoreNode, boolean>();
  const stack: { node?: CoreNode; pending: CoreNode[] }[] = [{ pending: roots.toReversed() }];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const node = top.pending.pop();
    if (node === undefined) {
      stack.pop();
      if (top.node === undefined) break;
      isOpen.set(top.node, false);
      order.push(top.node);
    } else if (isOpen.get(node)) {
      cycleHeads.add(node);
    } else if (!isOpen.has(node) && !known.has(node)) {
      isOpen.set(node, true);
      stack.push({ node, pending: childrenOf(node).reverse() });
    }
  }
  return { order, cycleHeads: [...cycleHeads] };
}

class Translation {
  constructor(
    private readonly terms: Terms,
    private readonly known: Map<CoreNode, Term>,
  ) {}

  add(order: readonly CoreNode[]): void {
    for (const node of order) {
      if (!this.known.has(node)) this.known.set(node, this.bodyOf(node));
    }
  }

  private termOf(node: CoreNode): Term {
    return this.known.get(node) as Term;
  }

  bodyOf(node: CoreNode): Term {
    this.terms.meter.spend(8);
    const parts: Term[] = [];
    this.addScalarRules(node, parts);
    this.addArrayRules(node, parts);
    this.addObjectRules(node, parts);
    this.addCombinators(node, parts);
    return this.terms.and(parts);
  }

  private typeOf(type: CoreType): Term {
    const { terms } = this;
    if (type !== "integer") return terms.type(type);
    return terms.and([terms.type("number"), terms.multipleOf(1)]);
  }

  private addScalarRules(node: CoreNode, parts: Term[]): void {
    const { terms } = this;
    if (node.types) parts.push(terms.or(node.types.map((type) => this.typeOf(type))));
    if (node.values) parts.push(terms.oneOfValues(node.values));

    const { minimum, maximum, exclusiveMinimum, exclusiveMaximum } = node;
    if (minimum !== undefined) parts.push(terms.bound("minimum", minimum, false));
    if (maximum !== undefined) parts.push(terms.bound("maximum", maximum, false));
    if (exclusiveMinimum !== undefined) parts.push(terms.bound("minimum", exclusiveMinimum, true));
    if (exclusiveMaximum !== undefined) parts.push(terms.bound("maximum", exclusiveMaximum, true));
    if (node.multipleOf !== undefined) parts.push(terms.multipleOf(node.multipleOf));

    if (node.minLength !== undefined) parts.push(terms.minSize("string", node.minLength));
    if (node.maxLength !== undefined) parts.push(terms.maxSize("string", node.maxLength));
    if (node.pattern) parts.push(terms.pattern(node.pattern));
    if (node.format) parts.push(terms.format(node.format));
  }

  private addArrayRules(node: CoreNode, parts: Term[]): void {
    const { terms } = this;
    node.prefixItems?.forEach((item, index) => {
      parts.push(terms.item(index, this.termOf(item)));
    });
    if (node.items) {
      const from = node.prefixItems?.length ?? 0;
      parts.push(terms.fewItems(from, terms.not(this.termOf(node.items)), 0));
    }
    if (node.contains) {
      const { min, max } = node.contains;
      const value = this.termOf(node.contains.node);
      parts.push(terms.fewItems(0, value, max));
      if (min > 0) {
        const hasEnough = terms.not(terms.fewItems(0, value, min - 1));
        parts.push(terms.implies(terms.type("array"), hasEnough));
      }
    }
    if (node.minItems !== undefined) parts.push(terms.minSize("array", node.minItems));
    if (node.maxItems !== undefined) parts.push(terms.maxSize("array", node.maxItems));
    if (node.uniqueItems) parts.push(terms.unique());
  }

  private addObjectRules(node: CoreNode, parts: Term[]): void {
    const { terms } = this;
    for (const [key, value] of node.properties ?? []) {
      parts.push(terms.field(key, this.termOf(value)));
    }
    for (const { pattern, node: value } of node.patternProperties ?? []) {
      parts.push(terms.everyField(terms.pattern(pattern), this.termOf(value)));
    }
    if (node.additionalProperties) {
      const declared = terms.or([
        terms.oneOfValues([...(node.properties?.keys() ?? [])]),
        ...(node.patternProperties ?? []).map(({ pattern }) => terms.pattern(pattern)),
      ]);
      parts.push(terms.everyField(terms.not(declared), this.termOf(node.additionalProperties)));
    }
    if (node.propertyNames) {
      parts.push(terms.everyField(terms.not(this.termOf(node.propertyNames)), terms.never));
    }
    if (node.required) parts.push(terms.implies(terms.type("object"), this.hasAll(node.required)));
    if (node.minProperties !== undefined) parts.push(terms.minSize("object", node.minProperties));
    if (node.maxProperties !== undefined) parts.push(terms.maxSize("object", node.maxProperties));
    for (const [key, needed] of node.dependentRequired ?? []) {
      parts.push(terms.implies(terms.hasField(key), this.hasAll(needed)));
    }
    for (const [key, dependent] of node.dependentSchemas ?? []) {
      parts.push(terms.implies(terms.hasField(key), this.termOf(dependent)));
    }
  }

  private hasAll(keys: readonly string[]): Term {
    return this.terms.and(keys.map((key) => this.terms.hasField(key)));
  }

  private addCombinators(node: CoreNode, parts: Term[]): void {
    const { terms } = this;
    for (const member of node.allOf ?? []) parts.push(this.termOf(member));
    if (node.anyOf) parts.push(terms.or(node.anyOf.map((branch) => this.termOf(branch))));
    if (node.oneOf) parts.push(terms.exactlyOne(node.oneOf.map((branch) => this.termOf(branch))));
    if (node.not) parts.push(terms.not(this.termOf(node.not)));
    if (node.conditional) {
      const { then, else: otherwise } = node.conditional;
      const condition = this.termOf(node.conditional.if);
      if (then) parts.push(terms.implies(condition, this.termOf(then)));
      if (otherwise) parts.push(terms.or([condition, this.termOf(otherwise)]));
    }
  }
}
