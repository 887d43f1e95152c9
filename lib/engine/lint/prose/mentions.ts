import { addTo } from "../../json/buckets.ts";
import { stemOf, wordSet, wordsOf } from "../../text/words.ts";
import { withoutQuotes } from "./sentences.ts";
import type { Field } from "./statement.ts";

/** Stands for one mention of a field in masked text. */
export const MENTION = "[\\uE000-\\uF8FF]";
/** One or more mentions, as in "a, b or c". */
export const MENTIONS = `${MENTION}(?:(?:,? (?:and|or|and/or|nor) |, ?| ?/ ?)${MENTION})*`;

const FIRST_MARK = 0xe000;
const MARK = new RegExp(MENTION, "g");
const TOKEN = /'[\w$.-]+'|[A-Za-z_$][\w$]*(?:[.-]\w+)*/g;
const ARTICLE = new RegExp(`\\b(?:the|an?|both) (?:valid )?(?=${MENTION})`, "gi");
const NOUN = new RegExp(
  `(?<=${MENTION}) (?:param(?:eter)?|field|arg(?:ument)?|option|propert(?:y|ie)|flag|value|query(?=,|$))s?\\b`,
  "gi",
);
const LONGEST_ALIAS = 4;
/** `timeout_ms` is "the timeout" in a sentence. */
const UNITS = wordSet("ms seconds minutes hours days kg km mb bytes percent pct usd cents");

/** A parameter with one of these names is recognised only when it is quoted. */
const GRAMMAR = wordSet(`
  required optional only if when unless for with without to from in on of or and not is be set use
  all any one both either true false provided include over under above below default must`);

export function hasMention(masked: string): boolean {
  return masked.search(MARK) >= 0;
}

/** Recognises an object's fields in prose: `start_date`, "start date" or "the approval code". */
export class Mentions {
  readonly #byAlias = new Map<string, Field[]>();
  /** How each alias starts, which spares most words of a text a closer look. */
  readonly #openings: Set<string>;
  readonly #found: { field: Field; written: string }[] = [];

  constructor(readonly fields: readonly Field[]) {
    const exact = new Set(fields.map((field) => aliasOf(field.name)));
    for (const field of fields) {
      addTo(this.#byAlias, aliasOf(field.name), field);
      const words = wordsOf(field.name);
      const parts = words.length < 3 ? [] : [words.slice(1), words.slice(0, -1)];
      if (words.length === 2 && UNITS.has(words[1] ?? "")) parts.push(words.slice(0, 1));
      for (const part of parts) {
        const alias = aliasOf(part.join(" "));
        if (!exact.has(alias)) addTo(this.#byAlias, alias, field);
      }
    }
    this.#openings = new Set([...this.#byAlias.keys()].map(openingOf));
  }

  /** Replaces each mention with one character, so that patterns can speak of "a field". */
  mask(text: string, self?: Field): string {
    const source = text.replace(/\bfrom (and|or) to\b/g, "'from' $1 'to'");
    const tokens = [...source.matchAll(TOKEN)];
    let masked = "";
    let position = 0;
    tokens.forEach((token, index) => {
      if (token.index < position) return;
      const isSelf = self !== undefined && /^(this|it)$/i.test(token[0]);
      if (!isSelf && !this.#openings.has(openingOf(token[0]))) return;
      const mention = isSelf
        ? { field: self, written: token[0] }
        : this.#longestAt(source, tokens.slice(index, index + LONGEST_ALIAS));
      if (!mention || this.#found.length > 0xf8ff - FIRST_MARK) return;
      const mark = String.fromCharCode(FIRST_MARK + this.#found.push(mention) - 1);
      masked += source.slice(position, token.index) + mark;
      position = token.index + mention.written.length;
    });
    return (masked + source.slice(position)).replace(ARTICLE, "").replace(NOUN, "");
  }

  unmask(masked: string): string {
    return masked.replace(MARK, (mark) => this.#mentionOf(mark)?.written ?? "");
  }

  /** The fields that a piece of masked text mentions, each once. */
  fieldsIn(masked: string): Field[] {
    const marks = masked.match(MARK) ?? [];
    return [...new Set(marks.flatMap((mark) => this.#mentionOf(mark)?.field ?? []))];
  }

  #mentionOf(mark: string): { field: Field; written: string } | undefined {
    return this.#found[mark.charCodeAt(0) - FIRST_MARK];
  }

  #longestAt(
    source: string,
    tokens: RegExpExecArray[],
  ): { field: Field; written: string } | undefined {
    const start = tokens[0]?.index ?? 0;
    for (const last of tokens.toReversed()) {
      const written = source.slice(start, last.index + last[0].length);
      const bare = withoutQuotes(written);
      if (!/^[\w$. -]+$/.test(bare) || /\. /.test(bare)) continue;
      if (GRAMMAR.has(written.toLowerCase())) continue;
      const candidates = this.#byAlias.get(aliasOf(bare)) ?? [];
      const field =
        candidates.length === 1 ? candidates[0] : candidates.find(({ name }) => name === bare);
      if (field) return { field, written };
    }
    return undefined;
  }
}

/** The first letters, which no ending and no way of joining words changes. */
function openingOf(text: string): string {
  return /[a-z\d]{1,2}/i.exec(text)?.[0].toLowerCase() ?? "";
}

/** Singular and plural read alike, but "update" and "updated" do not. */
function aliasOf(text: string): string {
  const words = wordsOf(text);
  return words
    .map((word) => (word.endsWith("s") ? stemOf(word) : word).replace(/e$/, ""))
    .join(" ");
}
