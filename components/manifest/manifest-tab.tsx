"use client";

import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/components/api/client";
import { Loaded } from "@/components/api/loaded";
import { useOperation } from "@/components/api/use-operation";
import { Digest } from "@/components/contract/version-facts";
import { NewTokenDialog } from "@/components/settings/new-token-dialog";
import { useUrlValue } from "@/components/shell/url-state";
import { DownloadLink } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code-block";
import { DialogButton } from "@/components/ui/dialog-button";
import { Options, Select } from "@/components/ui/field";
import { JsonView } from "@/components/ui/json-view";
import { Section } from "@/components/ui/section";
import type { OutputOf } from "@/lib/api/operations/define";
import { getManifest } from "@/lib/api/operations/manifests";
import type { ServedRelease } from "@/lib/api/operations/registry-shapes";
import { EXPORT_TARGETS, type ExportTarget } from "@/lib/engine/export/types";
import { countOf } from "@/lib/engine/text/phrases";
import { curlCommand, shellQuote } from "./curl";

function summaryOf({ release, tools, exports }: OutputOf<typeof getManifest>): string {
  const contents = `Release ${release}: ${countOf(tools.length, "tool")}`;
  if (!exports) return `${contents}.`;
  const tokens = exports.reduce((sum, one) => sum + one.tokens, 0);
  const losses = exports.flatMap((one) => one.losses);
  return `${contents}, ${countOf(tokens, "token")}, ${countOf(losses.length, "rule")} not carried.`;
}

/** How to read a server's or toolset's manifest, and what it holds. */
export function ManifestTab({
  name,
  environments,
}: {
  name: string;
  environments: ServedRelease[];
}): ReactNode {
  const newestServed = environments.findLast(({ release }) => release !== null)?.environment;
  const [env = newestServed ?? "production", setEnvironment] = useUrlValue("env");
  const [target = "mcp", setTarget] = useUrlValue("target");
  // Defaults stay out of the address that people copy.
  const input = {
    name,
    env: env === "production" ? undefined : env,
    target: target === "mcp" ? undefined : (target as ExportTarget),
  };
  const query = useOperation(getManifest, input);
  const path = api.urlOf(getManifest, input);
  const envOption = input.env ? ` --env ${shellQuote(input.env)}` : "";
  const gateway = `TOOLCHARTER_URL=${location.origin} toolcharter gateway \\\n  --manifest ${name}${envOption} --upstream "$MCP_SERVER_URL" --port 8080`;

  return (
    <>
      <Section
        title="Read it"
        description="Send the ETag back in If-None-Match, and get 304 until the next release."
        action={
          <>
            <Select
              aria-label="Environment"
              value={env}
              onChange={(event) => setEnvironment(event.target.value)}
            >
              <Options values={environments.map(({ environment }) => environment)} />
            </Select>
            <Select
              aria-label="Provider"
              value={target}
              onChange={(event) => setTarget(event.target.value)}
            >
              <Options values={EXPORT_TARGETS} />
            </Select>
            <DialogButton
              icon={KeyRound}
              size="md"
              dialog={(close) => <NewTokenDialog onClose={close} />}
            >
              New token
            </DialogButton>
          </>
        }
      >
        <CodeBlock>{curlCommand(location.origin + path)}</CodeBlock>
      </Section>
      <Section
        title="Enforce it"
        description={`A gateway checks each call to your server against what ${env} serves.`}
      >
        <CodeBlock>{gateway}</CodeBlock>
      </Section>
      <Loaded query={query}>
        {(manifest) => (
          <Section
            title="Contents"
            description={summaryOf(manifest)}
            action={
              <>
                <Digest digest={manifest.digest} />
                <DownloadLink href={path} file={`${name}.json`}>
                  Download
                </DownloadLink>
              </>
            }
          >
            <JsonView value={manifest} />
          </Section>
        )}
      </Loaded>
    </>
  );
}
