/** The entries of a list that was typed with commas, spaces or line breaks between them. */
export function splitList(text: string): string[] {
  return text.split(/[\s,]+/).filter((entry) => entry !== "");
}
