import type { Edit } from "../../api/operations/change-shapes.ts";
import type { OutputOf } from "../../api/operations/define.ts";
import type { previewImport } from "../../api/operations/imports.ts";
import { lookupName, TOOL_NAME_RULE } from "../../api/operations/registry-shapes.ts";
import { subjectKey, subjectOfKey } from "../../engine/contract/subject.ts";
import { type Contract, OWN_FIELDS } from "../../engine/contract/types.ts";
import { ImportError } from "../../engine/import/error.ts";
import { importContracts } from "../../engine/import/import.ts";
import { listOperations } from "../../engine/import/openapi/operations.ts";
import type { ImportResult } from "../../engine/import/types.ts";
import { type JsonValue, jsonEqual } from "../../engine/json/value.ts";
import { toManifestTool } from "../../engine/manifest/manifest.ts";
import { typesUsedBy } from "../../engine/shared/references.ts";
import { openingOf } from "../catalogue/listing.ts";
import { Refusal } from "../errors.ts";
import { type SharedDocument, type StoredVersion, sharedDocumentOf } from "../store/versions.ts";

export interface ImportInput {
  server: string;
  text: string;
  operations?: string[];
  /** Take only these tools. */
  tools?: string[];
  prune?: boolean;
  listsOperations?: boolean;
  /** By key: the server's settings and tools, and every type. */
  published: Map<string, StoredVersion>;
}

export interface ImportPlan {
  preview: OutputOf<typeof previewImport>;
  edits: Edit[];
}

/** One name that the registry cannot keep must not sink the other tools. */
function rejectUnusableNames(result: ImportResult): ImportResult {
  const isUsable = ({ name }: Contract): boolean => lookupName.safeParse(name).success;
  const unusable = result.contracts
    .filter((contract) => !isUsable(contract))
    .map(({ name }) => ({ tool: name, pointer: "/name", message: TOOL_NAME_RULE }));
  return {
    ...result,
    contracts: result.contracts.filter(isUsable),
    rejected: [...result.rejected, ...unusable],
  };
}

function readSource({ text, operations }: ImportInput, shared: SharedDocument): ImportResult {
  try {
    return rejectUnusableNames(importContracts(text, { shared, operations }));
  } catch (error) {
    if (!(error instanceof ImportError)) throw error;
    const { message, line, column } = error;
    throw new Refusal(422, "unreadable", message, { line, column });
  }
}

/**
 * A server lists none of our own fields, and its schemas come with their types copied in. Where it
 * says what is published, the published form stays, so that an import undoes no design work.
 */
function keepDesignWork(listed: Contract, published: Contract, shared: SharedDocument): Contract {
  const served = toManifestTool(published, { shared });
  const unchanged = (["description", "inputSchema", "outputSchema"] as const).filter(
    (field) =>
      jsonEqual(listed[field], served[field]) && !jsonEqual(listed[field], published[field]),
  );
  const kept = [...unchanged, ...OWN_FIELDS.filter((field) => !(field in listed))];
  const contract = {
    ...listed,
    ...Object.fromEntries(kept.map((field) => [field, published[field]])),
  };
  const written = JSON.parse(JSON.stringify(contract));
  return jsonEqual(written, published) ? published : written;
}

export function planImport(input: ImportInput): ImportPlan {
  const { server, published } = input;
  const rows = [...published.values()];
  const shared = sharedDocumentOf(rows.filter(({ key }) => subjectOfKey(key).kind === "type"));
  const { contracts, notices, rejected, shared: brought } = readSource(input, shared);
  const wanted = input.tools && new Set(input.tools);

  const tools = contracts
    .filter(({ name }) => wanted?.has(name) ?? true)
    .map((listed) => {
      const current = published.get(subjectKey({ kind: "tool", server, name: listed.name }));
      const contract = current
        ? keepDesignWork(listed, JSON.parse(current.document), shared)
        : listed;
      const text = JSON.stringify(contract);
      const status = !current ? "added" : text === current.document ? "unchanged" : "changed";
      return { contract, status, baseline: current?.baseline ?? null } as const;
    });

  const definitions = brought?.$defs ?? {};
  const types = [
    ...new Set(tools.flatMap(({ contract }) => typesUsedBy(contract, definitions))),
  ].filter((name) => Object.hasOwn(definitions, name));
  for (const name of types) {
    if (!Object.hasOwn(shared.$defs, name) || jsonEqual(shared.$defs[name], definitions[name]))
      continue;
    const message = `This changes the shared type ${name}, and so every tool that uses it.`;
    notices.push({ tool: "", pointer: "", message });
  }

  // A tool that could not be read is still there, and is never deleted.
  const present = new Set([
    ...contracts.map(({ name }) => name),
    ...rejected.map(({ tool }) => tool),
  ]);
  const missing = rows
    .map(({ key, baseline }) => ({ ...subjectOfKey(key), baseline }))
    .filter(({ kind, name }) => kind === "tool" && !present.has(name));

  return {
    preview: {
      isNewServer: !published.has(subjectKey({ kind: "server", name: server })),
      tools: tools.map(({ contract, status }) => ({
        name: contract.name,
        description: openingOf(contract),
        status,
      })),
      missing: missing.map(({ name }) => name),
      types,
      operations: (input.listsOperations && listOperations(input.text)) || null,
      notices,
      rejected,
    },
    edits: [
      ...types.map((name): Edit => ({ kind: "type", name, document: definitions[name] })),
      ...tools
        .filter(({ status }) => status !== "unchanged")
        .map(
          ({ contract, baseline }): Edit => ({
            kind: "tool",
            server,
            name: contract.name,
            document: contract as JsonValue,
            baseline,
          }),
        ),
      ...(input.prune ? missing : []).map((subject) => ({ ...subject, document: null })),
    ],
  };
}
