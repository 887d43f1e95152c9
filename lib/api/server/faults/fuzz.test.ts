import fc from "fast-check";
import { expect, test } from "vitest";
import { seeded } from "../../../engine/validate/testing/random.ts";
import { OPERATIONS } from "../../operations/all.ts";
import { createChange, publishChange } from "../../operations/changes.ts";
import { getReadiness } from "../../operations/operating.ts";
import { pathParametersOf, queryParametersOf } from "../../operations/placement.ts";
import { inputsOf } from "../../testing/inputs.ts";
import { testRegistry } from "../../testing/registry.ts";
import { proposeRevision, publishRevision } from "../../testing/revisions.ts";
import { jsonSchemaOf } from "../openapi.ts";

const { numRuns: RUNS, seed: SEED } = seeded(12);

/** An address cannot hold an object. */
function withTextInUrl(operation, input) {
  const inUrl = [...pathParametersOf(operation), ...queryParametersOf(operation)];
  const objects = inUrl.filter((name) => typeof input[name] === "object");
  return {
    ...input,
    ...Object.fromEntries(objects.map((name) => [name, JSON.stringify(input[name])])),
  };
}

async function fillRegistry() {
  const site = await testRegistry();
  const { admin } = site;
  await publishRevision(admin, 1);
  const { changeRequest } = await admin.call(createChange, {
    edits: [
      { kind: "type", name: "Money", document: { type: "string" } },
      {
        kind: "toolset",
        name: "desk",
        document: { tools: [{ server: "shop", tool: "get_order" }] },
      },
    ],
  });
  await admin.call(publishChange, { number: changeRequest });
  const author = await site.addMember("author");
  await proposeRevision(author, 2);
  await proposeRevision(admin, 3);
  const known = {
    name: ["shop", "desk", "Money", "get_order"],
    server: ["shop", "warehouse"],
    tool: ["get_order"],
    key: ["tool:shop/get_order", "type:Money", "server:shop", "toolset:desk"],
    env: ["production"],
    environment: ["production"],
    version: ["1.0.0"],
    id: [author.id, "1"],
    email: [author.email, "new@example.com"],
    url: [site.url],
    wait: [0],
  };
  return { admin, known };
}

test("no input to any operation gives a 500, a hang or an answer of another shape", {
  timeout: 60_000 + RUNS * 10_000,
}, async () => {
  const { admin, known } = await fillRegistry();
  const failures = [];
  let accepted = 0;

  for (const [id, operation] of OPERATIONS) {
    const schema = jsonSchemaOf(operation.input, "input");
    // With no host allowed, nothing that is sent here can make the registry call anywhere.
    delete schema.properties.allowedHosts;
    const numRuns = Object.keys(schema.properties).length === 0 ? 1 : RUNS;
    for (const input of fc.sample(inputsOf(schema, known), { seed: SEED, numRuns })) {
      const sent = withTextInUrl(operation, input);
      try {
        const response = await admin.send(operation, sent, { signal: AbortSignal.timeout(30_000) });
        const text = await response.text();
        // An empty name in a path makes the address of another operation.
        const isOwnAnswer = !/\/(\/|\?|$)/.test(response.url.slice(admin.url.length));
        if (isOwnAnswer && response.headers.get("content-type").startsWith("application/json;")) {
          operation.output.parse(JSON.parse(text));
        }
        accepted++;
      } catch (error) {
        if (error.status < 500 && error.problem.code !== "unexpected-response") continue;
        failures.push(
          `${id} ${JSON.stringify(input).slice(0, 400)}: ${error.message.slice(0, 400)}`,
        );
      }
    }
  }

  expect(failures).toEqual([]);
  expect(accepted).toBeGreaterThan(RUNS * 5);
  await admin.call(getReadiness, {});
});
