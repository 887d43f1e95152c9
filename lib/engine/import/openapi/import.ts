import type { Contract } from "../../contract/types.ts";
import { isJsonObject, type JsonObject } from "../../json/value.ts";
import { directTypesOf, reachableTypes, schemasOfContract } from "../../shared/references.ts";
import { excerptOf } from "../../text/phrases.ts";
import { closestName } from "../../text/suggest.ts";
import { Collector, reportFaults } from "../collector.ts";
import { ImportError } from "../error.ts";
import type { SettledFault } from "../faults.ts";
import type { ImportNote, ImportResult } from "../types.ts";
import { Components } from "./components.ts";
import { operationsOf, type SourceOperation } from "./operations.ts";
import { toolOfOperation } from "./tool.ts";

/** A repeated path or component name hides a whole definition, and no one tool is to blame. */
const REPEATED_DEFINITION = /^\/(paths(\/[^/]*)?|components(\/[^/]*){0,2})$/;

/** Makes a contract of each picked operation, and a shared type of each component that they use. */
export function importOpenApi(
  document: JsonObject,
  faults: readonly SettledFault[],
  picked: readonly string[] | undefined,
): { result: ImportResult; sources: Map<string, string> } {
  const ambiguity = faults.find((fault) => REPEATED_DEFINITION.test(fault.pointer));
  if (ambiguity) throw new ImportError(ambiguity.message);

  const components = new Components(document, faults);
  const { definitions } = components;
  const collector = new Collector({ shared: { $defs: definitions } });
  const duplicateKeys = faults.filter((fault) => fault.isAmbiguous);
  const unreadable: ImportNote[] = [];
  const operations = operationsOf(document, (note) => unreadable.push(note));
  if (operations.length === 0) {
    throw new ImportError(unreadable[0]?.message ?? "This OpenAPI document has no operations.");
  }
  for (const operation of pick(operations, picked)) {
    collector.add(operation.id, operation.pointer, (notify) => {
      reportFaults(duplicateKeys, operation.pointer, notify);
      const tool = toolOfOperation(operation, { document, components, notify });
      components.assertUsableBy(tool as Contract);
      return tool;
    });
  }

  const { contracts, sources } = collector;
  const rejected = [...(picked ? [] : unreadable), ...collector.rejected];
  const direct = contracts
    .flatMap(schemasOfContract)
    .flatMap(({ schema }) => directTypesOf(schema));
  const names = reachableTypes(direct, definitions).sort();
  const $defs = Object.fromEntries(names.map((name) => [name, definitions[name] ?? true]));
  const typeNotices = names.flatMap((name) => components.notices.get(name) ?? []);
  const notices = [...collector.notices, ...typeNotices];
  if (isJsonObject(document.webhooks) && !picked) {
    const message = "Left out the webhooks, which are requests that the API itself sends.";
    notices.push({ tool: "", pointer: "/webhooks", message });
  }
  return { result: { contracts, notices, rejected, shared: { $defs } }, sources };
}

function pick(all: SourceOperation[], picked: readonly string[] | undefined): SourceOperation[] {
  if (picked === undefined) return all;
  const chosen = picked.map((wanted) => {
    const match = all.find(({ id, method, path, operation }) =>
      [id, `${method} ${path}`, operation.operationId].includes(wanted),
    );
    if (match) return match;
    const ids = all.map(({ id }) => id);
    const closest = closestName(wanted, ids);
    const hint = closest ? ` Did you mean ${closest}?` : "";
    throw new ImportError(`The document has no operation ${excerptOf(wanted)}.${hint}`);
  });
  return all.filter((operation) => chosen.includes(operation));
}
