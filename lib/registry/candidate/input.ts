import type { LintSeverity } from "../../engine/lint/types.ts";
import type { PublishedVersion } from "../store/published.ts";
import type { StoredVersion } from "../store/versions.ts";

export interface CandidateEdit {
  key: string;
  /** Differs from `key` when the edit renames a tool. */
  targetKey: string;
  /** Null for a deletion, and for text that does not parse. */
  document: string | null;
  syntaxError: string | null;
  baseVersion: string | null;
}

/** All that the checks may read. They are a pure function of it, and run in a worker. */
export interface CandidateInput {
  edits: CandidateEdit[];
  /** By key: what is edited, its dependents and servers, and every type with its owners. */
  published: Map<string, PublishedVersion>;
  /** By key: when each of those last changed and its highest version, deleted ones included. */
  history: Map<string, { changedIn: number; latestVersion: string }>;
  /** By `versionId`: what edits started from, and the types that published versions pin. */
  versions: Map<string, StoredVersion>;
  /** The keys of what uses an edited type or something deleted, and of a deleted server's tools. */
  dependents: string[];
  /** By server: published tools near those under change, for lint rules that compare neighbours. */
  neighbours: Map<string, { key: string; document: string }[]>;
  lintSeverities: Record<string, LintSeverity | "off">;
}
