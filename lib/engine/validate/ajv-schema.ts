import { type CoreNode, createNode, isFalseNode } from "../schema/core.ts";
import { childrenOf, usesOf } from "../schema/graph.ts";
import { isUnconstrained, referredTo } from "../schema/shape.ts";
import {
  arrayTests,
  delegatedTest,
  isSafeForAjv,
  numberKeywords,
  stringTests,
  valueKeywords,
} from "./ajv-corrections.ts";
import { LastVerdict, type Run } from "./ajv-run.ts";

/** Draft-07 keywords that Ajv gets right, and the function-valued ones that `ajv.ts` defines. */
type AjvSchema = boolean | Record<string, unknown>;

/** Past these, generating code takes longer than it could save, or overflows Ajv's stack. */
const MOST_NODES = 2_500;
const DEEPEST = 64;
const MOST_MEMBERS_REPEATED = 4;
/** A branch that fails leaves an error object behind, so this bounds memory as well as time. */
const STEPS_PER_BRANCH = 8;
const STEPS_PER_KEY = 8;

class TooLargeForAjv extends Error {}

/** The core form as a schema for Ajv. Every loop and every reference in it charges the meter. */
export function toAjvSchema(root: CoreNode, run: Run): AjvSchema | undefined {
  const uses = usesOf(root);
  if (uses.size > MOST_NODES) return undefined;
  try {
    const writer = new Writer(uses, run);
    const schema = writer.write(root, false);
    return typeof schema === "boolean" ? schema : { ...schema, definitions: writer.definitions };
  } catch (error) {
    if (error instanceof TooLargeForAjv) return undefined;
    throw error;
  }
}

class Writer {
  readonly definitions: Record<string, AjvSchema> = {};
  private readonly names = new Map<CoreNode, string>();
  /** The steps that one run of the code written so far can take, loops and references aside. */
  private steps = 0;
  private depth = 0;
  private count = 0;

  constructor(
    private readonly uses: ReadonlyMap<CoreNode, number>,
    private readonly run: Run,
  ) {}

  /** `isTentative` is true where a failure does not end the whole check, as in a branch. */
  write(node: CoreNode, isTentative: boolean): AjvSchema {
    this.steps += isTentative ? STEPS_PER_BRANCH : 1;
    if (isFalseNode(node)) return false;
    if (isUnconstrained(node)) return true;

    if (this.uses.get(node) === 1 || isSmall(node)) return this.writeInPlace(node, isTentative);
    return { $ref: `#/definitions/${this.names.get(node) ?? this.define(node)}` };
  }

  private define(node: CoreNode): string {
    const name = `d${this.names.size}`;
    this.names.set(node, name);
    const [body, steps] = this.measured(() => this.writeInPlace(node, true));
    // Behind a function, since Ajv searches every object in a schema for references.
    this.definitions[name] = {
      remembered: body,
      lastVerdict: () => new LastVerdict(this.run, steps),
    };
    return name;
  }

  private measured<Written>(write: () => Written): [Written, number] {
    const outer = this.steps;
    this.steps = 1;
    const result: [Written, number] = [write(), this.steps];
    this.steps = outer;
    return result;
  }

  private writeInPlace(node: CoreNode, isTentative: boolean): AjvSchema {
    if (!isSafeForAjv(node)) return { test: delegatedTest(node, this.run) };
    if (++this.depth > DEEPEST || ++this.count > MOST_NODES) throw new TooLargeForAjv();
    const target = referredTo(node);
    const schema = target ? this.write(target, isTentative) : this.keywordsOf(node, isTentative);
    this.depth--;
    return schema;
  }

  private keywordsOf(node: CoreNode, isTentative: boolean): AjvSchema {
    const { conditional, contains, prefixItems } = node;
    const tentative = (child: CoreNode): AjvSchema => this.write(child, true);
    const allOf = (node.allOf ?? []).map((child) => this.write(child, isTentative));
    // Ajv skips the keywords after a tuple on a short array, and reuses a stale verdict on `contains`.
    if (prefixItems) allOf.push(this.arrayKeywords(node, isTentative));
    if (contains) allOf.push({ test: delegatedTest(createNode({ contains }), this.run) });

    const keywords = {
      type: node.types?.length === 1 ? node.types[0] : node.types?.slice(),
      ...valueKeywords(node, this.run),
      minimum: node.minimum,
      maximum: node.maximum,
      exclusiveMinimum: node.exclusiveMinimum,
      exclusiveMaximum: node.exclusiveMaximum,
      ...numberKeywords(node, this.run),
      stringTest: stringTests(node, this.run),
      minItems: node.minItems,
      maxItems: node.maxItems,
      arrayTest: arrayTests(node, this.run),
      ...(prefixItems ? {} : this.arrayKeywords(node, isTentative)),
      ...this.objectKeywords(node, isTentative),
      allOf: allOf.length > 0 ? allOf : undefined,
      anyOf: node.anyOf?.map(tentative),
      oneOf: node.oneOf?.map(tentative),
      not: node.not && tentative(node.not),
      if: conditional && tentative(conditional.if),
      then: conditional?.then && this.write(conditional.then, isTentative),
      else: conditional?.else && this.write(conditional.else, isTentative),
    };
    return withoutUndefined(keywords);
  }

  private arrayKeywords(
    { prefixItems, items }: CoreNode,
    isTentative: boolean,
  ): Record<string, unknown> {
    const tuple = prefixItems?.map((child) => this.write(child, isTentative));
    if (items === undefined) return withoutUndefined({ items: tuple });
    const [rest, itemSteps] = this.measured(() => this.write(items, isTentative));
    return tuple ? { itemSteps, items: tuple, additionalItems: rest } : { itemSteps, items: rest };
  }

  private objectKeywords(node: CoreNode, isTentative: boolean): Record<string, unknown> {
    const write = (child: CoreNode): AjvSchema => this.write(child, isTentative);
    const writeEach = (
      children?: ReadonlyMap<string, CoreNode>,
    ): Record<string, AjvSchema> | undefined =>
      children && Object.fromEntries([...children].map(([name, child]) => [name, write(child)]));

    const [forEachKey, steps] = this.measured(() => ({
      additionalProperties: node.additionalProperties && write(node.additionalProperties),
      propertyNames: node.propertyNames && write(node.propertyNames),
      patternProperties: writeEach(
        node.patternProperties &&
          new Map(node.patternProperties.map((entry) => [entry.pattern.written, entry.node])),
      ),
    }));
    // A closed object has no more keys than its schema names, unless it fails, and that ends the check.
    const isFree = (loop: unknown): boolean => loop === undefined || loop === true;
    const { additionalProperties: rest, ...otherLoops } = forEachKey;
    const isBounded =
      Object.values(otherLoops).every(isFree) && (isFree(rest) || (rest === false && !isTentative));

    const { required, dependentRequired, dependentSchemas, minProperties, maxProperties } = node;
    this.steps += [required ?? [], ...(dependentRequired ?? [])].flat(2).length;
    return {
      ...forEachKey,
      keySteps: isBounded ? undefined : steps + STEPS_PER_KEY,
      minProperties,
      maxProperties,
      keyCountSteps: (minProperties ?? maxProperties) === undefined ? undefined : STEPS_PER_KEY,
      required,
      properties: writeEach(node.properties),
      dependencies: dependentRequired
        ? Object.fromEntries(dependentRequired)
        : writeEach(dependentSchemas),
    };
  }
}

/** Cheaper to repeat at each use than to call. */
function isSmall(node: CoreNode, levels = 2): boolean {
  const children = childrenOf(node);
  const names = node.required?.length ?? 0;
  if (children.length + names > MOST_MEMBERS_REPEATED || node.dependentRequired) return false;
  return children.every((child) => levels > 1 && isSmall(child, levels - 1));
}

function withoutUndefined(keywords: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(keywords).filter(([, value]) => value !== undefined));
}
