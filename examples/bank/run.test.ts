import { execFile } from "node:child_process";
import { json } from "node:stream/consumers";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { TRANSFER } from "../../lib/gateway/testing/gateway.ts";
import { listen } from "../../lib/testing/listen.ts";
import { modelAgent } from "./agent.ts";

test("only the strict contract gets the transfer made, once, and no code is invented", async () => {
  const env = { ...process.env, EXAMPLE_MODEL_URL: "" };
  const { stdout } = await promisify(execFile)("npm", ["run", "--silent", "example"], { env });
  const [introduction, loose, strict, withoutCode] = stdout.split("\n\n");

  expect(introduction).toContain("The agent is scripted.");
  expect(loose).toContain("Transfer rejected.");
  expect(loose).toContain("not-repairable; calls: 1; transfers recorded: 0");
  expect(strict).toMatch(/- compliance_approval_code .*required/);
  expect(strict).toContain("succeeded; calls: 2; transfers recorded: 1");
  expect(withoutCode).toContain("Please provide compliance_approval_code.");
  expect(withoutCode).toContain("needs-user; calls: 1; transfers recorded: 0");
});

test("a configured model is shown the tool, and then the refusal of its call", async () => {
  const requests = [];
  const endpoint = await listen(async (request, response) => {
    const amount = requests.push(await json(request));
    const call = { id: "c1", function: { name: "transfer", arguments: `{"amount":${amount}}` } };
    response.end(JSON.stringify({ choices: [{ message: { tool_calls: [call] } }] }));
  });
  const write = modelAgent(endpoint.origin, "small").start("Pay.", TRANSFER);
  expect([await write(), await write("Too little.")]).toEqual([{ amount: 1 }, { amount: 2 }]);
  expect(requests[1]).toMatchObject({
    model: "small",
    tools: [{ function: { name: "transfer" } }],
    messages: [{ content: "Pay." }, {}, { tool_call_id: "c1", content: "Too little." }],
  });
});
