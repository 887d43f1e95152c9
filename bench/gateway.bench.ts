// Calls a second through the built gateway, and through a bare node:http proxy to the same server.
// The gateway checks an agent key, the bank's strict transfer contract, its limit, its confirmation
// condition and its result, and logs each call. The two take turns under 32 connections, and each
// figure is the median of its rounds. Then a second gateway follows the built registry, and each
// release is timed from the registry's acknowledgement until that gateway lists it.
import type { Program } from "./command.ts";
import { timeReleases } from "./gateway/releases.ts";
import {
  LARGE_CALL,
  LISTING,
  LOADS,
  type Load,
  requestsPerSecond,
  startRig,
} from "./gateway/rig.ts";
import { formatMilliseconds, median, type Row, report } from "./harness.ts";
import { largeWorkload } from "./workloads.ts";

const ROUNDS = 3;
const SECONDS = 2;
/** By count, since on a busy machine a few seconds leave the code unoptimized. */
const WARM_UP_CALLS = 15_000;
const RELEASES = 10;
const GOAL = "at least 0.60";

const { server, bare, gateway } = await startRig();
const format = (rate: number): string => `${Math.round(rate).toLocaleString("en-US")} a second`;
const rows: Row[] = [];

for (const [title, load] of [
  ["Valid call, 2026 client", LOADS.modern],
  ["Valid call, 2025 client", LOADS.legacy],
] as const) {
  await warmUp(gateway, load);
  await warmUp(bare, load);
  rows.push({ ...(await compare(title, load)), goal: GOAL });
}

await warmUp(gateway, LOADS.invalid);
const refusals = await requestsPerSecond(gateway, LOADS.invalid, SECONDS);
rows.push({ case: "Invalid call, refused", ours: format(refusals) });
rows.push({
  case: "Resident memory afterwards",
  ours: `${Math.round(gateway.residentMegabytes())} MB`,
  baseline: `${Math.round(bare.residentMegabytes())} MB`,
  goal: "under 200 MB",
});

const check = { url: new URL("/check", gateway.url).href };
const checks = await requestsPerSecond(check, { ...LOADS.modern, expected: "" }, SECONDS);
rows.push({ case: "A check for another proxy", ours: format(checks) });
rows.push(await compare(`A call of ${Math.round(LARGE_CALL.body.length / 1000)} KB`, LARGE_CALL));
const { contracts } = largeWorkload();
const listings = await requestsPerSecond((await startRig(contracts)).gateway, LISTING, SECONDS);
rows.push({ case: `Listing ${contracts.length} more tools`, ours: format(listings) });

const delays = await timeReleases(RELEASES, server.url);
rows.push({ case: "Picking up a release, median", ours: formatMilliseconds(median(delays)) });
rows.push({
  case: `Picking up a release, slowest of ${RELEASES}`,
  ours: formatMilliseconds(Math.max(...delays)),
  goal: "under 1 s",
});
report("Gateway", "Bare proxy", rows);
process.exit();

async function warmUp(endpoint: Program, load: Load): Promise<void> {
  let calls = 0;
  while (calls < WARM_UP_CALLS) calls += await requestsPerSecond(endpoint, load, 1);
}

async function compare(title: string, load: Load): Promise<Row> {
  const ours: number[] = [];
  const baseline: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    ours.push(await requestsPerSecond(gateway, load, SECONDS));
    baseline.push(await requestsPerSecond(bare, load, SECONDS));
  }
  const [rate, bareRate] = [median(ours), median(baseline)];
  return { case: title, ours: format(rate), baseline: format(bareRate), ratio: rate / bareRate };
}
