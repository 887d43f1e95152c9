import { canonicalJson } from "../../../json/digest.ts";
import { appendPointer, parsePointer } from "../../../json/pointer.ts";
import { isJsonObject, type JsonValue } from "../../../json/value.ts";
import type { CoreNode } from "../../../schema/core.ts";
import { ASSERTING_KEYWORDS } from "../../../schema/keywords.ts";
import {
  type Both,
  code,
  howTextChanged,
  howValueChanged,
  mapBoth,
  otherThan,
  wordRunsOf,
} from "../../change.ts";
import { describersOf, possibleTypes } from "../nodes.ts";
import type { Edit, View, Walk } from "../place.ts";
import { sentenceAt, subjectOf } from "../sentences.ts";

/** Keywords that name or hold subschemas, and so say nothing about a value. */
const STRUCTURAL = new Set(["$schema", "$id", "$anchor", "$dynamicAnchor", "$defs", "definitions"]);

/** Whether a keyword only tells a reader about the value. */
export function isWording(keyword: string, value: JsonValue): boolean {
  // Generators list a union's branches again here, by names and references that hold no prose.
  if (keyword === "discriminator") return /[^!-~]/.test(JSON.stringify(value));
  return !ASSERTING_KEYWORDS.has(keyword) && !STRUCTURAL.has(keyword);
}

interface Text {
  node: CoreNode;
  value: JsonValue;
  key: string;
}

type Texts = Map<string, Text>;

/** Each keyword's distinct values, the outermost first: a use's description, then its type's. */
function wordingOf(nodes: readonly CoreNode[]): Map<string, Texts> {
  const wording = new Map<string, Texts>();
  for (const node of nodes) {
    if (!isJsonObject(node.source)) continue;
    for (const [keyword, value] of Object.entries(node.source)) {
      const isUnassertedFormat = keyword === "format" && node.format === undefined;
      if (value === undefined || !(isWording(keyword, value) || isUnassertedFormat)) continue;
      const key = typeof value === "string" ? `"${value}` : canonicalJson(value);
      const texts = wording.get(keyword) ?? new Map();
      if (!texts.has(key)) texts.set(key, { node, value, key });
      wording.set(keyword, texts);
    }
  }
  return wording;
}

export function compareWording(walk: Walk, view: View): void {
  const nodes = mapBoth(view.nodes, (own, version) => [
    ...own,
    ...describersOf(view.unpaired[version]),
  ]);
  walk.accountFor([...nodes.before, ...nodes.after]);
  const edits = new Map<string, Edit>();
  // Branches that a type decides are read as one schema, yet each has texts of its own.
  const types = view.types.after.filter((type) => view.types.before.includes(type));
  const byType = (view.place.hasMergedBranches ? types : [])
    .filter((type) => type !== "null")
    .map((type) => mapBoth(nodes, (own) => own.filter((it) => possibleTypes([it]).includes(type))));
  for (const group of [nodes, ...byType]) {
    const wording = mapBoth(group, wordingOf);
    for (const keyword of new Set([...wording.after.keys(), ...wording.before.keys()])) {
      if (edits.has(keyword)) continue;
      const texts = mapBoth(wording, (found) => found.get(keyword) ?? new Map());
      const edited = editedTexts(walk, view, texts);
      if (!edited || (keyword === "title" && followsDefinition(edited))) continue;
      edits.set(keyword, wordingEdit(walk, view, keyword, edited));
    }
  }
  for (const edit of edits.values()) walk.record(edit);
}

/**
 * Generators title each schema after its property or its definition, so such a title changes
 * whenever a type is extracted, inlined or renamed, and tells a model nothing new.
 */
function followsDefinition({ before, after }: Both<Text | undefined>): boolean {
  const plain = (words: unknown): string => String(words).replaceAll(/[ _-]/g, "").toLowerCase();
  const titles = [before, after].filter((text) => text !== undefined);
  const places = titles.map(({ node }) => parsePointer(node.pointer));
  const isGenerated = titles.every(({ value }, at) => plain(value) === plain(places[at]?.at(-1)));
  return isGenerated && places.some((place) => STRUCTURAL.has(place.at(-2) ?? ""));
}

function editedTexts(
  walk: Walk,
  view: View,
  texts: Both<Texts>,
): Both<Text | undefined> | undefined {
  const only = mapBoth(texts, (own, version) =>
    [...own.values()].filter(({ key }) => !texts[otherThan(version)].has(key)),
  );
  if (only.before.length + only.after.length === 0) return undefined;
  const outermost = mapBoth(texts, (own) => own.values().next().value);
  if (outermost.before?.key !== outermost.after?.key) return outermost;

  // Inlining or extracting a type drops or adds a text beneath the one that the use overrides.
  const [before] = only.before;
  const after = only.after.find(({ node, value }) => before || walk.isUnseen(node, value));
  if (after) return { before, after };
  const dropped = only.before.find(({ node }) => isStillInUse(view, node));
  return dropped && { before: dropped, after: undefined };
}

/** Whether the new version has this very subschema, and has neither inlined nor dropped it. */
function isStillInUse({ nodes }: View, old: CoreNode): boolean {
  const types = possibleTypes([old]).join();
  return nodes.after.some(
    (node) => node.pointer === old.pointer && possibleTypes([node]).join() === types,
  );
}

function wordingEdit(
  walk: Walk,
  { place }: View,
  keyword: string,
  texts: Both<Text | undefined>,
): Edit {
  const subject = subjectOf(walk, place.path);
  const values = mapBoth(texts, (text) => text?.value);
  const pointers = mapBoth(texts, (text) => text && appendPointer(text.node.pointer, keyword));
  const edit = { place, pointers, kind: "wording" } as const;
  const sentence = (clause: string): string => sentenceAt(place, clause.slice(0, -1));

  if (keyword === "description" || keyword === "title") {
    const message = sentence(`the ${keyword} of ${subject} ${howTextChanged(values)}`);
    return { ...edit, id: "description-changed", message, words: wordRunsOf(values) };
  }
  if (keyword === "default") {
    const message = sentence(`the default of ${subject} ${howValueChanged(values)}`);
    return { ...edit, id: "default-changed", message };
  }
  const message = sentence(
    `the annotation ${code(keyword)} on ${subject} ${howValueChanged(values)}`,
  );
  return { ...edit, id: "annotation-changed", message, words: wordRunsOf(values) };
}
