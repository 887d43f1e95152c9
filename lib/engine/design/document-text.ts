import { applyEdits, format, type Node, parseTree, stripComments } from "jsonc-parser";
import { getOwn, isJsonObject, type JsonValue } from "../json/value.ts";
import { escapeInvisibleInJson } from "../text/invisible.ts";

/** Line breaks inside strings are escaped, so each one here is the layout's own. */
const LIST_OF_PLAIN_VALUES = /\[\n(?: *[^\s[\]{}][^\n]*(?<![[{])\n){1,16}? *\]/g;
const LONGEST_INLINE_LIST = 60;

/** A document as the code view shows it. Invisible characters become escapes, so that they show. */
export function formatDocument(value: JsonValue): string {
  const text = JSON.stringify(value, null, 2).replace(LIST_OF_PLAIN_VALUES, (list) => {
    const line = list.replace(/,\n */g, ", ").replace(/\n */g, "");
    return line.length <= LONGEST_INLINE_LIST ? line : list;
  });
  return escapeInvisibleInJson(text);
}

/** Lays out anew the text that spells `value`. A text with comments keeps them, and its lists' lines. */
export function formatText(text: string, value: JsonValue): string {
  if (stripComments(text) === text) return formatDocument(value);
  return applyEdits(
    text,
    format(text, undefined, { tabSize: 2, insertSpaces: true, keepLines: true }),
  );
}

/**
 * The text of `after`, given that `text` spells `before`. Only what differs is written anew, so the
 * author's layout and comments elsewhere survive a form edit.
 */
export function rewriteDocument(text: string, before: JsonValue, after: JsonValue): string {
  const tree = parseTree(text, [], { allowTrailingComma: true });
  if (!tree) return formatDocument(after);
  const rewritten = rewriteNode(text, tree, before, after);
  return text.slice(0, tree.offset) + rewritten + text.slice(endOf(tree));
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))?.[0] ?? "";
}

function formatAt(value: JsonValue, indent: string): string {
  return formatDocument(value).replaceAll("\n", `\n${indent}`);
}

/** A key or an index, with the nodes that spell it and its value. */
interface Member {
  key: string;
  node: Node;
  valueNode: Node;
}

function membersOf(parent: Node): Member[] {
  return (parent.children ?? []).map((node, index) => {
    const [keyNode, valueNode = node] = node.type === "property" ? (node.children ?? []) : [];
    return { key: keyNode?.value ?? String(index), node, valueNode };
  });
}

function rewriteNode(text: string, node: Node, before: JsonValue, after: JsonValue): string {
  if (before === after) return text.slice(node.offset, endOf(node));
  const members = membersOf(node);
  const last = members.at(-1);
  const isSameShape = isJsonObject(before) ? isJsonObject(after) : Array.isArray(after);
  if (!last || !isSameShape) return formatAt(after, indentAt(text, node.offset));

  const oldValues: Record<string, JsonValue> = Object(before);
  const newValues: Record<string, JsonValue> = Object(after);
  const spell = ({ key, node: member, valueNode }: Member): string =>
    text.slice(member.offset, valueNode.offset) +
    rewriteNode(text, valueNode, getOwn(oldValues, key) ?? null, getOwn(newValues, key) ?? null);
  /** What lies between a member and the one before it: a comma, white space and comments. */
  const gapBefore = (index: number): string => {
    const previous = members[index - 1]?.node;
    return text.slice(previous ? endOf(previous) : node.offset + 1, members[index]?.node.offset);
  };

  const indent = indentAt(text, last.node.offset);
  const isOnOneLine = !gapBefore(0).includes("\n");
  const entries = Object.entries(newValues);
  if (entries.length === 0) return formatDocument(after);
  const indexOfKey = new Map(members.map(({ key }, index) => [key, index]));
  const spelled = entries.map(([key, value], position) => {
    const index = indexOfKey.get(key) ?? -1;
    const member = members[index];
    const usualGap = isOnOneLine ? ", " : `,\n${indent}`;
    const gap = position === 0 ? gapBefore(0) : index > 0 ? gapBefore(index) : usualGap;
    if (member) return gap + spell(member);
    const label = Array.isArray(after) ? "" : `${formatDocument(key)}: `;
    return gap + label + formatAt(value, indent);
  });
  return text[node.offset] + spelled.join("") + text.slice(endOf(last.node), endOf(node));
}
