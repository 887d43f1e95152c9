"use client";

import type { ReactNode } from "react";
import { useAction } from "@/components/api/use-action";
import { ForAuthors } from "@/components/shell/for-authors";
import { Page } from "@/components/shell/page";
import { Section } from "@/components/ui/section";
import { previewImport } from "@/lib/api/operations/imports";
import { ImportPreview } from "./import-preview";
import { SourceForm } from "./source-form";

export function ImportPage(): ReactNode {
  const preview = useAction(previewImport, { inlineError: true, refresh: false });
  return (
    <Page title="Import" parents={[{ label: "Tools", href: "/tools" }]} width="narrow">
      <ForAuthors>
        {/* Hidden, not removed, so that going back finds the form as it was left. */}
        <div hidden={preview.isSuccess}>
          <Section
            title="Import tools"
            description="An MCP tools/list result, a provider's tool definitions or an OpenAPI document."
          >
            <SourceForm action={preview} onSubmit={preview.mutate} />
          </Section>
        </div>
        {preview.isSuccess && (
          <ImportPreview source={preview.variables} preview={preview.data} onBack={preview.reset} />
        )}
      </ForAuthors>
    </Page>
  );
}
