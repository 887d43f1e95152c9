import { quote } from "../explain/quote.ts";
import { appendPointer } from "../json/pointer.ts";
import { isJsonObject, type JsonValue, setOwn } from "../json/value.ts";
import type { CoreNode } from "../schema/core.ts";
import { acceptsNothing, conjunctsOf, isUnconstrained } from "../schema/shape.ts";
import type { SchemaObject } from "../schema/types.ts";
import { appendPath } from "../text/field-path.ts";
import { acceptorOf } from "../validate/evaluate.ts";
import { type FlatObject, flatten, isClosed, isOnlyNamed } from "./hoist.ts";
import { allowedNames } from "./names.ts";
import { otherFieldSentences } from "./restate.ts";
import { holdsText } from "./restore.ts";
import { dropRule, type Translation, type Written, withSentences } from "./translation.ts";

/** Adds an object's keywords: one flat list of fields, and what may stand beside them. */
export function writeFields(translation: Translation, written: Written, node: CoreNode): void {
  const { dialect } = translation;
  const flat = flatten(node);
  const fields = [...flat.fields].filter(([, field]) => !acceptsNothing(field));
  const keys = dialect.key && allowedNames(flat.fields.keys(), dialect.key);
  const properties: SchemaObject = {};
  const required: string[] = [];
  written.shape.fields = new Map();

  for (const [name, field] of fields) {
    const key = keys?.get(name) ?? name;
    const isAbsentWhenNull = dialect.strict?.requiresAll === true && !flat.required.has(name);
    const { schema, shape } = translation.write(field);
    reportField(translation, node, name, field);
    if (key !== name) {
      const message = `${dialect.label} does not allow the key ${quote(name)}, so it is exported as ${key}.`;
      translation.lose(field.pointer, "renamed-key", message);
      schema.description = withSentences(schema.description, [
        `Messages call this field ${quote(name)}.`,
      ]);
    }
    const takesNull = isAbsentWhenNull && !holdsText(shape) && acceptorOf(field)(null);
    if (takesNull) {
      const message = `${dialect.label} has null stand for a field that is left out, so ${appendPath("", name)} cannot be set to null.`;
      translation.lose(field.pointer, "null-merged", message);
    }
    setOwn(properties, key, isAbsentWhenNull ? withNull(schema) : schema);
    if (isAbsentWhenNull || flat.required.has(name)) required.push(key);
    written.shape.fields.set(key, { name, isAbsentWhenNull, shape });
  }

  written.schema.properties = properties;
  if (required.length > 0 || dialect.strict?.requiresAll) written.schema.required = required;
  dropForbidden(translation, written, flat);
  writeRest(translation, written, node);
}

function reportField(
  translation: Translation,
  object: CoreNode,
  name: string,
  field: CoreNode,
): void {
  const { narrowed, required } = flatten(object);
  const path = appendPath("", name);
  if (narrowed.has(name)) {
    const message = `The contract gives ${path} this form only in some cases, and the export gives it in all.`;
    translation.lose(field.pointer, "narrowed", message);
  }
  if (required.has(name) && isOnlyNamed(field)) {
    const message = `${path} is required but not declared, so the export declares it as any value.`;
    translation.lose(appendPointer(object.pointer, "required"), "undeclared-required", message);
  }
}

/** The same schema, taking null as well. */
function withNull(schema: SchemaObject): SchemaObject {
  const { $ref, const: only, ...others } = schema;
  if ($ref !== undefined) return { anyOf: [{ $ref }, { type: "null" }], ...others };
  const add = (list: JsonValue | undefined, member: JsonValue): JsonValue[] => [
    ...new Set([list ?? [], member].flat()),
  ];
  if (Array.isArray(schema.anyOf)) {
    const hasNull = schema.anyOf.some((branch) => isJsonObject(branch) && branch.type === "null");
    return hasNull ? schema : { ...schema, anyOf: [...schema.anyOf, { type: "null" }] };
  }
  if (schema.type === "null") return schema;
  const values = only === undefined ? schema.enum : [only];
  return {
    ...others,
    type: add(schema.type, "null"),
    ...(values ? { enum: add(values, null) } : {}),
  };
}

/** A forbidden field is left out, which says the same only in a closed object. */
function dropForbidden(translation: Translation, written: Written, flat: FlatObject): void {
  for (const [name, field] of flat.fields) {
    const path = appendPath("", name);
    if (!acceptsNothing(field)) continue;
    if (flat.required.has(name)) {
      dropRule(
        translation,
        written,
        field.pointer,
        [`${path} is required, but no value is allowed.`],
        "contradiction",
      );
    } else if (!isClosed(flat) && !translation.dialect.strict) {
      dropRule(translation, written, field.pointer, [`${path} is not allowed.`], "forbidden field");
    }
  }
}

function writeRest(translation: Translation, written: Written, node: CoreNode): void {
  const { dialect } = translation;
  const flat = flatten(node);
  if (isClosed(flat) || dialect.strict) written.schema.additionalProperties = false;
  if (isClosed(flat)) return;
  if (dialect.strict) {
    const message = `${dialect.label} closes this object, so only its declared fields can be sent.`;
    translation.lose(node.pointer, "closed-object", message);
    return;
  }

  if (flat.rest && !isUnconstrained(flat.rest)) {
    const { schema, shape } = translation.write(flat.rest);
    written.schema.additionalProperties = schema;
    written.shape.rest = shape;
  }
  for (const part of conjunctsOf(node)) {
    if (part.patternProperties) {
      dropRule(
        translation,
        written,
        `${part.pointer}/patternProperties`,
        otherFieldSentences(part),
      );
    }
  }
}
