// The routes that gateways call, on the built server, against bare node:http sending the same bytes
// and checking calls with stock Ajv. wrk keeps 16 connections busy. After a warm-up, the two servers
// take turns for three rounds of a second, and the medians are compared. Ours checks a token too.
import { writeFileSync } from "node:fs";
import path from "node:path";
import { startProgram } from "./command.ts";
import { median, type Row, report, temporaryFolder } from "./harness.ts";
import { DATABASE, realServerFile, startBuiltRegistry } from "./registry/process.ts";
import { type Load, throughputOf } from "./registry/wrk.ts";

const ROUNDS = 3;
const MANIFEST = "/api/v1/manifests/github";
const TOOL = "list_issues";
const CALL = { owner: "example", repo: "widgets", state: "OPEN", labels: ["bug"], perPage: 20 };

const registry = await startBuiltRegistry();
await registry.importAndPublish("github", realServerFile("github"));
const response = await registry.admin.fetch(MANIFEST);
const etag = response.headers.get("etag") as string;
const bytes = Buffer.from(await response.arrayBuffer());

const file = path.join(temporaryFolder(), "manifest.json");
writeFileSync(file, bytes);
const bare = await startProgram([
  path.join(import.meta.dirname, "registry/bare-server.mjs"),
  file,
  etag,
  TOOL,
]);

const headers = { authorization: `Bearer ${registry.admin.token}` };
const validating = (call: object): Load => ({
  path: `${MANIFEST}/tools/${TOOL}/validate`,
  headers: { ...headers, "content-type": "application/json" },
  body: JSON.stringify({ arguments: call }),
});
const cases: [name: string, load: Load, goal: string][] = [
  [`Manifest, ${Math.round(bytes.length / 1024)} KB`, { path: MANIFEST, headers }, "≥ 0.70"],
  ["Manifest, 304", { path: MANIFEST, headers: { ...headers, "if-none-match": etag } }, "≥ 0.70"],
  ["Validate a good call", validating(CALL), "≥ 0.60"],
  ["Validate a bad call", validating({ ...CALL, state: "open", perPage: 500 }), "≥ 0.60"],
];

const rows: Row[] = [];
for (const [name, load, goal] of cases) {
  const samples: [ours: number, baseline: number][] = [];
  for (let round = 0; round <= ROUNDS; round++) {
    samples.push([
      await throughputOf(registry.url, load, 1),
      await throughputOf(bare.url, load, 1),
    ]);
  }
  const [ours = 0, baseline = 0] = [0, 1].map((side) =>
    median(samples.slice(1).map((pair) => pair[side] ?? 0)),
  );
  const rate = (value: number): string => `${Math.round(value).toLocaleString("en-US")}/s`;
  rows.push({
    case: name,
    ours: rate(ours),
    baseline: rate(baseline),
    ratio: ours / baseline,
    goal,
  });
}
report(`Gateway routes, on ${DATABASE}`, "Bare node:http", rows);
await Promise.all([registry.stop(), bare.stop()]);
