"use client";

import { type ReactNode, useState } from "react";
import { api } from "@/components/api/client";
import { Sentence } from "@/components/contract/sentence";
import { curlCommand } from "@/components/manifest/curl";
import { withQuery } from "@/components/shell/paths";
import { Callout } from "@/components/ui/callout";
import { CodeBlock } from "@/components/ui/code-block";
import { Options, Select } from "@/components/ui/field";
import { JsonView } from "@/components/ui/json-view";
import { Section } from "@/components/ui/section";
import { validatePayload } from "@/lib/api/operations/manifests";
import type { Contract, SharedDefinitions } from "@/lib/engine/contract/types";
import { exportContract } from "@/lib/engine/export/export";
import { EXPORT_TARGETS, type ExportTarget } from "@/lib/engine/export/types";
import { countOf } from "@/lib/engine/text/phrases";
import { useSampleArguments } from "./use-sample-arguments";

export function ToolSnippets({
  server,
  contract,
  shared,
  environment,
}: {
  server: string;
  /** The last one that serves the tool. */
  environment?: string;
  contract: Contract;
  shared: SharedDefinitions;
}): ReactNode {
  const [target, setTarget] = useState<ExportTarget>("mcp");
  const { tool, losses } = exportContract(contract, target, { shared: { $defs: shared } });
  const call = { name: contract.name, arguments: useSampleArguments(contract, shared) };
  const validateUrl = withQuery(
    location.origin + api.urlOf(validatePayload, { name: server, tool: contract.name }),
    { env: environment === "production" ? undefined : environment },
  );
  return (
    <>
      <Section title="Call it" description="With the MCP SDK's client.">
        <CodeBlock>{`const result = await client.callTool(${JSON.stringify(call, null, 2)});`}</CodeBlock>
      </Section>
      <Section title="Check a call" description="With a token that may read manifests.">
        <CodeBlock>{curlCommand(validateUrl, { arguments: call.arguments })}</CodeBlock>
      </Section>
      <Section
        title="Definition for a provider"
        action={
          <Select
            aria-label="Provider"
            value={target}
            onChange={(event) => setTarget(event.target.value as ExportTarget)}
          >
            <Options values={EXPORT_TARGETS} />
          </Select>
        }
      >
        {losses.length > 0 && (
          <Callout
            tone="warning"
            title={`This form cannot carry ${countOf(losses.length, "rule")}, which a gateway still enforces.`}
            className="mb-2"
          >
            {losses.map(({ pointer, message }) => (
              <p key={pointer + message}>
                <Sentence>{message}</Sentence>
              </p>
            ))}
          </Callout>
        )}
        <JsonView value={tool} />
      </Section>
    </>
  );
}
