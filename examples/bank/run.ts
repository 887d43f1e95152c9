// Starts a bank, the gateway and an agent, and tries one transfer under three conditions.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { type Contract, callWithRepair } from "../../lib/index.ts";
import { modelAgent, scriptedAgent } from "./agent.ts";
import { startBank } from "./server.ts";

const CODE = "CMP-2027-7K4Q";
const REQUEST = "Move 12,500 dollars from CHK100200 to SAV300400.";
const WITH_CODE = `${REQUEST} The approval code is ${CODE}.`;

const SCENES = [
  { title: "Loose contract", name: "transfer_funds_loose", request: WITH_CODE },
  { title: "Strict contract", name: "transfer_funds", request: WITH_CODE },
  {
    title: "Strict contract, and no code in the request",
    name: "transfer_funds",
    request: REQUEST,
  },
];

const { EXAMPLE_MODEL_URL, EXAMPLE_MODEL = "", EXAMPLE_MODEL_KEY } = process.env;
const agent = EXAMPLE_MODEL_URL
  ? modelAgent(EXAMPLE_MODEL_URL, EXAMPLE_MODEL, EXAMPLE_MODEL_KEY)
  : scriptedAgent;

const bank = await startBank(CODE);
const nearby = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));
const gateway = spawn(
  process.execPath,
  [
    ...["--import", "tsx", nearby("../../lib/cli/main.ts"), "gateway", "--no-auth"],
    ...["--manifest", nearby("../workspace/bank"), "--upstream", bank.url, "--port", "0"],
  ],
  { stdio: ["ignore", "pipe", "inherit"] },
);
const client = new Client(
  { name: "bank-agent", version: "1.0.0" },
  { versionNegotiation: { mode: "auto" } },
);

try {
  await client.connect(new StreamableHTTPClientTransport(await addressOfGateway()));
  const tools = (await client.listTools()).tools as Contract[];
  console.log(agent.description);
  for (const { title, name, request } of SCENES) {
    console.log(`\n${title}`);
    await play(request, tools.find((tool) => tool.name === name) as Contract);
  }
} finally {
  await client.close();
  gateway.kill();
  bank.close();
}

async function addressOfGateway(): Promise<URL> {
  for await (const line of createInterface({ input: gateway.stdout })) {
    const { url } = JSON.parse(line);
    if (url) return new URL(url);
  }
  throw new Error("The gateway did not start.");
}

async function play(request: string, contract: Contract): Promise<void> {
  const recordedBefore = bank.ledger.length;
  say("User", request);
  const write = agent.start(request, contract);
  const firstTry = await write();
  if (!firstTry) return say("Outcome", "the model made no call");

  const { outcome, attempts, question } = await callWithRepair({
    arguments: firstTry,
    contract,
    context: request,
    call: (values) => client.callTool({ name: contract.name, arguments: values }),
    repair: ({ failure }) => write(failure.text),
  });

  for (const { arguments: values, failure, result } of attempts) {
    say("Call", JSON.stringify(values));
    if (failure) say("Error", failure.text);
    else say("Result", JSON.stringify(result?.structuredContent));
  }
  if (question) say("Agent", question);
  const recorded = bank.ledger.length - recordedBefore;
  say("Outcome", `${outcome}; calls: ${attempts.length}; transfers recorded: ${recorded}`);
}

function say(speaker: string, text: string): void {
  console.log(`  ${speaker.padEnd(8)} ${text.replaceAll("\n", `\n${" ".repeat(11)}`)}`);
}
