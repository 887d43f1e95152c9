// The official suite needs Node 22 or later, so it is not a dependency. To run it, install
// @modelcontextprotocol/conformance@0.2.0-alpha.12 and set TOOLCHARTER_TEST_CONFORMANCE to its command.
import { exec } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { temporaryFolder } from "../testing/cli.ts";
import { ANSWERS, TOOLS } from "./testing/conformance-tools.ts";
import { spawnGateway } from "./testing/gateway.ts";
import { startModernServer } from "./testing/servers.ts";

const COMMAND = process.env.TOOLCHARTER_TEST_CONFORMANCE;

/** Features that the gateway does not offer: all but tools, and 2025's optional resumable streams. */
const NOT_OFFERED =
  /(?<!embedded-)resource|prompt|completion|logging|tasks-|skills|sse-polling|non-tool-request|elicitation-sep/;

describe.runIf(COMMAND)("the MCP conformance suite", () => {
  test.each([
    ["2026-07-28", 28],
    ["2025-11-25", 16],
  ])("passes every scenario for tools in %s", async (revision, scenarioCount) => {
    const server = await startModernServer((params, context) =>
      ANSWERS[params.name](params, context),
    );
    const folder = temporaryFolder({ "tools.json": { tools: TOOLS } });
    const manifest = path.join(folder, "tools.json");
    const { url } = await spawnGateway([
      "--manifest",
      manifest,
      "--upstream",
      server.url,
      "--no-auth",
    ]);

    const results = path.join(folder, "results");
    const words = `server --url ${url} --suite all --spec-version ${revision} -o ${results}`;
    await once(exec(`${COMMAND} ${words}`), "close");

    const scenarios = readdirSync(results).filter((name) => !NOT_OFFERED.test(name));
    const checks = scenarios.flatMap((name) =>
      JSON.parse(readFileSync(path.join(results, name, "checks.json"), "utf8")),
    );
    const failures = checks
      .filter(({ id, status }) => ["FAILURE", "WARNING"].includes(status) && !NOT_OFFERED.test(id))
      .map(({ id, errorMessage }) => `${id}: ${errorMessage}`);
    expect(failures).toEqual([]);
    expect(scenarios).toHaveLength(scenarioCount);
  });
});
