// Every feature of the built library, over all the tools of a small and a large workload. Each case
// gets its own copy of the tools, so that it finds nothing that an earlier one has cached by
// identity. The small workload goes first, so its times include compiling the library's own code.
import type { JsonObject } from "../lib/engine/json/value.ts";
import type * as Library from "../lib/index.ts";
import { library } from "./built-library.ts";
import { reportBySize, Timings } from "./harness.ts";
import { largeWorkload, smallWorkload, type Workload } from "./workloads.ts";

type Case = (workload: Workload) => unknown;

function forEachTool(
  work: (contract: Library.Contract, narrowed: Library.Contract) => unknown,
): Case {
  return ({ contracts, narrowed }) =>
    Promise.all(contracts.map((contract, index) => work(contract, narrowed[index] ?? contract)));
}

function repairOneCall(contract: Library.Contract): Promise<unknown> {
  const validate = library.compileSchema(contract.inputSchema);
  return library.callWithRepair({
    arguments: {},
    call(values) {
      const { valid, violations } = validate(values);
      if (valid) return { content: [] };
      return library.renderError(library.invalidArguments(contract.name, violations), "mcp");
    },
    repair: () => contract.examples?.[0]?.arguments as JsonObject | undefined,
  });
}

const CASES: Record<string, Case> = {
  "importContracts, tools": ({ contracts }) =>
    library.importContracts(JSON.stringify({ tools: contracts })),
  "importContracts, OpenAPI": ({ openApi }) => library.importContracts(openApi),
  compileSchema: forEachTool(({ inputSchema }) => library.compileSchema(inputSchema)({})),
  runExamples: forEachTool((contract) => library.runExamples(contract)),
  describeRules: forEachTool(({ inputSchema }) => library.describeRules(inputSchema)),
  generateExamples: forEachTool(({ inputSchema }) => library.generateExamples(inputSchema)),
  generateMistakes: forEachTool(({ inputSchema }) => library.generateMistakes(inputSchema)),
  checkInclusion: forEachTool((before, after) =>
    library.checkInclusion(before.inputSchema, after.inputSchema),
  ),
  diffToolLists: ({ contracts, narrowed }) => library.diffToolLists(contracts, narrowed),
  lintContracts: ({ contracts }) => library.lintContracts(contracts),
  fixContracts: ({ contracts }) => library.fixContracts(contracts),
  testSelection: ({ contracts }) => library.testSelection(contracts),
  "exportTools, strict OpenAI": ({ contracts }) =>
    library.exportTools(contracts, "openai-responses", { strict: true }),
  "exportTools, Gemini": ({ contracts }) => library.exportTools(contracts, "gemini"),
  callWithRepair: forEachTool(repairOneCall),
};

async function timeCases(workload: Workload): Promise<Timings> {
  const timings = new Timings();
  for (const [name, work] of Object.entries(CASES)) {
    const copy = structuredClone(workload);
    await timings.time(name, () => work(copy));
  }
  return timings;
}

reportBySize("The library", await timeCases(smallWorkload()), await timeCases(largeWorkload()));
