import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** A chat completion that calls one tool. Arguments given as text are sent as they are. */
export function calling(name: string, values: object | string = {}) {
  const text = typeof values === "string" ? values : JSON.stringify(values);
  const tool_calls = [{ id: "call_1", type: "function", function: { name, arguments: text } }];
  return {
    body: {
      choices: [{ message: { role: "assistant", tool_calls }, finish_reason: "tool_calls" }],
    },
  };
}

export const talking = {
  body: { choices: [{ message: { role: "assistant", content: "Hello." }, finish_reason: "stop" }] },
};

/** An OpenAI-compatible endpoint on loopback. `answer` may return nothing, to never reply. */
export async function startMockModel(answer) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    requests.push({ path: request.url, headers: request.headers, body });
    const reply = answer(body.messages.at(-1).content, requests.length);
    if (!reply) return;
    response.writeHead(reply.status ?? 200, reply.headers);
    response.end(typeof reply.body === "string" ? reply.body : JSON.stringify(reply.body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = async () => {
    server.closeAllConnections();
    await new Promise((resolve) => server.close(resolve));
  };
  onTestFinished(close);
  return { url: `http://127.0.0.1:${server.address().port}/v1`, requests, close };
}
