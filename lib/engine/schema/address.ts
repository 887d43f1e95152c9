/** What `$id`s and references are resolved against when a schema has no address of its own. */
export const DOCUMENT_ADDRESS = "https://schema.invalid/";

export function resolveAddress(reference: unknown, base: string): string | undefined {
  if (typeof reference !== "string" || !URL.canParse(reference, base)) return undefined;
  return new URL(reference, base).href.replace(/#$/, "");
}
