import { type ContractContext, TRUST_BOUNDARIES } from "../contract/types.ts";
import { getOwn } from "../json/value.ts";
import { countOf, listOf } from "../text/phrases.ts";
import type { Report } from "./rule.ts";
import type { Finding, Severities } from "./types.ts";

type Server = ContractContext["server"];

export const MANY_TOOLS = 40;
export const SERVER_SEVERITY = "warning";

export function reportsOnSize(toolCount: number): Report[] {
  if (toolCount <= MANY_TOOLS) return [];
  const message = `${countOf(toolCount, "tool")} are offered together. Give agents toolsets of ${MANY_TOOLS} or fewer.`;
  return [{ pointer: "", aboutServer: true, message }];
}

export function reportsOnBoundary(server: Server): Report[] {
  if (!server || TRUST_BOUNDARIES.some((name) => name === server.trustBoundary)) return [];
  const message = `The server declares no trust boundary. Set trustBoundary to ${listOf(TRUST_BOUNDARIES, "or")}.`;
  return [{ pointer: "", aboutServer: true, message }];
}

/** The findings about a server as a whole, which need none of its tools to be read. */
export function lintServer(options: {
  server: Server;
  toolCount: number;
  severities?: Severities;
}): Finding[] {
  const reportsByRule = {
    "undeclared-trust-boundary": reportsOnBoundary(options.server),
    "oversized-toolset": reportsOnSize(options.toolCount),
  };
  return Object.entries(reportsByRule).flatMap(([rule, reports]) => {
    const severity = getOwn(options.severities, rule) ?? SERVER_SEVERITY;
    if (severity === "off") return [];
    return reports.map((report) => ({ rule, severity, tool: "", ...report }));
  });
}
