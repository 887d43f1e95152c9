import { serveTools } from "../../e2e/support/live-server.ts";
import type { Edit } from "../../lib/api/operations/change-shapes.ts";
import { createChange, publishChange } from "../../lib/api/operations/changes.ts";
import { promoteRelease } from "../../lib/api/operations/releases.ts";
import { submitReview } from "../../lib/api/operations/reviews.ts";
import { updateSettings } from "../../lib/api/operations/settings.ts";
import { addMember, type Caller } from "../../lib/api/testing/caller.ts";
import type { Contract } from "../../lib/engine/contract/types.ts";
import { withValueAt } from "../../lib/engine/json/pointer.ts";
import { type BuiltRegistry, startBuiltRegistry } from "../registry/process.ts";
import type { Workload } from "../workloads.ts";

export const SERVER = "main";
export const TOOLSET = "desk";
export const TYPE = "Money";
export const REASON = "A benchmark.";
const TOOLSET_SIZE = 10;
const TOOLS_IN_OTHER_SERVERS = 100;

/** A registry with something of every kind in it, which the tours walk through. */
export interface Site {
  registry: BuiltRegistry;
  reviewer: Caller;
  workload: Workload;
  /** One of `SERVER`'s, which uses `TYPE`. */
  tool: Contract;
  /** It lists the narrowed tools, so `SERVER` has drifted. */
  liveUrl: string;
  /** Reviews a change, publishes it to staging and promotes it. Gives its number. */
  release(edits: Edit[]): Promise<number>;
}

export function toolEdits(server: string, contracts: Contract[]): Edit[] {
  return contracts.map((document) => ({ kind: "tool", server, name: document.name, document }));
}

/** Beside the workload's server, it holds `copies` more of its tools, in servers of a usual size. */
export async function startSite(workload: Workload, copies: number): Promise<Site> {
  const registry = await startBuiltRegistry();
  const { admin } = registry;
  const reviewer = await addMember(admin, "reviewer");
  const live = await serveTools(() => workload.narrowed);
  await admin.call(updateSettings, {
    environments: ["staging", "production"],
    allowedHosts: [live.host],
  });

  async function release(edits: Edit[]): Promise<number> {
    const number = Number((await admin.call(createChange, { edits })).changeRequest);
    await reviewer.call(submitReview, { number, decision: "approve" });
    const published = await admin.call(publishChange, { number, acceptBreaking: REASON });
    await admin.call(promoteRelease, { number: published.release });
    return number;
  }

  const { contracts } = workload;
  const tool = withValueAt(contracts[0] as Contract, "/inputSchema/properties/budget", {
    $ref: `shared#/$defs/${TYPE}`,
  });
  const members = contracts
    .slice(0, TOOLSET_SIZE)
    .map(({ name }) => ({ server: SERVER, tool: name }));
  await release([
    { kind: "server", name: SERVER, document: { urls: { production: live.href } } },
    { kind: "type", name: TYPE, document: { type: "number", minimum: 0 } },
    { kind: "toolset", name: TOOLSET, document: { tools: members } },
    ...toolEdits(SERVER, [tool, ...contracts.slice(1)]),
  ]);
  for (let copy = 0; copy < copies; copy++) {
    await release(
      contracts.flatMap((contract, index) =>
        toolEdits(`other-${copy}-${Math.floor(index / TOOLS_IN_OTHER_SERVERS)}`, [contract]),
      ),
    );
  }
  return { registry, reviewer, workload, tool, liveUrl: live.href, release };
}
