import { millisecondsOf } from "../harness.ts";
import { startBuiltRegistry } from "../registry/process.ts";
import { startGateway } from "./rig.ts";

const LIST = {
  method: "POST",
  headers: { "content-type": "application/json" },
  body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" }),
};
const PATIENCE_MS = 30_000;

/** For each of `count` releases in a row, the milliseconds from published to listed by a gateway. */
export async function timeReleases(count: number, upstream: string): Promise<number[]> {
  const registry = await startBuiltRegistry();
  const publish = (description: string): Promise<void> => {
    const document = { name: "list_orders", description, inputSchema: { type: "object" } };
    return registry.publish([{ kind: "tool", server: "shop", name: document.name, document }]);
  };
  await publish("Lists orders.");
  const words = ["--manifest", "shop", "--upstream", upstream, "--no-auth"];
  const { url } = await startGateway(words, registry.admin.env);

  const times: number[] = [];
  for (let edition = 1; edition <= count; edition++) {
    const description = `Lists orders, in edition ${edition}.`;
    await publish(description);
    times.push(await millisecondsOf(() => untilListed(url, description)));
  }
  await registry.stop();
  return times;
}

async function untilListed(url: string, text: string): Promise<void> {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  for (;;) {
    const response = await fetch(url, { ...LIST, signal });
    if ((await response.text()).includes(text)) return;
  }
}
