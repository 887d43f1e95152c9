import { ANYTHING } from "./build.ts";
import { type CoreConstraints, type CoreNode, createNode, type UnevaluatedRule } from "./core.ts";
import { LIMITS } from "./limits.ts";
import type { Meter } from "./meter.ts";
import type { Pattern } from "./pattern.ts";
import { pastLimit } from "./size.ts";
import { tagOf } from "./tags.ts";

type Keyword = UnevaluatedRule["keyword"];
export type UnevaluatedKeywords = Map<CoreNode, Partial<Record<Keyword, CoreNode>>>;

/** The conditions of which one must hold for something to be evaluated. */
type Conditions = CoreNode[] | "always";

/** Naming a property in a rewritten node costs far less than a node does. */
const NODES_PER_NAME = 0.1;

/**
 * A node of plain keywords that stands for an `unevaluated*` keyword, given that the rest of its
 * owner passes. It says of each property or item: a condition that evaluates it holds, or it
 * passes the keyword's schema.
 */
export function rewriteUnevaluated(
  owner: CoreNode,
  keyword: Keyword,
  all: UnevaluatedKeywords,
  countNodes: (count: number) => void,
  meter: Meter,
): CoreNode | undefined {
  const rest = all.get(owner)?.[keyword];
  if (rest === undefined || rest.source === true) return undefined;
  return new Rewrite(owner, keyword, rest, all, countNodes, meter).run();
}

function note<Key>(index: Map<Key, Conditions>, key: Key, when: CoreNode | undefined): void {
  const known = index.get(key) ?? [];
  if (known === "always" || when === undefined) {
    index.set(key, "always");
  } else {
    known.push(when);
    index.set(key, known);
  }
}

class Rewrite {
  private readonly parents = new Map<CoreNode, { parent: CoreNode; guard?: CoreNode }[]>();
  private readonly conditions = new Map<CoreNode, CoreNode | undefined>();

  constructor(
    private readonly owner: CoreNode,
    private readonly keyword: Keyword,
    private readonly rest: CoreNode,
    private readonly all: UnevaluatedKeywords,
    private readonly countNodes: (count: number) => void,
    private readonly meter: Meter,
  ) {}

  run(): CoreNode | undefined {
    const evaluators = this.findEvaluators();
    const complete = evaluators.filter(({ evaluatesAll }) => evaluatesAll);
    const escapes = complete.flatMap(({ when }) => when ?? []);
    if (escapes.length < complete.length) return undefined;

    this.rest.isReused = true;
    const clauses =
      this.keyword === "unevaluatedItems"
        ? this.itemClauses(evaluators)
        : this.propertyClauses(evaluators);
    const node = this.make(
      escapes.length === 0
        ? { allOf: clauses }
        : { anyOf: [...escapes, this.make({ allOf: clauses })] },
    );
    node.standsFor = { keyword: this.keyword, node: this.rest, evaluators };
    return node;
  }

  private make(constraints: CoreConstraints): CoreNode {
    this.countNodes(1);
    return createNode(constraints, this.rest.pointer);
  }

  private either(options: CoreNode[]): CoreNode {
    this.countNodes(options.length * NODES_PER_NAME);
    return options.length === 1 && options[0] ? options[0] : this.make({ anyOf: options });
  }

  private evaluatesEverything(node: CoreNode): boolean {
    const ownRest = this.keyword === "unevaluatedItems" ? node.items : node.additionalProperties;
    const hasKeyword = node !== this.owner && this.all.get(node)?.[this.keyword] !== undefined;
    return ownRest !== undefined || hasKeyword;
  }

  private evaluatesSomething(node: CoreNode): boolean {
    const some =
      this.keyword === "unevaluatedItems"
        ? (node.prefixItems ?? node.contains)
        : (node.properties ?? node.patternProperties);
    return some !== undefined || this.evaluatesEverything(node);
  }

  private findEvaluators(): UnevaluatedRule["evaluators"] {
    this.parents.set(this.owner, []);
    for (const parent of this.parents.keys()) {
      if (this.evaluatesEverything(parent)) continue;
      for (const [child, guard] of this.guardedChildren(parent)) {
        this.countNodes(NODES_PER_NAME);
        const edges = this.parents.get(child) ?? [];
        edges.push({ parent, guard });
        this.parents.set(child, edges);
      }
    }
    return [...this.parents.keys()]
      .filter((node) => this.evaluatesSomething(node))
      .map((node) => ({
        node,
        when: this.conditionOf(node),
        evaluatesAll: this.evaluatesEverything(node),
      }));
  }

  /** The children whose evaluation counts, each with what must hold for it to count. */
  private *guardedChildren(node: CoreNode): Iterable<[CoreNode, CoreNode | undefined]> {
    for (const child of node.allOf ?? []) yield [child, undefined];
    for (const branches of [node.anyOf ?? [], node.oneOf ?? []]) {
      // Given that the union passes, its tag says which branch did, at far less cost than the branch.
      const tag = this.keyword === "unevaluatedProperties" ? tagOf(node, branches) : undefined;
      for (const [index, child] of branches.entries()) {
        const selection = tag && new Map([[tag.name, this.make({ values: tag.values[index] })]]);
        yield [child, selection ? this.make({ properties: selection }) : child];
      }
    }
    for (const [name, child] of node.dependentSchemas ?? []) {
      yield [child, this.make({ types: ["object"], required: [name] })];
    }
    const { conditional } = node;
    if (conditional === undefined) return;
    yield [conditional.if, conditional.if];
    if (conditional.then) yield [conditional.then, conditional.if];
    if (conditional.else) yield [conditional.else, this.make({ not: conditional.if })];
  }

  /** Built once for each node, so that shared definitions do not multiply the conditions. */
  private conditionOf(node: CoreNode): CoreNode | undefined {
    if (node === this.owner || this.conditions.has(node)) return this.conditions.get(node);
    const routes = (this.parents.get(node) ?? []).map(({ parent, guard }) => {
      if (guard) guard.isReused = true;
      const above = this.conditionOf(parent);
      return above && guard ? this.make({ allOf: [above, guard] }) : (above ?? guard);
    });
    const condition = routes.includes(undefined) ? undefined : this.either(routes as CoreNode[]);
    if (condition) condition.isReused = true;
    this.conditions.set(node, condition);
    return condition;
  }

  /**
   * One case for each set of conditional matchers: it applies when no matcher outside the set is
   * active, which is what `unless` rules out.
   */
  private casesOf<Matcher>(
    matchers: Map<Matcher, Conditions>,
  ): { active: Matcher[]; unless: CoreNode[] }[] {
    let cases = [{ active: [] as Matcher[], unless: [] as CoreNode[] }];
    for (const [matcher, conditions] of matchers) {
      const without =
        conditions === "always"
          ? []
          : cases.map(({ active, unless }) => ({
              active: [...active],
              unless: [...unless, ...conditions],
            }));
      for (const { active } of cases) active.push(matcher);
      this.countNodes(cases.length * NODES_PER_NAME);
      cases = [...cases, ...without];
      if (cases.length > 2 ** LIMITS.conditionalEvaluators) {
        const limit = `the limit of ${LIMITS.conditionalEvaluators} conditional patterns or contains`;
        throw pastLimit(`${this.keyword} depends on more than ${limit}.`, this.rest.pointer);
      }
    }
    return cases;
  }

  private propertyClauses(evaluators: UnevaluatedRule["evaluators"]): CoreNode[] {
    const names = new Map<string, Conditions>();
    const patternsBySource = new Map<string, Pattern>();
    const patterns = new Map<Pattern, Conditions>();
    for (const { node, when } of evaluators) {
      this.countNodes((node.properties?.size ?? 0) * NODES_PER_NAME);
      for (const name of node.properties?.keys() ?? []) note(names, name, when);
      for (const { pattern } of node.patternProperties ?? []) {
        const first = patternsBySource.get(pattern.source) ?? pattern;
        patternsBySource.set(pattern.source, first);
        note(patterns, first, when);
      }
    }

    const properties = new Map([...names.keys()].map((name) => [name, ANYTHING]));
    const clauses = this.casesOf(patterns).map(({ active, unless }) => {
      const matched = active.map((pattern) => ({ pattern, node: ANYTHING }));
      const patternProperties = matched.length > 0 ? matched : undefined;
      const closed = this.make({ properties, patternProperties, additionalProperties: this.rest });
      return this.either([...unless, closed]);
    });
    // Names that one condition evaluates, such as the fields of a branch, share a clause.
    const groups = new Map<CoreNode | string, { routes: CoreNode[]; names: string[] }>();
    for (const [name, conditions] of names) {
      this.countNodes(patterns.size * NODES_PER_NAME);
      const byPattern = [...patterns].filter(([pattern]) => pattern.test(name, this.meter));
      const routes = [conditions, ...byPattern.map(([, others]) => others)].flat();
      if (!routes.every((route) => route !== "always")) continue;
      const key = routes.length === 1 && routes[0] ? routes[0] : name;
      const group = groups.get(key) ?? { routes, names: [] };
      group.names.push(name);
      groups.set(key, group);
    }
    for (const { routes, names: conditional } of groups.values()) {
      const unevaluated = this.make({
        properties: new Map(conditional.map((name) => [name, this.rest])),
      });
      clauses.push(this.either([unevaluated, ...routes]));
    }
    return clauses;
  }

  private itemClauses(evaluators: UnevaluatedRule["evaluators"]): CoreNode[] {
    const lengths = new Map<number, Conditions>([[0, "always"]]);
    const contained = new Map<CoreNode, Conditions>();
    for (const { node, when } of evaluators) {
      if (node.prefixItems) note(lengths, node.prefixItems.length, when);
      if (node.contains) note(contained, node.contains.node, when);
    }

    const cases = this.casesOf(contained);
    return [...lengths.keys()].flatMap((length) => {
      const longer = [...lengths]
        .filter(([other]) => other > length)
        .flatMap<CoreNode | "always">(([, conditions]) => conditions);
      if (longer.includes("always")) return [];
      this.countNodes(length * NODES_PER_NAME);
      const prefixItems = length > 0 ? Array.from({ length }, () => ANYTHING) : undefined;
      return cases.map(({ active, unless }) => {
        for (const node of active) node.isReused = true;
        const closed = this.make({ prefixItems, items: this.either([...active, this.rest]) });
        return this.either([...(longer as CoreNode[]), ...unless, closed]);
      });
    });
  }
}
