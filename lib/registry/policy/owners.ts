import { type Subject, subjectKey } from "../../engine/contract/subject.ts";

/** The key of the document that names a subject's owners. Toolsets have none. */
export function ownersKeyOf({ kind, server, name }: Subject): string | undefined {
  if (kind === "toolset") return undefined;
  const isType = kind === "type" || kind === "type-owners";
  return subjectKey({ kind: isType ? "type-owners" : "server", name: server ?? name });
}
