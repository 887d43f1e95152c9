import { hasMention, MENTION, type Mentions } from "./mentions.ts";
import { sentencesOf } from "./sentences.ts";
import type { Field } from "./statement.ts";

/** A part of a tool's description that speaks of one parameter. */
export interface FieldNote {
  field: Field;
  text: string;
  /** The sentence that it was taken from. */
  quote: string;
  /** It is the parameter's entry in a list of arguments, and so stands for its description. */
  isEntry: boolean;
}

const pattern = (source: string): RegExp => new RegExp(source, "gi");
const ENTRY = new RegExp(`^(?::param )?(${MENTION})\\*?(?: ?\\(([^()]*)\\))? ?(?::| [–—-]) (.+)$`);
const UNTIL_NEXT_FIELD = `(?:(?!(?:,? and|,|;) ${MENTION} (?:must|should|can|is|may)\\b).)*`;

/** Each finds a field and what is said of it, reworded as the field's own description would be. */
const REMARKS: [RegExp, (match: RegExpExecArray) => [mark?: string, text?: string]][] = [
  [
    pattern(
      `(${MENTION}) ((?:must|should|can|cannot|can't|may|has to|needs to|is|are|accepts|takes|ranges|supports|between|up to|of at)\\b${UNTIL_NEXT_FIELD})`,
    ),
    ([, mark, text]) => [mark, text],
  ],
  [
    pattern(`\\bkeep (${MENTION}) ((?:under|below|above|between) ${UNTIL_NEXT_FIELD})`),
    ([, mark, text]) => [mark, `must be ${text}`],
  ],
  [pattern(`(${MENTION}) ?(\\([^()]*\\))`), ([, mark, text]) => [mark, text]],
  [pattern(`(?<=.)(${MENTION})(: (?!\\[').+)`), ([, mark, text]) => [mark, text]],
  [
    pattern(`\\b(max(?:imum)?|min(?:imum)?)(?: \\w+ (?:of|for))? (${MENTION}) (?:is|of) (.+)`),
    ([, side, mark, text]) => [mark, `${side} ${text}`],
  ],
  [
    pattern(
      `\\b((?:valid|allowed|supported|accepted|possible|available)(?: (?:values|options) (?:for|of))?) (${MENTION})(?: are:?|:) (.+)`,
    ),
    ([, , mark, text]) => [mark, `Valid values: ${text}`],
  ],
  [
    pattern(
      `(?<!\\b(?:returns?|or) )\\b((?:up to|at most|at least|no more than|max(?:imum)?(?: of)?|between \\d+ and|\\d+ ?(?:-|to)) ?(?:[\\d,]+|one|two)) (${MENTION})`,
    ),
    ([, text, mark]) => [mark, `${text} items`],
  ],
];

export function fieldNotesIn(description: string, mentions: Mentions): FieldNote[] {
  return sentencesOf(description).flatMap((quote) => {
    const masked = mentions.mask(quote);
    if (!hasMention(masked)) return [];
    const noteOn = (mark = "", text = "", isEntry = false): FieldNote[] =>
      mentions
        .fieldsIn(mark)
        .map((field) => ({ field, text: mentions.unmask(text), quote, isEntry }));

    const [, mark, type = "", text] = ENTRY.exec(masked) ?? [];
    // The bracket of an entry holds its type or "required", and sometimes a range.
    if (mark) return noteOn(mark, /\d|\|/.test(type) ? `${text} (${type})` : text, true);
    if (/\b(if|when|unless|returns?)\b|^for /i.test(masked.replace(/^returns?\b/i, ""))) return [];
    return REMARKS.flatMap(([form, reword]) =>
      [...masked.matchAll(form)].flatMap((match) => noteOn(...reword(match))),
    );
  });
}
