import type { Subject } from "@/lib/engine/contract/subject";

const segment = encodeURIComponent;

export function withQuery(
  path: string,
  query: Record<string, string | number | undefined>,
): string {
  const entries = Object.entries(query).filter(([, value]) => value !== undefined);
  const search = new URLSearchParams(entries.map(([key, value]) => [key, String(value)]));
  return entries.length > 0 ? `${path}?${search}` : path;
}

/** The address of each page that takes a name. */
export const paths = {
  server: (server: string): string => `/servers/${segment(server)}`,
  tool: (server: string, tool: string): string => `${paths.server(server)}/tools/${segment(tool)}`,
  newTool: (server?: string): string => withQuery("/new", { server }),
  type: (name: string): string => `/types/${segment(name)}`,
  toolset: (name: string): string => `/toolsets/${segment(name)}`,
  change: (number: number): string => `/changes/${number}`,
  release: (number: number): string => `/releases/${number}`,
};

export function pathOfSubject({ kind, server = "", name }: Subject): string {
  if (kind === "tool") return paths.tool(server, name);
  return kind === "type-owners" ? paths.type(name) : paths[kind](name);
}

/** Where a subject is edited, within a change request if one is named. */
export function editPathOf(subject: Subject, change?: number): string {
  return withQuery(
    `${pathOfSubject(subject)}/${subject.kind === "type-owners" ? "owners" : "edit"}`,
    { change },
  );
}
