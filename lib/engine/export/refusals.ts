import type { Contract, ContractContext } from "../contract/types.ts";
import { appendPointer } from "../json/pointer.ts";
import { isJsonObject } from "../json/value.ts";
import type { SchemaObject } from "../schema/types.ts";
import { walkSchema } from "../schema/walk.ts";
import { bundleSchema } from "../shared/bundle.ts";
import { excerptOf } from "../text/phrases.ts";
import { hasLookaround, PROVIDERS } from "./providers.ts";
import type { Refusal } from "./types.ts";

type Provider = Refusal["provider"];
type Refuse = (provider: Provider, pointer: string, code: string, reason: string) => void;

/**
 * What would make a provider reject a request that held the tool as it is, outside strict mode.
 * Exports mend all of it; a client that passes MCP tools straight on does not.
 */
export function providerRefusals(contract: Contract, context?: ContractContext): Refusal[] {
  const refusals: Refusal[] = [];
  const refuse: Refuse = (provider, pointer, code, reason) => {
    refusals.push({ provider, pointer, code, message: `${provider} refuses ${reason}.` });
  };
  for (const [provider, { name }] of Object.entries(PROVIDERS)) {
    if (typeof contract.name !== "string" || name.allowed.test(contract.name)) continue;
    const reason = `the name ${excerptOf(contract.name)}: it takes ${name.inWords}`;
    refuse(provider as Provider, "/name", "name", reason);
  }
  if (!isJsonObject(contract.inputSchema)) return refusals;

  refuseRoot(contract.inputSchema, refuse);
  const bundled = bundleSchema(contract.inputSchema, context);
  walkSchema(bundled, (node, pointer) => refuseNode(node, pointer, refuse), "/inputSchema");
  return refusals;
}

function refuseRoot(root: SchemaObject, refuse: Refuse): void {
  for (const [provider, { refusedAtRoot }] of Object.entries(PROVIDERS)) {
    for (const keyword of refusedAtRoot.filter((candidate) => candidate in root)) {
      const reason = `${keyword} at the root of a tool's arguments, and fails the whole request`;
      refuse(provider as Provider, `/inputSchema/${keyword}`, "root-composition", reason);
    }
  }
  if (root.properties === undefined) {
    const reason = "arguments with no properties key; write properties: {}";
    refuse("OpenAI", "/inputSchema", "no-properties", reason);
  }
}

function refuseNode(node: SchemaObject, pointer: string, refuse: Refuse): void {
  if ([node.type].flat().includes("array") && node.items === undefined) {
    refuse("OpenAI", pointer, "array-without-items", "an array that has no items");
  }
  if (typeof node.pattern === "string" && hasLookaround(node.pattern)) {
    const reason = "a pattern with a lookahead or a lookbehind";
    refuse("OpenAI", `${pointer}/pattern`, "pattern-lookaround", reason);
  }
  const keys = isJsonObject(node.properties) ? Object.keys(node.properties) : [];
  const { key: rule } = PROVIDERS.Anthropic;
  for (const key of keys.filter((candidate) => !rule.allowed.test(candidate))) {
    const reason = `the property name ${excerptOf(key)}: it takes ${rule.inWords}`;
    refuse("Anthropic", appendPointer(pointer, "properties", key), "property-name", reason);
  }
  // A branch or a consequence may require what its parent declares.
  if (node.type !== "object" || !Array.isArray(node.required) || node.$ref || node.allOf) return;
  const declared = new Set(keys);
  node.required.forEach((name, index) => {
    if (declared.has(String(name))) return;
    const reason = `the required name ${excerptOf(name)}, which is not among the properties`;
    refuse("Gemini", `${pointer}/required/${index}`, "required-not-declared", reason);
  });
}
