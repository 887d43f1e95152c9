// The two sizes on which every feature is timed. Both are real tools, and neither holds the
// 1,006-tool server on which the goals are set and most profiling is done.
import { readFileSync } from "node:fs";
import type { Contract } from "../lib/engine/contract/types.ts";
import { importContracts } from "../lib/engine/import/import.ts";
import { generateExamples } from "../lib/engine/inclusion/examples.ts";
import { appendPointer, withValueAt } from "../lib/engine/json/pointer.ts";
import type { JsonObject } from "../lib/engine/json/value.ts";
import { realServers } from "../lib/testing/corpus.ts";
import { dataPath } from "./harness.ts";
import { LARGE_SERVER } from "./registry/process.ts";

export interface Workload {
  /** Each has a prompt, and an example that passes when it is narrowed too. */
  contracts: Contract[];
  /** The same tools, each with a string parameter narrowed. */
  narrowed: Contract[];
  openApi: string;
}

export function narrow(contract: Contract): Contract {
  const properties = Object.entries(
    (contract.inputSchema.properties ?? {}) as Record<string, JsonObject>,
  );
  const [name] =
    properties.find(([, schema]) => schema.type === "string" && !schema.maxLength) ?? [];
  if (name === undefined) return contract;
  return withValueAt(contract, appendPointer("/inputSchema/properties", name, "maxLength"), 40);
}

function withTests(contract: Contract): Contract {
  const [example] = generateExamples(narrow(contract).inputSchema);
  return {
    ...contract,
    examples: example ? [{ name: "A call", arguments: example.value }] : [],
    prompts: [{ text: `Please ${contract.name.replaceAll("_", " ")}` }],
  };
}

function workloadOf(isWanted: (server: string) => boolean, openApiFile: string): Workload {
  const contracts = realServers()
    .filter(({ name }) => isWanted(name))
    .flatMap(({ name, text }) =>
      importContracts(text).contracts.map((contract) =>
        withTests({ ...contract, name: `${name}_${contract.name}`.replace(/\W/g, "_") }),
      ),
    );
  return {
    contracts,
    narrowed: contracts.map(narrow),
    openApi: readFileSync(dataPath("real-tools/openapi", openApiFile), "utf8"),
  };
}

/** The 12 tools of one server. */
export function smallWorkload(): Workload {
  return workloadOf((server) => server === "git", "qdrant-3.0.json");
}

/** The 927 tools of 51 servers, as if they were one server's. */
export function largeWorkload(): Workload {
  return workloadOf((server) => server !== LARGE_SERVER, "discord-3.1.json");
}
