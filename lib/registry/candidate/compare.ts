import { type Subject, subjectOfKey } from "../../engine/contract/subject.ts";
import type {
  Contract,
  ContractContext,
  ServerSettings,
  Toolset,
} from "../../engine/contract/types.ts";
import { diffContracts } from "../../engine/diff/contracts.ts";
import { diffOfPresence, diffServerSettings, diffToolsets } from "../../engine/diff/settings.ts";
import { diffSharedType } from "../../engine/diff/shared-type.ts";
import { diffToolLists } from "../../engine/diff/tool-lists.ts";
import type { ContractDiff } from "../../engine/diff/types.ts";
import type { JsonValue } from "../../engine/json/value.ts";
import {
  createPinResolver,
  type SharedDocument,
  type StoredVersion,
  withOwnType,
} from "../store/versions.ts";

/** One side of a comparison. For a type, `shared` holds the type itself too. */
interface Side {
  document: JsonValue | undefined;
  shared: SharedDocument;
}

/** The difference between two states of anything that has versions. Either may be absent. */
export function compareDocuments(
  { kind, name }: Subject,
  before: Side,
  after: Side,
  server?: ContractContext["server"],
): ContractDiff {
  if (kind === "tool") {
    const options = { shared: after.shared, beforeShared: before.shared, server };
    const [was, is] = [before, after].map(({ document }) => document as Contract | undefined);
    if (was && is) return diffContracts(was, is, options);
    const { verdict, tools } = diffToolLists(was ? [was] : [], is ? [is] : [], options);
    return { verdict, changes: tools.flatMap(({ changes }) => changes) };
  }
  if (kind === "type-owners") {
    const [was = {}, is = {}] = [before.document, after.document] as (ServerSettings | undefined)[];
    return diffServerSettings(was, is);
  }
  if (before.document === undefined) return diffOfPresence(kind, name, "added");
  if (after.document === undefined) return diffOfPresence(kind, name, "removed");
  if (kind === "type") return diffSharedType(name, before.shared, after.shared);
  if (kind === "toolset")
    return diffToolsets(before.document as Toolset, after.document as Toolset);
  return diffServerSettings(before.document as ServerSettings, after.document as ServerSettings);
}

export interface Comparisons {
  pairs: { key: string; before?: StoredVersion; after?: StoredVersion }[];
  /** By `versionId`, the types that either side pins. */
  types: Map<string, StoredVersion>;
}

/** Compares published versions, each with the types that it was published against. Gives JSON text. */
export function compareAll({ pairs, types }: Comparisons): string[] {
  const pinnedTypesOf = createPinResolver(types);
  const sideOf = (version: StoredVersion | undefined): Side => {
    if (!version) return { document: undefined, shared: { $defs: {} } };
    const document = JSON.parse(version.document);
    return { document, shared: withOwnType(pinnedTypesOf(version), version.key, document) };
  };
  return pairs.map(({ key, before, after }) =>
    JSON.stringify(compareDocuments(subjectOfKey(key), sideOf(before), sideOf(after))),
  );
}
