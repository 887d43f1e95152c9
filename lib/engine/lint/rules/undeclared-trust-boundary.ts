import { argumentPointer } from "../../contract/arguments.ts";
import { TRUST_BOUNDARIES } from "../../contract/types.ts";
import { parsePointer } from "../../json/pointer.ts";
import { getOwn } from "../../json/value.ts";
import { exampleTool } from "../example.ts";
import { flatten, propertiesOf } from "../places.ts";
import type { LintRule, Report } from "../rule.ts";
import { reportsOnBoundary, SERVER_SEVERITY } from "../server.ts";
import type { LintedTool } from "../tool.ts";

const server = { trustBoundary: "multi-tenant" } as const;
const unscoped = exampleTool("list_invoices", "Lists a tenant's invoices.", {
  tenant_id: { type: "string" },
});

export const undeclaredTrustBoundary: LintRule = {
  id: "undeclared-trust-boundary",
  severity: SERVER_SEVERITY,
  summary: "Nothing says who may call the tool, or for whom.",
  reason:
    "A local tool acts as its user; a remote one acts for whoever reaches it. A gateway can " +
    "enforce scopes and tenants only where they are declared. The rule needs the server's " +
    "settings, and is quiet without them.",
  bad: { server, contracts: [unscoped] },
  good: {
    server,
    contracts: [
      { ...unscoped, policy: { scopes: ["invoices:read"], tenantArgument: "tenant_id" } },
    ],
  },

  *check(tool, { context, linted }) {
    if (tool === linted[0]) yield* reportsOnBoundary(context.server);
    const boundary = TRUST_BOUNDARIES.find((name) => name === context.server?.trustBoundary);
    if (boundary === undefined) return;
    const { scopes } = tool.policy;
    if (boundary !== "stdio-local" && !(Array.isArray(scopes) && scopes.length > 0)) {
      yield {
        pointer: "/policy/scopes",
        message: `The server is ${boundary}, but the tool asks for no scope, so any caller may use it. List its scopes in policy.scopes.`,
      };
    }
    if (boundary === "multi-tenant") yield* checkTenant(tool);
  },
};

function* checkTenant(tool: LintedTool): Iterable<Report> {
  const pointer = "/policy/tenantArgument";
  const { tenantArgument } = tool.policy;
  if (typeof tenantArgument !== "string" || tenantArgument === "") {
    yield {
      pointer,
      message:
        "The server is multi-tenant, but the tool names no tenant argument, so nothing keeps a call within its tenant. Set policy.tenantArgument.",
    };
  } else if (!declares(tool, tenantArgument)) {
    yield { pointer, message: `The tenant argument "${tenantArgument}" is not a parameter.` };
  }
}

function declares(tool: LintedTool, argument: string): boolean {
  const [first = "", ...rest] = parsePointer(argumentPointer(argument));
  const top =
    tool.parameters.find(({ name }) => name === first)?.schema ??
    getOwn(propertiesOf(flatten(tool.input.root, tool.input)), first);
  const found = rest.reduce(
    (schema, name) => getOwn(propertiesOf(flatten(schema, tool.input)), name),
    top,
  );
  return found !== undefined;
}
