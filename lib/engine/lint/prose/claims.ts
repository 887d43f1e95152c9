import { addTo } from "../../json/buckets.ts";
import { isJsonObject } from "../../json/value.ts";
import {
  descriptionOf,
  fieldAt,
  flatten,
  type Parameter,
  type Place,
  propertiesOf,
  requiredOf,
  typesOf,
  valuesOf,
} from "../places.ts";
import { type LintedTool, whileLinted } from "../tool.ts";
import { isCategory, ownChoicesOf, readChoices } from "./choices.ts";
import { fieldNotesIn } from "./field-notes.ts";
import { readForms } from "./forms.ts";
import { Mentions } from "./mentions.ts";
import { withNesting } from "./nested.ts";
import { readRanges } from "./ranges.ts";
import { mayStateRelation, readRelations } from "./relations.ts";
import { sentencesOf } from "./sentences.ts";
import type { Field, Statement } from "./statement.ts";
import { readSteps } from "./steps.ts";

/** A statement, with where it was read and where it would be enforced. */
export interface Claim extends Statement {
  /** The description that states it. */
  pointer: string;
  /** The field that it describes, unless it describes the tool. */
  describes?: Place;
  /** The schema that the rule's keywords belong on. */
  target: Place;
}

/** Every rule that a tool's descriptions state about its arguments. */
export const claimsOf = whileLinted((tool: LintedTool): Claim[] => {
  const places = tool.inputPlaces;
  const fieldsByObject = new Map<Place, Parameter[]>();
  for (const place of places) {
    if (place.role !== "property" || !place.parent) continue;
    addTo(fieldsByObject, place.parent, fieldAt(place));
  }

  const ofValues = places.flatMap((place) => {
    const text = descriptionOf(place.schema);
    if (text === "" || place.role === "root") return [];
    return valueClaims(text, place, `${place.pointer}/description`).map((claim) => ({
      ...claim,
      describes: place,
    }));
  });
  const ofObjects = [...fieldsByObject].flatMap(([object, fields]) => objectClaims(object, fields));
  return [
    ...ofValues,
    ...ofObjects,
    ...toolClaims(tool),
    ...sentencesAboutNested(tool).flatMap((quote) => nestedClaims(quote, tool)),
  ];
});

function valueClaims(text: string, target: Place, pointer: string): Claim[] {
  const field = fieldAt(target);
  const statements = [
    ...readRanges(text, field),
    ...readSteps(text, field),
    ...readForms(text, field),
    ...choicesFor(text, field, target),
  ];
  return statements
    .filter((statement) => !listsSiblings(statement, target))
    .map((statement) => ({ ...statement, pointer, target }));
}

/** "Use either manifest or filename" names fields. On `sort_by`, such names are values as well. */
function listsSiblings({ rule }: Statement, { name, parent }: Place): boolean {
  if (!Array.isArray(rule.enum) || !parent || isCategory(name)) return false;
  return rule.enum.every((value) => Object.hasOwn(propertiesOf(parent.schema), String(value)));
}

/** The choices in a list's description are those of its items. */
function choicesFor(text: string, field: Field, { document }: Place): Statement[] {
  if (typesOf(field.schema).join() !== "array") {
    return text === descriptionOf(field.schema) ? ownChoicesOf(field) : readChoices(text, field);
  }
  if (!isJsonObject(field.schema.items)) return [];
  const item = { name: field.name, schema: flatten(field.schema.items, document) };
  if (item.schema.type === undefined) return [];
  return readChoices(text, item).map((choices) => ({ ...choices, rule: { items: choices.rule } }));
}

function objectClaims(target: Place, fields: Parameter[]): Claim[] {
  // An object behind a reference or a wrapper is described where it is used.
  const describers = [
    target,
    ...(target.role === "definition" && target.parent ? [target.parent] : []),
  ];
  const sources = [
    ...describers.map((place) => ({ place, self: undefined, text: descriptionOf(place.schema) })),
    ...fields.map((field) => ({ place: field.place, self: field, text: newsAbout(field, target) })),
  ].filter(({ text }) => mayStateRelation(text));
  if (sources.length === 0) return [];

  const mentions = new Mentions([...fields, ...inheritedFields(target)]);
  return sources.flatMap(({ place, self, text }) =>
    readRelations(text, { mentions, self })
      .filter(({ rule }) => rule.required === undefined || !isOfOneCase(text, fields))
      .map((statement) => ({
        ...statement,
        pointer: `${place.pointer}/description`,
        describes: place,
        target,
      })),
  );
}

/** In "create: the title. Required.", all that follows the label holds for that choice alone. */
function isOfOneCase(text: string, fields: Parameter[]): boolean {
  const label = /^([^.:]{1,80}):/.exec(text)?.[1] ?? "";
  const words: unknown[] = label.match(/[\w-]+/g) ?? [];
  return fields.some(({ schema }) => valuesOf(schema).some((value) => words.includes(value)));
}

const CLOSING_REQUIRED = /(?:, ?required| \(required\))\.?$/i;

/** A field's description, less a closing "required" that the schema already says. */
function newsAbout({ name, place }: Parameter, object: Place): string {
  const text = descriptionOf(place.schema);
  return requiredOf(object.schema).includes(name) ? text.replace(CLOSING_REQUIRED, "") : text;
}

/** A union's branch may speak of the fields that its parent declares. */
function inheritedFields({ role, parent, schema, document }: Place): Field[] {
  if (role !== "branch" || !parent) return [];
  return Object.entries(propertiesOf(parent.schema))
    .filter(([name]) => !Object.hasOwn(propertiesOf(schema), name))
    .map(([name, field]) => ({ name, schema: flatten(field, document) }));
}

function toolClaims({ description, parameters, inputPlaces: [root] }: LintedTool): Claim[] {
  if (description === "" || parameters.length === 0 || !root) return [];
  const pointer = "/description";
  const declared = [...new Map(parameters.map((field) => [field.name, field])).values()];
  const notes = fieldNotesIn(description, new Mentions(declared));
  const ofValues = notes.flatMap(({ field, text, quote }) =>
    valueClaims(text, (field as Parameter).place, pointer).map((claim) => ({ ...claim, quote })),
  );

  // Choices that the description lists are values that its conditions may speak of.
  const fields = declared.map((field) => {
    const choices = ofValues.find(({ target, rule }) => target === field.place && rule.enum);
    return choices ? { ...field, schema: { ...field.schema, ...choices.rule } } : field;
  });
  const mentions = new Mentions(fields);
  const ofEntries = notes
    .filter(({ isEntry }) => isEntry)
    .flatMap(({ field, text, quote }) => {
      const self = fields.find(({ name }) => name === field.name);
      return readRelations(text, { mentions, self }).map((relation) => ({ ...relation, quote }));
    });
  const relations = [...readRelations(description, { mentions }), ...ofEntries];
  return [...relations.map((relation) => ({ ...relation, pointer, target: root })), ...ofValues];
}

/** Writes "each item's quantity" and "items[].quantity" as dotted names. */
function withDottedNames(text: string): string {
  return text.replace(/\b(?:each|every) (\w+)'s (?=\w)/gi, "$1.").replaceAll("[].", ".");
}

function sentencesAboutNested({ description, inputPlaces }: LintedTool): string[] {
  if (!inputPlaces.some(({ path }) => path.length > 1)) return [];
  return sentencesOf(description).filter((sentence) => /\w\.\w/.test(withDottedNames(sentence)));
}

/** What one sentence of a tool's description says of fields such as "shipping.phone". */
function nestedClaims(quote: string, { parameters, inputPlaces, input }: LintedTool): Claim[] {
  const [root] = inputPlaces;
  const sentence = withDottedNames(quote);
  const nested = inputPlaces
    .filter(
      ({ role, path, name }) =>
        role === "property" && path.length > 1 && sentence.includes(`.${name}`),
    )
    .map((place) => {
      const keys = place.path.filter((step) => typeof step === "string");
      return { name: keys.join("."), keys, schema: flatten(place.schema, input), place };
    });
  if (!root || nested.length === 0) return [];

  const pointer = "/description";
  const ofValues = fieldNotesIn(sentence, new Mentions(nested)).flatMap(({ field, text }) =>
    valueClaims(text, (field as Parameter).place, pointer),
  );
  // A field inside a list is neither present nor absent in the call as a whole.
  const single = nested.filter(({ keys, place }) => keys.length === place.path.length);
  const paths = new Map(single.map(({ name, keys }) => [name, keys]));
  const speaksOfNested = ({ rule }: Statement): boolean =>
    single.some(({ name }) => JSON.stringify(rule).includes(JSON.stringify(name)));
  const relations = readRelations(sentence, { mentions: new Mentions([...parameters, ...single]) })
    .filter(speaksOfNested)
    .map(({ kind, rule }) => ({ kind, rule: withNesting(rule, paths), pointer, target: root }));
  return [...ofValues, ...relations].map((claim) => ({ ...claim, quote }));
}
