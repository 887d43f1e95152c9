import { readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { parse as parseYaml } from "yaml";
import { callWithRepair } from "../repair/call-with-repair.ts";
import { temporaryFolder } from "../testing/cli.ts";
import { callAt, connect, ERAS, post } from "./testing/clients.ts";
import {
  isInstalled,
  KEYS,
  PATIENTLY,
  runProgram,
  startTestGateway,
  TRANSFER,
} from "./testing/gateway.ts";
import { freePort, startLegacyServer, startModernServer, textResult } from "./testing/servers.ts";

const example = (name) =>
  readFileSync(path.join(import.meta.dirname, "../../examples/proxies", name), "utf8");
const token = KEYS.ONE;

function startChecker() {
  return startTestGateway([TRANSFER], {
    config: parseYaml(example("gateway.yaml")),
    variables: { PAYMENTS_AGENT_KEY: token },
    flags: { forwardAuth: true, upstream: [] },
  });
}

test("/check allows a valid call with 200, and never denies with it", async () => {
  const { url, call, records } = await startChecker();
  expect(await call("transfer", { amount: 5 }, { token })).toMatchObject({ status: 200, text: "" });
  expect(await call("transfer", {}, { token })).toMatchObject({ status: 400, code: -32602 });
  expect(await call("other", {}, { token })).toMatchObject({ status: 400, code: -32602 });
  expect((await call("transfer", { amount: 5 }, { token, Arguments: {} })).status).toBe(400);
  expect((await call("transfer", { amount: 5 })).status).toBe(401);
  expect(await callAt(`${url}?channel=is-error`, "transfer", {}, { token })).toMatchObject({
    status: 422,
    code: "invalid_arguments",
  });
  expect(records().slice(0, 2)).toMatchObject([
    { outcome: "allowed" },
    { outcome: "invalid_arguments" },
  ]);
});

test("a hook that sends no body, or a message that hides a call, is denied", async () => {
  const { url } = await startChecker();
  const headers = { authorization: `Bearer ${token}` };
  expect((await fetch(url, { headers })).status).toBe(405);
  const call = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "transfer" } };
  for (const body of ["", [call], { ...call, method: "ping", Method: "tools/call" }]) {
    expect((await post(url, body, headers)).status).toBe(400);
  }
});

/** Each starts the real program on the shipped configuration, with only its ports replaced. */
const PROXIES = {
  traefik(withPorts, port) {
    const folder = temporaryFolder({ "dynamic.yaml": withPorts(example("traefik.yaml")) });
    runProgram("traefik", [
      `--entrypoints.web.address=127.0.0.1:${port}`,
      `--providers.file.filename=${folder}/dynamic.yaml`,
      "--global.checknewversion=false",
    ]);
  },
  nginx(withPorts) {
    const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
    const folder = temporaryFolder({
      "nginx-check.js": example("nginx-check.js"),
      "site.conf": withPorts(example("nginx.conf")),
      "nginx.conf": `load_module /usr/lib/nginx/modules/ngx_http_js_module.so;
        daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
        http { access_log off; ${paths.map((kind) => `${kind}_temp_path .;`).join(" ")} include site.conf; }`,
    });
    runProgram("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"]);
  },
};

for (const [program, startProxy] of Object.entries(PROXIES)) {
  describe.runIf(isInstalled(program))(`behind ${program}`, () => {
    test.each(ERAS)("a %s agent is refused, repairs its call and gets through", async (era) => {
      const startServer = era === "2026" ? startModernServer : startLegacyServer;
      const server = await startServer(() => textResult("done"));
      const checker = await startChecker();
      const port = await freePort();
      const ports = { 3001: new URL(checker.url).port, 8001: new URL(server.url).port, 8080: port };
      startProxy((text) => text.replace(/(?<=:)(3001|8001|8080)\b/g, (old) => ports[old]), port);
      const url = `http://127.0.0.1:${port}/mcp`;
      await expect
        .poll(() => callAt(url, "transfer"), PATIENTLY)
        .toMatchObject({
          status: 401,
          headers: { "www-authenticate": expect.stringContaining("Bearer") },
        });

      const client = await connect(url, era, { token });
      const approval_code = "7".repeat(100_000);
      const { outcome, attempts } = await callWithRepair({
        arguments: { amount: "5" },
        call: (values) => client.callTool({ name: "transfer", arguments: values }),
        repair: () => ({ amount: 5, approval_code }),
        context: approval_code,
      });
      expect(outcome).toBe("succeeded");
      expect(attempts[0].failure.violations).toMatchObject([{ pointer: "/amount" }]);
      expect(attempts[0].result?.isError).toBe(program === "nginx" ? true : undefined);

      await checker.stop();
      await expect(
        client.callTool({ name: "transfer", arguments: { amount: 5 } }),
      ).rejects.toThrow();
      expect(server.calls).toHaveLength(1);
    });
  });
}
