"use client";

import type { ReactNode } from "react";
import { ActionDialog, type FormValues } from "@/components/api/action-form";
import { Loaded } from "@/components/api/loaded";
import { useAction } from "@/components/api/use-action";
import { Checkbox } from "@/components/ui/field";
import { JsonView } from "@/components/ui/json-view";
import { Code } from "@/components/ui/plain-text";
import type { ChangeItem } from "@/lib/api/operations/change-shapes";
import { saveEdit } from "@/lib/api/operations/changes";
import { describeSubject } from "@/lib/engine/contract/subject";
import { mergeJson } from "@/lib/engine/json/merge";
import { getAtPointer, withValueAt } from "@/lib/engine/json/pointer";
import { useReview } from "./review-state";
import { useItemDetail } from "./use-change";

const SIDES = [
  { side: "before", label: "Take what is published" },
  { side: "after", label: "Keep this request's" },
] as const;

export function ConflictDialog({
  item,
  onClose,
}: {
  item: ChangeItem;
  onClose: () => void;
}): ReactNode {
  const { number } = useReview().change;
  const query = useItemDetail(number, item);
  const action = useAction(saveEdit, {
    inlineError: true,
    done: "Conflict resolved",
    onSuccess: onClose,
  });

  function resolve({ text }: FormValues): void {
    if (!query.data) return;
    const { kind, server, name, original, before, after, conflicts, baseline, revision } =
      query.data;
    const [base, ours, theirs] = [original, after, before].map((side) => side ?? undefined);
    const document = conflicts
      .filter((pointer) => text(`at${pointer}`) === "before")
      .reduce(
        (merged, pointer) => withValueAt(merged, pointer, getAtPointer(theirs, pointer)),
        mergeJson(base, ours, theirs).value,
      );
    action.mutate({ number, kind, server, name, document: document ?? null, baseline, revision });
  }

  return (
    <ActionDialog
      wide
      title={`Resolve the conflict in ${describeSubject(item)}`}
      description="Choose a side for each place that both changed. All other edits of both are kept."
      submitLabel="Save resolution"
      disabled={!query.data}
      action={action}
      onSubmit={resolve}
      onClose={onClose}
    >
      <Loaded query={query} rows={4}>
        {(detail) =>
          detail.conflicts.map((pointer) => (
            <fieldset key={pointer} className="grid min-w-0 gap-x-3 gap-y-2 sm:grid-cols-2">
              <legend className="mb-2">
                {pointer ? <Code>{pointer}</Code> : "The whole document"}
              </legend>
              {SIDES.map(({ side, label }) => {
                const value = getAtPointer(detail[side] ?? undefined, pointer);
                return (
                  <div
                    key={side}
                    className="flex min-w-0 flex-col gap-1.5 rounded-lg border p-2.5 has-checked:border-accent"
                  >
                    <Checkbox
                      type="radio"
                      name={`at${pointer}`}
                      value={side}
                      label={label}
                      required
                    />
                    {value === undefined ? (
                      <p className="text-faint">Removed.</p>
                    ) : (
                      <JsonView value={value} maxLines={16} />
                    )}
                  </div>
                );
              })}
            </fieldset>
          ))
        }
      </Loaded>
    </ActionDialog>
  );
}
