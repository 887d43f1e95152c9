import type { LiveServer } from "../../live/list-tools.ts";
import { CommandError } from "../command.ts";

export const HEADER_OPTION = [
  "-H, --header <header>",
  'a header for a live server, such as "Authorization: Bearer …"; may be repeated',
  (value: string, earlier: string[] = []): string[] => [...earlier, value],
] as const;

export function isHttpAddress(source: string): boolean {
  return /^https?:\/\//i.test(source);
}

export function serverAtAddress(url: string, headerLines: readonly string[] = []): LiveServer {
  const headers = headerLines.map((line) => {
    const [, name, value] = /^([^:\s]+):\s*(.*)$/.exec(line) ?? [];
    if (name === undefined) throw new CommandError('Write each header as "Name: value".');
    return [name, value];
  });
  return { url, headers: Object.fromEntries(headers) };
}
