import type { Contract, SharedDefinitions } from "../../engine/contract/types.ts";
import { readDocument, type SourceDocument } from "../../engine/import/document.ts";
import { type Entry, findEntries } from "../../engine/import/entries.ts";
import { Rejection } from "../../engine/import/error.ts";
import { settleFaults } from "../../engine/import/faults.ts";
import { importWithSources } from "../../engine/import/import.ts";
import { isOpenApi } from "../../engine/import/openapi/operations.ts";
import { nameOfEntry, toMcpShape } from "../../engine/import/providers.ts";
import { appendPointer, parsePointer } from "../../engine/json/pointer.ts";
import { getOwn, isJsonObject, type JsonObject, type JsonValue } from "../../engine/json/value.ts";
import { readText } from "../files/read.ts";

/** A file as it is written. Lint reads tools before an import mends or rejects them. */
export interface SourceFile extends SourceDocument {
  path: string;
  text: string;
  tools: SourceTool[];
  /** What could not be read as a tool, by its place in the file. */
  unreadable: { tool: string; pointer: string; message: string }[];
  /** The types that an OpenAPI document brings. */
  shared: SharedDefinitions;
}

export interface SourceTool {
  contract: Contract;
  /** Where the tool stands in its file. */
  pointer: string;
  /** False for a provider's envelope or an OpenAPI operation, which a fix cannot be written to. */
  isContract: boolean;
  /** Turns a place in the contract into a place in the file. */
  placeOf(pointer: string): string;
}

/** Throws an `ImportError` or a `CommandError` when the file as a whole cannot be read. */
export function readSourceFile(path: string): SourceFile {
  const text = readText(path);
  const source = readDocument(text);
  const file: SourceFile = { ...source, path, text, tools: [], unreadable: [], shared: {} };
  if (isOpenApi(source.value)) return withOperations(file);

  for (const { pointer, message, isFatal } of settleFaults(source.value, source.faults).faults) {
    if (isFatal) file.unreadable.push({ tool: "", pointer, message });
  }
  for (const entry of findEntries(source.value)) {
    try {
      file.tools.push(toolOf(entry));
    } catch (error) {
      if (!(error instanceof Rejection)) throw error;
      const pointer = entry.pointer + error.pointer;
      file.unreadable.push({ tool: nameOfEntry(entry), pointer, message: error.message });
    }
  }
  return file;
}

function toolOf(entry: Entry): SourceTool {
  const contract = toMcpShape(entry, () => {});
  const isContract = contract === entry.entry;
  return {
    contract: contract as Contract,
    pointer: entry.pointer,
    isContract,
    placeOf: (pointer) =>
      entry.pointer + (isContract ? pointer : placeInEnvelope(pointer, contract, entry.entry)),
  };
}

/** An envelope holds the contract's fields themselves, under other names. */
function placeInEnvelope(pointer: string, contract: JsonObject, envelope: JsonValue): string {
  const [field = "", ...rest] = parsePointer(pointer);
  const wanted = getOwn(contract, field);
  const places = [{ value: envelope, pointer: "" }];
  for (const place of places) {
    if (place.value === wanted) return appendPointer(place.pointer, ...rest);
    if (!isJsonObject(place.value) || parsePointer(place.pointer).length > 2) continue;
    for (const [key, value] of Object.entries(place.value)) {
      places.push({ value, pointer: appendPointer(place.pointer, key) });
    }
  }
  return "";
}

function withOperations(file: SourceFile): SourceFile {
  const { result, sources } = importWithSources(file.text);
  const tools = result.contracts.map((contract) => {
    const pointer = sources.get(contract.name) ?? "";
    return { contract, pointer, isContract: false, placeOf: () => pointer };
  });
  const unreadable = result.rejected.map(({ tool, message }) => ({
    tool,
    pointer: "/paths",
    message,
  }));
  return { ...file, tools, unreadable, shared: result.shared?.$defs ?? {} };
}
