import { isJsonObject, type JsonObject } from "../json/value.ts";
import type { CoreNode, UnevaluatedRule } from "../schema/core.ts";
import { requiredOf } from "../schema/shape.ts";
import { type Evaluator, hasField } from "../validate/evaluate.ts";
import { discriminatorOf } from "./discriminator.ts";
import { factAt, factsOf, type Reason } from "./facts.ts";
import { type Place, placeOf } from "./place.ts";
import { quoteGiven } from "./quote.ts";
import { type Choice, chooseBranch } from "./unions.ts";

/** A node that applies to a value, and why, if it does not always. */
export interface Rule {
  node: CoreNode;
  reason?: Reason;
  /** The reason is no more than the choice of a branch, and is not worth repeating further in. */
  isOfBranch?: boolean;
}

export interface UnionOutcome {
  /** The rule that holds the union. */
  rule: Rule;
  branches: readonly CoreNode[];
  choice: Choice;
}

/**
 * Everything that applies to one value, with conditionals decided and one branch of each union
 * picked. Looking at it all together is what lets one mistake give one violation.
 */
export class Applicable {
  readonly rules: Rule[] = [];
  readonly unions: UnionOutcome[] = [];
  private readonly standIns: Rule[] = [];
  /** Consequences that do not apply, each with the reason why not. */
  readonly inactive: Required<Pick<Rule, "node" | "reason">>[] = [];
  private readonly nodes = new Set<CoreNode>();

  constructor(
    entries: readonly Rule[],
    readonly value: unknown,
    readonly place: Place,
    private readonly evaluator: Evaluator,
  ) {
    for (const entry of entries) this.add(entry);
    // What always applies is added first, so that it is never given a reason.
    for (const rule of this.rules) {
      const { anyOf, oneOf, conditional, dependentSchemas } = rule.node;
      if (anyOf) this.addUnion(rule, anyOf, false);
      if (oneOf) this.addUnion(rule, oneOf, true);
      if (conditional) this.addConditional(rule, conditional);
      if (dependentSchemas) this.addDependents(rule, dependentSchemas);
    }
  }

  has(node: CoreNode): boolean {
    return this.nodes.has(node);
  }

  requires(name: string): boolean {
    this.evaluator.meter.spend(this.rules.length);
    return this.rules.some(({ node }) => node.required && requiredOf(node).has(name));
  }

  /** Whether a field that is given could be left out, with nothing then lacking. */
  canDoWithout(name: string): boolean {
    const isNeededByAnother = ({ node }: Rule): boolean =>
      [...(node.dependentRequired ?? [])].some(
        ([other, needed]) => needed.includes(name) && hasField(this.value as JsonObject, other),
      );
    return !this.requires(name) && !this.rules.some(isNeededByAnother);
  }

  /** Each `unevaluated*` keyword of one kind, with the nodes that do evaluate parts of this value. */
  unevaluated(keyword: UnevaluatedRule["keyword"]): { rule: Rule; evaluators: CoreNode[] }[] {
    const found = [];
    for (const { node: standIn, reason } of this.standIns) {
      if (standIn.standsFor?.keyword !== keyword) continue;
      const active = standIn.standsFor.evaluators.filter(
        ({ node, when }) => !when || this.has(node) || this.evaluator.accepts(when, this.value),
      );
      if (active.some(({ evaluatesAll }) => evaluatesAll)) continue;
      const evaluators = active.map(({ node }) => node);
      found.push({ rule: { node: standIn.standsFor.node, reason }, evaluators });
    }
    return found;
  }

  private add(rule: Rule): void {
    const { node, reason, isOfBranch } = rule;
    this.evaluator.meter.spend(4);
    if (this.nodes.has(node)) return;
    this.nodes.add(node);
    if (node.standsFor) {
      this.standIns.push(rule);
      return;
    }
    this.rules.push(rule);
    if (node.allOf) for (const child of node.allOf) this.add({ node: child, reason, isOfBranch });
  }

  private addUnion(rule: Rule, branches: readonly CoreNode[], isExclusive: boolean): void {
    const choice = chooseBranch(
      { branches, isExclusive, beside: this },
      this.value,
      this.evaluator,
    );
    this.unions.push({ rule, branches, choice });
    if (choice.kind === "undiscriminated") this.add({ ...rule, node: choice.demand });
    if (choice.kind !== "meant") return;

    const selection = this.selectionAmong(branches);
    const reason = selection ? bothOf(rule.reason, selection) : rule.reason;
    const isOfBranch = rule.reason === undefined || rule.isOfBranch;
    for (const node of choice.branches) this.add({ node, reason, isOfBranch });
  }

  /** The discriminator's value, where the union has one and the value gives it. */
  selectionAmong(branches: readonly CoreNode[]): Reason | undefined {
    const { value } = this;
    if (!isJsonObject(value)) return undefined;
    const name = discriminatorOf(branches)?.name;
    if (name === undefined || !hasField(value, name)) return undefined;
    return () => [factAt(placeOf(this.place, name), `is ${quoteGiven(value[name])}`)];
  }

  private addConditional(rule: Rule, conditional: NonNullable<CoreNode["conditional"]>): void {
    const holds = this.evaluator.accepts(conditional.if, this.value);
    const [taken, other] = holds
      ? [conditional.then, conditional.else]
      : [conditional.else, conditional.then];
    const reason = this.verdictOn(conditional.if);
    if (taken) this.add({ node: taken, reason: bothOf(rule.reason, reason) });
    if (other) this.inactive.push({ node: other, reason });
    if (!holds) this.inactive.push({ node: conditional.if, reason });
  }

  private verdictOn(condition: CoreNode): Reason {
    return () => factsOf(condition, this.value, this.place, this.evaluator);
  }

  private addDependents(rule: Rule, dependents: ReadonlyMap<string, CoreNode>): void {
    if (!isJsonObject(this.value)) return;
    this.evaluator.meter.spend(dependents.size);
    for (const [name, node] of dependents) {
      const isGiven = hasField(this.value, name);
      const reason = presenceOf(this.place, name, isGiven);
      if (isGiven) this.add({ node, reason: bothOf(rule.reason, reason) });
      else this.inactive.push({ node, reason });
    }
  }
}

export function acceptedByAll(
  rules: readonly Rule[],
  value: unknown,
  evaluator: Evaluator,
): boolean {
  for (const { node } of rules) if (!evaluator.accepts(node, value)) return false;
  return true;
}

export function presenceOf(place: Place, name: string, isGiven: boolean): Reason {
  return () => [factAt(placeOf(place, name), isGiven ? "is given" : "is not given")];
}

export function bothOf(outer: Reason | undefined, inner: Reason): Reason {
  return outer ? () => [...outer(), ...inner()] : inner;
}
