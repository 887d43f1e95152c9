"use client";

import { ArrowLeft } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { ErrorNotice } from "@/components/api/action-form";
import { useAction } from "@/components/api/use-action";
import { Sentence } from "@/components/contract/sentence";
import { paths } from "@/components/shell/paths";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Checkbox, Explained } from "@/components/ui/field";
import { PickList } from "@/components/ui/pick-list";
import { Revealed } from "@/components/ui/plain-text";
import { Card, Section } from "@/components/ui/section";
import { ShowMore } from "@/components/ui/show-more";
import type { OutputOf } from "@/lib/api/operations/define";
import { importTools, type previewImport } from "@/lib/api/operations/imports";
import type { ImportNote } from "@/lib/engine/import/types";
import { countOf, listOf, withCommas } from "@/lib/engine/text/phrases";
import type { ImportSource } from "./source-form";

interface ImportPreviewProps {
  source: ImportSource;
  preview: OutputOf<typeof previewImport>;
  onBack: () => void;
}

/** An API with more operations than this is a menu to choose from, not a list of tools. */
const MOST_PRESELECTED_OPERATIONS = 20;

type Tool = ImportPreviewProps["preview"]["tools"][number];

const STATUS_ORDER: Tool["status"][] = ["changed", "added", "unchanged"];

function changedFirst(left: Tool, right: Tool): number {
  return STATUS_ORDER.indexOf(left.status) - STATUS_ORDER.indexOf(right.status);
}

/** "2 changed and 111 unchanged". */
function tallyOf(tools: Tool[]): string {
  return listOf(
    STATUS_ORDER.flatMap((wanted) => {
      const { length } = tools.filter(({ status }) => status === wanted);
      return length > 0 ? [`${withCommas(length)} ${wanted}`] : [];
    }),
  );
}

export function ImportPreview({ source, preview, onBack }: ImportPreviewProps): ReactNode {
  const router = useRouter();
  const { operations, tools, missing, types } = preview;
  const noun = operations ? "operation" : "tool";
  const items = operations
    ? operations.map(({ id, method, path, summary }) => ({
        id,
        label: `${method.toUpperCase()} ${path}`,
        detail: summary,
      }))
    : tools.toSorted(changedFirst).map(({ name, description, status }) => ({
        id: name,
        label: name,
        detail: description,
        aside: !preview.isNewServer && (
          <Badge tone={status === "unchanged" ? "neutral" : "accent"} className="capitalize">
            {status}
          </Badge>
        ),
      }));
  const startsEmpty = operations !== null && items.length > MOST_PRESELECTED_OPERATIONS;
  const [picked, setPicked] = useState(() => new Set(startsEmpty ? [] : items.map(({ id }) => id)));
  const [prune, setPrune] = useState(false);
  const action = useAction(importTools, {
    inlineError: true,
    onSuccess: ({ changeRequest }) =>
      changeRequest !== null && router.push(paths.change(changeRequest)),
  });
  const takesAll = picked.size === items.length;
  const offersPruning = missing.length > 0 && takesAll && preview.rejected.length === 0;

  const remarks = [
    !preview.isNewServer && !operations && tools.length > 0 && `${tallyOf(tools)}.`,
    "They go into a change request. Nothing is served until it is published.",
    types.length > 0 && `Shared types that they use come along: ${listOf(types, "and", 5)}.`,
  ];

  function submit(): void {
    const choice = operations
      ? { operations: [...picked] }
      : { tools: takesAll ? undefined : [...picked] };
    action.mutate({ ...source, ...choice, prune: prune && offersPruning });
  }

  return (
    <>
      <Section
        title={`Choose ${noun}s for ${source.server}`}
        description={remarks.filter(Boolean).join(" ")}
      >
        <PickList noun={`${noun}s`} items={items} picked={picked} onChange={setPicked} />
      </Section>
      <Notes
        title="Left out"
        description="These cannot be imported as they are."
        notes={preview.rejected}
      />
      <Notes title="Mended on the way in" notes={preview.notices} />
      <div className="flex flex-col gap-4">
        {offersPruning && (
          <Checkbox
            checked={prune}
            onChange={({ target }) => setPrune(target.checked)}
            label={
              <Explained by={listOf(missing, "and", 6)}>
                Remove {countOf(missing.length, "published tool")} that this source lacks
              </Explained>
            }
          />
        )}
        <ErrorNotice error={action.error} />
        {action.data?.changeRequest === null && (
          <Callout tone="success" title="Nothing to change">
            What you chose is already published as it is.
          </Callout>
        )}
        <div className="flex gap-2">
          <Button icon={ArrowLeft} onClick={onBack}>
            Back
          </Button>
          <Button
            variant="primary"
            disabled={picked.size === 0}
            busy={action.isPending || Boolean(action.data?.changeRequest)}
            onClick={submit}
          >
            Import {countOf(picked.size, noun)}
          </Button>
        </div>
      </div>
    </>
  );
}

function Notes({
  notes,
  ...section
}: {
  title: string;
  description?: string;
  notes: ImportNote[];
}): ReactNode {
  if (notes.length === 0) return null;
  return (
    <Section {...section} count={notes.length}>
      <Card>
        <ShowMore items={notes} first={4}>
          {(shown) =>
            shown.map(({ tool, pointer, message }) => (
              <div key={tool + pointer + message} className="px-4 py-2">
                <Sentence>{message}</Sentence>
                <p className="wrap-anywhere font-mono text-faint text-xs">
                  <Revealed>{`${tool} ${pointer}`}</Revealed>
                </p>
              </div>
            ))
          }
        </ShowMore>
      </Card>
    </Section>
  );
}
