import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { type CallToolResult, createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";

const APPROVAL_THRESHOLD = 10_000;

const transferShape = z.looseObject({
  amount: z.number(),
  compliance_approval_code: z.string().optional(),
});

type Transfer = z.infer<typeof transferShape>;

export interface Bank {
  url: string;
  ledger: Transfer[];
  close(): void;
}

/** A bank on the official SDK. Like many servers, it refuses a bad call without saying why. */
export async function startBank(issuedCode: string): Promise<Bank> {
  const ledger: Transfer[] = [];

  function transfer(request: Transfer): CallToolResult {
    if (request.amount > APPROVAL_THRESHOLD && request.compliance_approval_code !== issuedCode) {
      return { content: [{ type: "text", text: "Transfer rejected." }], isError: true };
    }
    const number = 1000 + ledger.push(request);
    const receipt = { transfer_id: `TRF-${number}`, status: "completed", amount: request.amount };
    return {
      content: [{ type: "text", text: JSON.stringify(receipt) }],
      structuredContent: receipt,
    };
  }

  const handler = createMcpHandler(() => {
    const server = new McpServer({ name: "bank", version: "1.0.0" });
    // One implementation under both names: only the contract at the gateway differs.
    server.registerTool("transfer_funds", { inputSchema: transferShape }, transfer);
    server.registerTool("transfer_funds_loose", { inputSchema: transferShape }, transfer);
    return server;
  });
  const http = createServer(toNodeHandler(handler));
  await once(http.listen(0, "127.0.0.1"), "listening");
  const { port } = http.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}/mcp`, ledger, close: () => http.close() };
}
