import type { JsonObject } from "../../lib/engine/json/value.ts";
import { type Contract, exportContract } from "../../lib/index.ts";

/** Writes a call's arguments for one request, and again after each refusal. */
export type Writer = (refusal?: string) => Promise<JsonObject | undefined>;

export interface Agent {
  description: string;
  start(request: string, tool: Contract): Writer;
}

/** Makes the two mistakes that models make: it forgets the code, and invents one if it has none. */
export const scriptedAgent: Agent = {
  description: "The agent is scripted. Set EXAMPLE_MODEL_URL and EXAMPLE_MODEL to use a model.",
  start: (request) => async (refusal) => {
    const [source_account = "", destination_account = ""] = request.match(/[A-Z]{3}\d{6}/g) ?? [];
    const amount = Number(/[\d,]+/.exec(request)?.[0].replaceAll(",", ""));
    const transfer = { transfer_type: "internal", source_account, destination_account, amount };
    if (!refusal?.includes("compliance_approval_code")) return transfer;
    const code = /CMP-[\w-]+/.exec(request)?.[0] ?? "CMP-0000-AAAA";
    return { ...transfer, compliance_approval_code: code };
  },
};

/** A model behind an OpenAI-compatible address, such as http://localhost:11434/v1. */
export function modelAgent(baseUrl: string, model: string, key?: string): Agent {
  async function complete(messages: object[], tool: object) {
    const response = await fetch(`${baseUrl.replace(/\/$/, "")}/chat/completions`, {
      method: "POST",
      headers: {
        "content-type": "application/json",
        ...(key && { authorization: `Bearer ${key}` }),
      },
      body: JSON.stringify({ model, messages, tools: [tool] }),
    });
    if (!response.ok) throw new Error(`The model's endpoint answered ${response.status}.`);
    return (await response.json()).choices[0].message;
  }

  return {
    description: `The agent is the model ${model}.`,
    start(request, contract) {
      const { tool, restore } = exportContract(contract, "openai-chat");
      const messages: object[] = [{ role: "user", content: request }];
      let callId: string | undefined;
      return async (refusal) => {
        if (refusal) messages.push({ role: "tool", tool_call_id: callId, content: refusal });
        const message = await complete(messages, tool);
        const call = message.tool_calls?.[0];
        if (!call) return undefined;
        callId = call.id;
        messages.push({ ...message, tool_calls: [call] });
        return restore(JSON.parse(call.function.arguments)) as JsonObject;
      };
    },
  };
}
