// Holds the built gateway under full load, with valid calls of both eras and invalid ones together,
// and samples its resident memory. The argument is the number of seconds; five minutes by default.
import { median, type Row, report } from "../harness.ts";
import { LOADS, requestsPerSecond, startRig } from "./rig.ts";

const SECONDS = Number(process.argv[2] ?? 300);
const PERIODS = 5;
const CEILING_MB = 200;
/** From the second period to the last. The first is spent warming up. */
const MOST_GROWTH = 1.1;

const { gateway } = await startRig();
const rows: Row[] = [];
const medians: number[] = [];
let peak = 0;

for (let period = 1; period <= PERIODS; period++) {
  const samples: number[] = [];
  const sampler = setInterval(() => samples.push(gateway.residentMegabytes()), 1000);
  const rates = await Promise.all(
    Object.values(LOADS).map((load) => requestsPerSecond(gateway, load, SECONDS / PERIODS)),
  );
  clearInterval(sampler);
  medians.push(median(samples));
  peak = Math.max(peak, ...samples);
  const rate = Math.round(rates.reduce((sum, part) => sum + part)).toLocaleString("en-US");
  const ours = `${Math.round(median(samples))} MB at ${rate} calls a second`;
  rows.push({ case: `Up to ${(period * SECONDS) / PERIODS} s`, ours });
}

const growth = (medians.at(-1) ?? Number.NaN) / (medians[1] ?? Number.NaN);
rows.push({ case: "Peak", ours: `${Math.round(peak)} MB`, goal: `under ${CEILING_MB} MB` });
rows.push({
  case: "Last period to second",
  ours: "",
  ratio: growth,
  goal: `at most ${MOST_GROWTH}`,
});
report("Gateway soak", "", rows);
process.exit(peak < CEILING_MB && growth <= MOST_GROWTH ? 0 : 1);
