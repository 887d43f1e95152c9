/**
 * Characters that a model reads and a person cannot see: controls other than tab and line breaks,
 * zero-width and direction marks, tag characters, fillers and variation selectors. The selectors
 * and joiners that shape an emoji are left alone.
 */
const INVISIBLE =
  /(?![\t\n]|\r\n)(?!(?<=\p{Emoji})[\uFE0E\uFE0F])(?!(?<=\p{Extended_Pictographic}\uFE0F?|\p{Emoji_Modifier})\u200D\p{Extended_Pictographic})[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;

export interface TextRun {
  text: string;
  /** Set on an invisible character: its code point, such as "U+200B". */
  invisible?: string;
}

function codePointLabel(character: string): string {
  const hex = (character.codePointAt(0) ?? 0).toString(16).toUpperCase();
  return `U+${hex.padStart(4, "0")}`;
}

/** Cuts text into visible runs and single invisible characters. */
export function splitInvisible(text: string): TextRun[] {
  const runs: TextRun[] = [];
  let position = 0;
  for (const match of text.matchAll(INVISIBLE)) {
    if (match.index > position) runs.push({ text: text.slice(position, match.index) });
    runs.push({ text: match[0], invisible: codePointLabel(match[0]) });
    position = match.index + match[0].length;
  }
  if (position < text.length) runs.push({ text: text.slice(position) });
  return runs;
}

/** Spells out invisible characters, which also keeps escape sequences away from a terminal. */
export function revealInvisible(text: string): string {
  return text.replace(INVISIBLE, (character) => `<${codePointLabel(character)}>`);
}

/** The same for JSON text, using escapes so that it still parses to the same value. */
export function escapeInvisibleInJson(json: string): string {
  return json.replace(INVISIBLE, (character) =>
    character
      .split("")
      .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
      .join(""),
  );
}
