import type { Edit } from "../../api/operations/change-shapes.ts";
import type { DuplicateCluster } from "../../api/operations/shared-types.ts";
import { subjectKey, subjectOfKey } from "../../engine/contract/subject.ts";
import type { JsonValue } from "../../engine/json/value.ts";
import { findDuplicates, type ServerTool } from "../../engine/shared/duplicates.ts";
import { type Extraction, ExtractionError, extractType } from "../../engine/shared/extract.ts";
import { conflict, notFound } from "../errors.ts";
import type { PublishedVersion } from "../store/published.ts";
import { sharedDocumentOf } from "../store/versions.ts";

export interface Material {
  tools: Map<string, PublishedVersion>;
  types: Map<string, PublishedVersion>;
}

function serverToolsOf({ tools }: Material): ServerTool[] {
  return Array.from(tools.values(), ({ key, document }) => ({
    server: subjectOfKey(key).server as string,
    contract: JSON.parse(document),
  }));
}

/** Each cluster as JSON text. */
export function clusterDuplicates(input: Material): string[] {
  const shared = sharedDocumentOf(input.types.values());
  const clusters: DuplicateCluster[] = findDuplicates(serverToolsOf(input), { shared });
  return clusters.map((cluster) => JSON.stringify(cluster));
}

function extract(input: Material & { variantId: string; name: string }): Extraction {
  const { variantId, name, types } = input;
  try {
    const shared = sharedDocumentOf(types.values());
    return extractType(serverToolsOf(input), { variantId, name }, { shared });
  } catch (error) {
    if (!(error instanceof ExtractionError)) throw error;
    const isTaken = types.has(subjectKey({ kind: "type", name }));
    throw isTaken ? conflict("name-taken", error.message) : notFound(error.message);
  }
}

/** The type's edit comes first, and then one for each tool that held a copy. */
export function planExtraction(input: Material & { variantId: string; name: string }): Edit[] {
  const { name, schema, tools } = extract(input);
  const editOf = (subject: Pick<Edit, "kind" | "server" | "name">, document: JsonValue): Edit => {
    const key = subjectKey(subject);
    const published = input.tools.get(key) ?? input.types.get(key);
    return { ...subject, document, baseline: published?.baseline ?? null };
  };
  return [
    editOf({ kind: "type", name }, schema),
    ...tools.map(({ server, contract }) =>
      editOf({ kind: "tool", server, name: contract.name }, contract as JsonValue),
    ),
  ];
}
