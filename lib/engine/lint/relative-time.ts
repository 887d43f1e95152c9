import { wordsOf } from "../text/words.ts";
import { descriptionOf, fieldAt, type Place, typesOf } from "./places.ts";
import { knownValuesOf } from "./prose/choices.ts";

const UNIT =
  "(?:minute|min|hour|hr|day|night|week|weekend|fortnight|month|quarter|year|morning|afternoon|evening|(?:mon|tues|wednes|thurs|fri|satur|sun)day)s?";
const COUNT = "(?:\\d+|one|two|three|seven|thirty|few)";
const RELATIVE_TIME = new RegExp(
  String.raw`\b(?:(?:today|yesterday|tomorrow|tonight)s?|(?:this|last|past|previous|prev|prior|next|current) ?(?:${COUNT} ?)?${UNIT}|(?:last|past|next) ?\d+ ?[hdwmy]|${COUNT} ?${UNIT} ?ago|(?:year|month|quarter|week) to date|[ymq]td)\b`,
);

/** A time that depends on when it is said, such as "today" or "last 7 days", among these words. */
export function relativeTimeIn(words: readonly string[]): string | undefined {
  return RELATIVE_TIME.exec(words.join(" "))?.[0];
}

export function isRelativeTime(value: string): boolean {
  const words = wordsOf(value);
  // "Next day" is a speed of delivery.
  return words.join(" ") !== "next day" && relativeTimeIn(words) !== undefined;
}

const NAMES_A_TIME =
  /\b(?:date|datetime|timestamp|since|until|after|before)\b|^(?:start|end|from|to)(?: (?:time|at|on|day))?$|\b(?:time (?:min|max)|days|hours)$/;

/** Whether a place lets the caller name any time at all. */
export function takesAnyTime(place: Place): boolean {
  const field = fieldAt(place);
  const { name, schema } = field;
  if (/^date/.test(String(schema.format))) return true;
  const isFree = knownValuesOf(field).length === 0 && typesOf(schema).join() !== "boolean";
  const isCursor = /\b(?:cursor|pagination)\b/i.test(descriptionOf(schema));
  return isFree && !isCursor && NAMES_A_TIME.test(wordsOf(name).join(" "));
}
