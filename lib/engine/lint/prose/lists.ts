import { isReadWhole, plainText, withoutQuotes } from "./sentences.ts";

export interface WrittenList {
  items: string[];
  /** The words that lead up to the list, within its sentence. */
  lead: string;
  quote: string;
  /** The items are quoted or separated by bars, which marks them as literal values. */
  isLiteral: boolean;
}

const QUOTED = "'[^'\\n]{1,60}'";
const BARE = String.raw`-?\w(?:[\w.+:#-]*[\w+#])?`;
const BRACKETED_GLOSS = String.raw`(?: ?\([^()]*\))?`;
const TRAILING_GLOSS = String.raw`(?: (?:for|to|if|means|[=–—-]) [^,'()|]+?(?=,| or '|\)|\.?$))?`;
const NUMBER_GLOSS = String.raw` ?= ?[a-z][a-z /_-]*?(?=,| -?\d| or -?\d|\)|\.?$)`;
const ITEM = new RegExp(
  String.raw`(${QUOTED})${BRACKETED_GLOSS}${TRAILING_GLOSS}|(-?\d+)${NUMBER_GLOSS}|(${BARE})${BRACKETED_GLOSS}`,
  "iy",
);
const SEPARATOR = /,? (?:or|and) |, ?| ?[|/] ?| (?=-?\d+ ?=)/y;
const LIST_END = / ?(?:[)\]}]|[.;]?$|[–—-] |only\b|are (?:supported|allowed|valid|accepted))/y;
const LIST_START =
  /[:=([{] ?[[{(]?|(?<!'), (?=')| [–—-] |\b(?:of|be|either|are|is|from|between|by|accepts?|supports?|use|pick|choose|only|as|to|values|options) |^/gi;

function matchAt(pattern: RegExp, text: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(text);
}

/** Each run of single words or quoted values that ends a sentence or its brackets. */
export function inlineListsIn(sentence: string): WrittenList[] {
  const lists: WrittenList[] = [];
  let readUpTo = 0;
  for (const start of sentence.matchAll(LIST_START)) {
    const first = start.index + start[0].length;
    if (first < readUpTo) continue;
    const { items, end } = readItems(sentence, first);
    const isQuoted = items.every((item) => item.startsWith("'"));
    // A quoted list that goes on in other words may have further members, so all of it is skipped.
    if (isQuoted && items.length > 0) readUpTo = end;
    const isMixed = !isQuoted && items[0]?.startsWith("'");
    if (items.length < 2 || isMixed || !matchAt(LIST_END, sentence, end)) continue;
    readUpTo = end;
    lists.push({
      items: items.map(withoutQuotes),
      lead: sentence.slice(0, first),
      quote: sentence,
      isLiteral: isQuoted || sentence.slice(first, end).includes("|"),
    });
  }
  return lists;
}

const TITLE = String.raw`[A-Z][\w-]*(?: [A-Z][\w-]*){0,2}`;
const TITLES = new RegExp(String.raw`^(.*\b[Oo]ne of:? )(${TITLE}(?:(?:,? or|,) ${TITLE})+)\.?$`);

/** Values of several words, which only their capitals set apart: "one of Closed Won, In Progress". */
export function titlesIn(sentence: string): WrittenList[] {
  const [, lead, list] = TITLES.exec(sentence) ?? [];
  if (lead === undefined || list === undefined) return [];
  return [{ items: list.split(/,? or |, /), lead, quote: sentence, isLiteral: false }];
}

function readItems(sentence: string, start: number): { items: string[]; end: number } {
  const items: string[] = [];
  let end = start;
  for (let item = matchAt(ITEM, sentence, start); item; ) {
    items.push(item[1] ?? item[2] ?? item[3] ?? "");
    end = item.index + item[0].length;
    const separator = matchAt(SEPARATOR, sentence, end);
    item = separator && matchAt(ITEM, sentence, end + separator[0].length);
  }
  return { items, end };
}

const BULLET = /^ ?(?:[-*•]|\d+[.)]) (.*)/;
const BULLET_VALUE = new RegExp(`^(${QUOTED}|${BARE})(?: ?[:(=]| [–—-] |\\.? ?$)`);

/** A heading and the bullets under it, when each bullet starts with one value. */
export function bulletListIn(text: string): WrittenList | undefined {
  // The list may go on in the part that is not read.
  if (!text.includes("\n") || !isReadWhole(text)) return undefined;
  const lines = plainText(text).split("\n");
  const first = lines.findIndex((line) => BULLET.test(line));
  if (first < 1) return undefined;
  const values = lines.flatMap((line) => {
    const bullet = BULLET.exec(line)?.[1];
    return bullet === undefined ? [] : [BULLET_VALUE.exec(bullet)?.[1]];
  });
  const items = values.filter((value) => value !== undefined);
  if (items.length < 2 || items.length < values.length) return undefined;

  const heading = lines.slice(0, first).findLast((line) => line.trim() !== "") ?? "";
  const lead =
    heading
      .split(/(?<=\.) /)
      .at(-1)
      ?.trim() ?? "";
  const isLiteral = items.every((item) => item.startsWith("'"));
  return { items: items.map(withoutQuotes), lead, quote: `${lead} ${items.join(", ")}`, isLiteral };
}
