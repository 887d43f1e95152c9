/** What a change request can edit. The owners of a type are kept apart from its schema. */
export const SUBJECT_KINDS = ["server", "type", "type-owners", "tool", "toolset"] as const;
export type SubjectKind = (typeof SUBJECT_KINDS)[number];

export interface Subject {
  kind: SubjectKind;
  name: string;
  /** Set for a tool, and for nothing else. */
  server?: string;
}

/** One string that names a subject, such as "tool:shop/get_order" or "type:Money". */
export function subjectKey({ kind, server, name }: Subject): string {
  return kind === "tool" ? `tool:${server}/${name}` : `${kind}:${name}`;
}

export function subjectOfKey(key: string): Subject {
  const colon = key.indexOf(":");
  const kind = key.slice(0, colon) as SubjectKind;
  const path = key.slice(colon + 1);
  if (kind !== "tool") return { kind, name: path };
  const slash = path.indexOf("/");
  return { kind, server: path.slice(0, slash), name: path.slice(slash + 1) };
}

/** A subject as it is named in a sentence. */
export function describeSubject({ kind, server, name }: Subject): string {
  if (kind === "tool") return `${server}/${name}`;
  if (kind === "server") return `the settings of ${name}`;
  return kind === "type-owners" ? `the owners of ${name}` : `${kind} ${name}`;
}

/** The server or toolset whose manifest a subject is part of. Types belong to none. */
export function manifestOf({ kind, server, name }: Subject): string | undefined {
  return kind === "type" || kind === "type-owners" ? undefined : (server ?? name);
}
