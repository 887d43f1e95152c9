import type { ContractContext } from "../contract/types.ts";
import { isWithinPointer } from "../json/pointer.ts";
import { isJsonObject, type JsonValue } from "../json/value.ts";
import { Collector, reportFaults } from "./collector.ts";
import { readDocument } from "./document.ts";
import { findEntries } from "./entries.ts";
import { ImportError } from "./error.ts";
import { type SettledFault, settleFaults } from "./faults.ts";
import { mendTool } from "./mend-tool.ts";
import { importOpenApi } from "./openapi/import.ts";
import { isOpenApi } from "./openapi/operations.ts";
import { nameOfEntry, toMcpShape } from "./providers.ts";
import { dropRepeatedIds } from "./repeated-ids.ts";
import type { ImportResult } from "./types.ts";

export interface ImportOptions extends ContractContext {
  /** For an OpenAPI document: the operations to import, by id or as "GET /path". All by default. */
  operations?: readonly string[];
}

/** Reads tool definitions from JSON or YAML. Throws an `ImportError` when it can read none. */
export function importContracts(text: string, options: ImportOptions = {}): ImportResult {
  return importWithSources(text, options).result;
}

/** The same, with the place in the document where each contract was found. */
export function importWithSources(
  text: string,
  options: ImportOptions = {},
): { result: ImportResult; sources: Map<string, string> } {
  const source = readDocument(text);
  const { document, faults } = settleFaults(source.value, source.faults);
  return isOpenApi(document)
    ? importOpenApi(document, faults, options.operations)
    : importTools(document, faults, options);
}

function importTools(
  document: JsonValue,
  faults: SettledFault[],
  context: ContractContext,
): { result: ImportResult; sources: Map<string, string> } {
  const entries = findEntries(document);
  const ambiguity = faults.find(
    (fault) =>
      fault.isAmbiguous && !entries.some(({ pointer }) => isWithinPointer(fault.pointer, pointer)),
  );
  if (ambiguity) throw new ImportError(ambiguity.message);

  const collector = new Collector(context);
  for (const entry of entries) {
    collector.add(nameOfEntry(entry), entry.pointer, (notify) => {
      reportFaults(faults, entry.pointer, notify);
      return mendTool(toMcpShape(entry, notify), notify);
    });
  }

  const { notices, rejected, sources } = collector;
  if (isOnePageOfMany(document)) {
    const message = "This is one page of a longer list. Import from the live server to get all.";
    notices.push({ tool: "", pointer: "/nextCursor", message });
  }
  const contracts = dropRepeatedIds(collector.contracts, notices);
  return { result: { contracts, notices, rejected }, sources };
}

function isOnePageOfMany(document: JsonValue): boolean {
  if (!isJsonObject(document)) return false;
  const page = isJsonObject(document.result) ? document.result : document;
  return typeof page.nextCursor === "string";
}
