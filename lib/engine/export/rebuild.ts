import { constraintsOf, describeChoices, describeValue } from "../explain/wording.ts";
import { type JsonValue, jsonTypeOf } from "../json/value.ts";
import {
  type CoreNode,
  type CoreType,
  createNode,
  withoutRedundantInteger,
} from "../schema/core.ts";
import {
  acceptsNothing,
  allowsType,
  annotationOf,
  conjunctsOf,
  coreTypeOf,
  fieldsOf,
  itemsOf,
  ownUnionsOf,
  typesOf,
  valuesOf,
} from "../schema/shape.ts";
import { Evaluator } from "../validate/evaluate.ts";
import { annotate } from "./annotations.ts";
import { takesConstraint, takesKeyword } from "./dialects.ts";
import { eitherOf, flatten, isClosed } from "./hoist.ts";
import { writeFields } from "./objects.ts";
import {
  constraintSentence,
  dropOtherRules,
  namesSentences,
  otherFieldSentences,
} from "./restate.ts";
import { dropRule, type Translation, type Written } from "./translation.ts";
import { mixesFields, writeUnion } from "./unions.ts";

/**
 * Writes a subschema from its meaning, with only the keywords that the dialect takes. The result
 * accepts all that the node does, unless a loss says otherwise.
 */
export function rebuild(translation: Translation, node: CoreNode, isRoot = false): Written {
  const meaning = isRoot ? writeArguments(translation, node) : writeMeaning(translation, node);
  const written = meaning ?? writeEncoded(translation, node, translation.spell(node));
  annotate(translation, written, node);
  return written;
}

/** Every provider wants a plain object at the root, whatever else the schema says there. */
function writeArguments(translation: Translation, root: CoreNode): Written {
  const written = writeTyped(translation, root, ["object"]);
  const values = valuesOf(root);
  if (!allowsType(typesOf(root), "object")) {
    dropRule(translation, written, root.pointer, ["No call is valid."], "contradiction");
  } else if (values) {
    dropRule(translation, written, `${root.pointer}/enum`, [
      `The arguments must be ${describeChoices(values)}.`,
    ]);
  }
  return written;
}

/** Undefined for a value that strict mode cannot describe. */
function writeMeaning(translation: Translation, node: CoreNode): Written | undefined {
  const { dialect } = translation;
  const evaluator = new Evaluator();
  const values = valuesOf(node)?.filter((value) => evaluator.accepts(node, value));
  if (acceptsNothing(node) || values?.length === 0) {
    const written: Written = { schema: { type: "null" }, shape: {}, notes: [] };
    dropRule(translation, written, node.pointer, ["No value is allowed here."], "false schema");
    return written;
  }
  const holder = conjunctsOf(node).find((part) => part.anyOf ?? part.oneOf);
  const hasOwnFields = fieldsOf(node).size > 0 && typesOf(node)?.join() === "object";
  if (holder && !hasOwnFields && !isPlainChoice(node) && !mixesFields(node, holder)) {
    return writeUnion(translation, node, holder);
  }
  if (values) return writeChoices(translation, node, values);

  const types = typesOf(node) ?? (dialect.strict && assumedTypes(translation, node));
  if (dialect.strict && (!types || (types.includes("object") && isFreeForm(node))))
    return undefined;
  return writeTyped(translation, node, types);
}

/** A union of constants reads better as one `enum`, unless each has a description of its own. */
function isPlainChoice(node: CoreNode): boolean {
  const branches = conjunctsOf(node).flatMap(ownUnionsOf).flat();
  return (
    valuesOf(node) !== undefined &&
    branches.every(
      (branch) => !annotationOf(branch, "description") && !annotationOf(branch, "title"),
    )
  );
}

export function isFreeForm(node: CoreNode): boolean {
  return flatten(node).fields.size === 0 && !isClosed(flatten(node));
}

/** The type that an author left out but plainly meant. */
function assumedTypes(translation: Translation, node: CoreNode): CoreType[] | undefined {
  const types = new Set(constraintsOf(node).map(({ type }) => type));
  if (fieldsOf(node).size > 0) types.add("object");
  if (itemsOf(node)) types.add("array");
  const [type] = types;
  if (type === undefined || types.size > 1 || (type === "object" && isFreeForm(node)))
    return undefined;
  const message = `${translation.dialect.label} needs a type, and none is stated, so ${type} is assumed.`;
  translation.lose(node.pointer, "narrowed", message);
  return [type];
}

function writeChoices(
  translation: Translation,
  node: CoreNode,
  values: readonly JsonValue[],
): Written | undefined {
  const { dialect } = translation;
  const isListable = (value: JsonValue): boolean => dialect.enumTypes.has(jsonTypeOf(value));
  const types = withoutRedundantInteger(values.map(coreTypeOf));
  if (types.join() === "null") return { schema: { type: "null" }, shape: {}, notes: [] };
  if (!values.every(isListable) && dialect.strict) return undefined;
  if (!isListable(null) && values.includes(null)) {
    const rest = createNode({ values: values.filter((value) => value !== null) }, node.pointer);
    return {
      schema: { anyOf: [translation.write(rest).schema, { type: "null" }] },
      shape: {},
      notes: [],
    };
  }

  // The list says it all, once the values that some other keyword refuses are taken out of it.
  const written = writeTyped(translation, createNode({}, node.pointer), types);
  const [only = null] = values;
  if (!values.every(isListable)) {
    dropRule(translation, written, `${node.pointer}/enum`, [`Must be ${describeChoices(values)}.`]);
  } else if (
    values.length === 1 &&
    takesKeyword(dialect, "const") &&
    annotationOf(node, "const") !== undefined
  ) {
    written.schema.const = only;
  } else {
    written.schema.enum = [...values];
  }
  return written;
}

function writeTyped(
  translation: Translation,
  node: CoreNode,
  types: readonly CoreType[] | undefined,
): Written {
  const written: Written = { schema: {}, shape: {}, notes: [] };
  if (types) written.schema.type = types.length === 1 && types[0] ? types[0] : [...types];
  const parts = conjunctsOf(node);
  const { fields, rest } = flatten(node);
  const hasKeyRules =
    fields.size > 0 || rest !== undefined || parts.some((it) => it.patternProperties);
  const hasItemRules = parts.some((part) => part.items ?? part.prefixItems);
  if (types?.includes("object") ?? hasKeyRules) writeFields(translation, written, node);
  if (types?.includes("array") ?? hasItemRules) writeItems(translation, written, node);
  writeConstraints(translation, written, node, types);
  dropOtherRules(translation, written, node);
  return written;
}

function writeItems(translation: Translation, written: Written, node: CoreNode): void {
  const tuples = conjunctsOf(node).filter(({ prefixItems }) => prefixItems);
  const rest = itemsOf(node) ?? createNode({}, node.pointer);
  const members = tuples.flatMap(({ prefixItems = [] }) => prefixItems);
  const isBounded = constraintsOf(node).some(
    ({ keyword, expected }) =>
      keyword === "maxItems" && Number(expected) <= (tuples[0]?.prefixItems?.length ?? -1),
  );
  const { schema, shape } = translation.write(
    tuples.length === 0 ? rest : eitherOf(isBounded ? members : [...members, rest]),
  );
  written.schema.items = schema;
  written.shape.items = shape;
  for (const { pointer, prefixItems = [], items } of tuples) {
    const last = items && acceptsNothing(items) ? ", and no more" : "";
    const sentence = `The items must be, in order: ${prefixItems.map(describeValue).join("; ")}${last}.`;
    dropRule(translation, written, `${pointer}/prefixItems`, [sentence]);
  }
}

const TIGHTER = { min: Math.max, max: Math.min };

function writeConstraints(
  translation: Translation,
  written: Written,
  node: CoreNode,
  types: readonly CoreType[] | undefined,
): void {
  const { schema } = written;
  const constraints = types?.flatMap((type) => constraintsOf(node, type)) ?? constraintsOf(node);
  for (const constraint of constraints) {
    const { keyword, alone } = constraint;
    const value = alone.pattern?.source ?? constraint.expected;
    const earlier = schema[keyword];
    const tighter = /min|max/i.exec(keyword)?.[0].toLowerCase() as keyof typeof TIGHTER | undefined;
    const isTaken = !alone.contains && takesConstraint(translation.dialect, keyword, value);
    // A schema has room for one pattern, one format and one divisor.
    const isSecond = !tighter && earlier !== undefined && earlier !== value;
    if (!isTaken || isSecond) {
      dropRule(translation, written, `${alone.pointer}/${keyword}`, [
        constraintSentence(constraint),
      ]);
    } else {
      schema[keyword] = tighter ? TIGHTER[tighter](Number(value), Number(earlier ?? value)) : value;
    }
  }
}

/**
 * In strict mode, a value of no fixed form travels as JSON text. The model learns of the fields in
 * it only from `spelt`, its schema as text.
 */
export function writeEncoded(translation: Translation, node: CoreNode, spelt?: string): Written {
  const { label } = translation.dialect;
  const message = `${label} cannot describe a value of no fixed form, so it is sent as JSON text.`;
  translation.lose(node.pointer, "encoded-as-json", message);
  const notes = [
    `Write it as JSON text that holds ${describeValue(node)}.`,
    ...(spelt === undefined
      ? conjunctsOf(node).flatMap((part) => [...otherFieldSentences(part), ...namesSentences(part)])
      : [`Its JSON Schema is ${spelt}`]),
  ];
  return { schema: { type: "string" }, shape: { isEncoded: true }, notes };
}
