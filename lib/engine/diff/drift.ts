import { type Contract, OWN_FIELDS } from "../contract/types.ts";
import { importContracts } from "../import/import.ts";
import type { ImportNote } from "../import/types.ts";
import { type JsonValue, omitKeys } from "../json/value.ts";
import { fromManifestTool, type ManifestTool } from "../manifest/manifest.ts";
import { code, diffOf } from "./change.ts";
import { diffToolLists, type ToolDiff } from "./tool-lists.ts";
import { type Verdict, worstVerdict } from "./types.ts";

export interface Drift {
  verdict: Verdict;
  tools: ToolDiff[];
  /** The live tools, each keeping the approved spelling of a schema that means the same. */
  adoptable: JsonValue[];
}

/** A server knows nothing of our own fields, so they cannot drift. */
function asServed(contract: Contract): Contract {
  return omitKeys(contract, OWN_FIELDS) as Contract;
}

/** How what a live server lists differs from a manifest. Key order and refactors do not count. */
export function findDrift(approved: readonly ManifestTool[], listed: readonly JsonValue[]): Drift {
  const expected = approved.map((tool) => asServed(fromManifestTool(tool)));
  // Import mends both sides alike, so a slip that was approved as it is does not count either.
  const before = importContracts(JSON.stringify({ tools: expected })).contracts;
  const { contracts, rejected } = importContracts(JSON.stringify({ tools: listed }));
  const live = contracts.map(asServed);
  const unreadable = new Set(rejected.map(({ tool }) => tool));
  const readable = (tools: Contract[]): Contract[] =>
    tools.filter(({ name }) => !unreadable.has(name));

  const differences = diffToolLists(readable(before), readable(live)).tools.flatMap((tool) => {
    const changes = tool.changes.filter(({ id }) => id !== "schema-respelled");
    return changes.length === 0 ? [] : [{ ...tool, ...diffOf(changes) }];
  });
  const known = new Map(expected.map((tool) => [tool.name, tool]));
  const tools = [
    ...rejected.map((note) => unreadableTool(note, known.has(note.tool))),
    ...differences,
  ];
  const changed = new Map(differences.map((tool) => [tool.name, tool]));
  return {
    verdict: worstVerdict(tools.map(({ verdict }) => verdict)),
    tools,
    adoptable: [
      ...readable(live).map((tool) =>
        withApprovedSpelling(tool, known.get(tool.name), changed.get(tool.name)),
      ),
      ...[...unreadable].flatMap((name) => known.get(name) ?? []),
    ],
  };
}

function unreadableTool({ tool, pointer, message }: ImportNote, isKnown: boolean): ToolDiff {
  const sentence = `The server's ${code(tool)} cannot be read. ${message}`;
  const diff = diffOf([{ id: "schema-invalid", severity: "unknown", message: sentence, pointer }]);
  return { name: tool, status: isKnown ? "changed" : "added", ...diff };
}

function withApprovedSpelling(live: Contract, approved?: Contract, diff?: ToolDiff): Contract {
  if (!approved) return live;
  const hasDrifted = (side: string): boolean =>
    diff?.changes.some((change) => change.side === side) ?? false;
  return {
    ...live,
    ...(!hasDrifted("input") && { inputSchema: approved.inputSchema }),
    ...(!hasDrifted("output") && approved.outputSchema && { outputSchema: approved.outputSchema }),
  };
}
