import { renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { toManifestTool } from "../../engine/manifest/manifest.ts";
import { callAt, callWithText, connect } from "../../gateway/testing/clients.ts";
import {
  PATIENTLY,
  spawnGateway,
  startTestGateway,
  TRANSFER,
  tool,
} from "../../gateway/testing/gateway.ts";
import { startScriptedServer, structured, textResult } from "../../gateway/testing/servers.ts";
import { runCli, temporaryFolder } from "../../testing/cli.ts";
import { corpusPath, fieldFault, hasCorpus, realServers } from "../../testing/corpus.ts";
import { namesAFile, readManifestFile } from "../files/manifest.ts";

const fileOf = (content) => path.join(temporaryFolder({ "tools.json": content }), "tools.json");
const serving = (file) => async (catalogue) => catalogue.offer(readManifestFile(file));

test("a plain tools/list file is enforced and followed, and a running call outlasts SIGTERM", async () => {
  const server = await startScriptedServer(({ params }) =>
    params.name === "slow" ? undefined : textResult("done"),
  );
  const tools = [tool("transfer", { inputSchema: TRANSFER.inputSchema })];
  const file = fileOf(`\uFEFF// saved by hand\r\n${JSON.stringify({ tools })}`);
  const gateway = await spawnGateway(["--manifest", file, "--upstream", server.url, "--no-auth"]);
  const { url, logs } = gateway;

  expect((await (await connect(url)).listTools()).tools).toEqual(tools);
  expect((await callAt(url, "transfer", { amount: 0 })).code).toBe("invalid_arguments");

  writeFileSync(file, '{"tools": [');
  await expect.poll(() => logs.some(({ level }) => level === "error"), PATIENTLY).toBe(true);
  expect((await callAt(url, "transfer", { amount: 5 })).code).toBeUndefined();
  renameSync(fileOf({ tools: [tool("slow")] }), file);
  await expect.poll(async () => (await callAt(url, "transfer")).code, PATIENTLY).toBe(-32602);

  const slow = callAt(url, "slow");
  await expect.poll(() => server.calls.length, PATIENTLY).toBe(2);
  gateway.child.kill("SIGTERM");
  await expect.poll(() => fetch(url).catch(() => "closed"), PATIENTLY).toBe("closed");
  server.calls[1].send({ result: textResult("finished") });
  expect((await slow).result.content[0].text).toBe("finished");
  expect((await gateway.exited)[0]).toBe(0);
  expect(logs.at(-1)).toMatchObject({ tool: "slow", outcome: "ok" });
});

test("--no-auth off loopback fails to start, and says why", async () => {
  const words = ["--manifest", "examples/orders.json", "--upstream", "http://127.0.0.1:1/mcp"];
  const { status, stderr } = await runCli(["gateway", ...words, "--host", "0.0.0.0", "--no-auth"]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("refused off loopback")]);
});

test("a saved manifest is read back as the registry wrote it", () => {
  const identity = { as: "pay", version: "1.2.0", digest: "sha256:abc" };
  const tools = [toManifestTool(TRANSFER, { server: { name: "bank" } }, identity)];
  const release = { epoch: 7, release: 3, tools };
  expect(readManifestFile(fileOf(release))).toMatchObject(release);
});

test("a registry folder is served with its shared types, and each tool keeps its server", () => {
  const { tools } = readManifestFile("examples/workspace");
  const refund = tools.find(({ name }) => name === "create_refund");
  expect(refund._meta["dev.toolcharter/contract"].server).toBe("shop");
  expect(refund.inputSchema.$defs).toHaveProperty("Money");
});

test("a bare name means the registry's manifest, even beside a folder of that name", () => {
  expect(["examples", "./examples", "tools.json"].map(namesAFile)).toEqual([false, true, true]);
  expect(() => readManifestFile("missing.json")).toThrow("no file or folder at missing.json");
});

describe("faults met in the field", () => {
  async function startWith(id) {
    const fault = fieldFault(id);
    const source = serving(fileOf({ tools: [fault.tool, tool("sound")] }));
    const answer = () => structured(fault.result ?? {});
    const gateway = await startTestGateway([], { source, answer });
    expect((await gateway.call("sound")).code).toBeUndefined();
    return { ...gateway, fault, callIt: () => gateway.call(fault.tool.name, fault.arguments) };
  }

  test.each([
    ["root-union", "invalid_arguments"],
    ["root-conditional", "invalid_arguments"],
    ["boolean-exclusive-minimum", "invalid_arguments"],
    ["regex-python-group", "invalid_arguments"],
    ["regex-lookaround", "invalid_arguments"],
    ["stringified-object", "invalid_arguments"],
    ["property-named-proto", "invalid_arguments"],
    ["unresolved-output-ref", -32602],
    ["output-extra-keys", "invalid_result"],
    ["draft07-declared", undefined],
    ["openapi-nullable", undefined],
    ["nullable-enum", undefined],
    ["unknown-format", undefined],
    ["property-key-characters", undefined],
    ["object-without-properties", undefined],
  ])("%s ends in %s, and spares the other tools", async (id, code) => {
    expect((await (await startWith(id)).callIt()).code).toBe(code);
  });

  test("big-integer is neither forwarded nor echoed rounded", async () => {
    const { url, fault, server } = await startWith("big-integer");
    const { code, text } = await callWithText(url, fault.tool.name, fault.argumentsText);
    expect(code).toBe("invalid_arguments");
    expect(text).not.toContain("9007199254740992");
    expect(server.calls).toHaveLength(1);
  });

  test("output-extra-keys names the key to the operator", async () => {
    const { callIt, records } = await startWith("output-extra-keys");
    await callIt();
    expect(records().at(-1).cause).toContain("/battery");
  });

  test("description-changed-after-approval never reaches the model", async () => {
    const { tool: approved, after } = fieldFault("description-changed-after-approval");
    const answer = (call) => call.send({ result: { tools: [after] } });
    const { url } = await startTestGateway([approved], { answer });
    expect((await (await connect(url)).listTools()).tools).toEqual([approved]);
  });
});

test.runIf(hasCorpus)("the official client can list every public server through it", async () => {
  for (const { name, tools } of realServers()) {
    const source = serving(corpusPath("real-tools/servers", `${name}.json`));
    const { url, stop } = await startTestGateway([], { source });
    expect((await (await connect(url)).listTools()).tools, name).toHaveLength(tools.length);
    await stop();
  }
});
