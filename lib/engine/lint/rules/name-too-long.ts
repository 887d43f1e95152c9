import { exampleTool } from "../example.ts";
import type { LintRule } from "../rule.ts";

const LONGEST_NAME = 64;

export const nameTooLong: LintRule = {
  id: "name-too-long",
  severity: "warning",
  summary: `The name passes ${LONGEST_NAME} characters once a client prefixes it.`,
  reason:
    "Clients put the server's name in front, as in `mcp__fleet__`, and OpenAI and Bedrock refuse " +
    `a name of over ${LONGEST_NAME} characters. Without a server's name, \`server\` stands in.`,
  bad: {
    contracts: [
      exampleTool("list_overdue_maintenance_visits_for_refrigerated_trailers", "Lists visits."),
    ],
  },
  good: { contracts: [exampleTool("list_overdue_visits", "Lists visits.")] },

  *check({ name }, { context }) {
    const prefix = `mcp__${context.server?.name ?? "server"}__`;
    const length = prefix.length + name.length;
    if (length <= LONGEST_NAME) return;
    yield {
      pointer: "/name",
      message: `With a client's prefix such as ${prefix}, the name has ${length} characters. Providers refuse more than ${LONGEST_NAME}.`,
    };
  },
};
