"use client";

import { CircleCheck, CircleX, MessageSquareText, Play } from "lucide-react";
import type { ReactNode } from "react";
import { ErrorNotice } from "@/components/api/action-form";
import { useAction } from "@/components/api/use-action";
import { Sentence } from "@/components/contract/sentence";
import { Status } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { PlainText } from "@/components/ui/plain-text";
import { Row } from "@/components/ui/row";
import { Card, Section } from "@/components/ui/section";
import { ShowMore } from "@/components/ui/show-more";
import { EmptyState } from "@/components/ui/states";
import type { OutputOf } from "@/lib/api/operations/define";
import { runSelectionTests } from "@/lib/api/operations/selection";
import { countOf } from "@/lib/engine/text/phrases";

type Report = OutputOf<typeof runSelectionTests>;

/** Runs only when asked, since a run may cost calls to a model. */
export function SelectionTests({ name }: { name: string }): ReactNode {
  const action = useAction(runSelectionTests, { inlineError: true, refresh: false });
  return (
    <Section
      title="Selection tests"
      description="Each tool's prompts should pick that tool, and no other, from this manifest."
      action={
        <Button
          size="sm"
          variant="primary"
          icon={Play}
          busy={action.isPending}
          onClick={() => action.mutate({ name })}
        >
          {action.isPending ? "Running the prompts…" : "Run the tests"}
        </Button>
      }
    >
      <div className="flex flex-col gap-3">
        <ErrorNotice error={action.error} />
        {action.data?.results.length ? (
          <Results report={action.data} />
        ) : (
          <Card>
            <EmptyState
              compact
              icon={MessageSquareText}
              title={action.data ? "No tool here has prompts" : "Not run yet"}
            >
              A prompt is a request in a user's words. Add some to a contract in its editor.
            </EmptyState>
          </Card>
        )}
      </div>
    </Section>
  );
}

function Results({
  report: { method, model, results, confusions },
}: {
  report: Report;
}): ReactNode {
  const failed = results.filter(({ passed }) => !passed);
  return (
    <>
      <Callout
        tone={failed.length > 0 ? "warning" : "success"}
        title={`${results.length - failed.length} of ${countOf(results.length, "prompt")} passed`}
      >
        <p>
          {method === "model"
            ? `Chosen by ${model}.`
            : "Ranked by shared words, with no model. It finds tools that read alike, and does not predict a model's choice."}
        </p>
        {confusions.map(({ tool, pickedInstead, count }) => (
          <p key={`${tool} ${pickedInstead}`} className="mt-1">
            <Sentence>{`\`${pickedInstead}\` was picked instead of \`${tool}\` for ${countOf(count, "prompt")}.`}</Sentence>
          </p>
        ))}
      </Callout>
      <Card>
        <ShowMore items={[...failed, ...results.filter(({ passed }) => passed)]} first={50}>
          {(shown) =>
            shown.map(({ tool, prompt, shouldSelect, passed, message }, index) => (
              <Row key={index} className="items-start! py-2.5">
                <Status
                  tone={passed ? "success" : "danger"}
                  icon={passed ? CircleCheck : CircleX}
                  label={passed ? "Passed" : "Failed"}
                  className="w-20"
                />
                <div className="min-w-0 flex-1">
                  <PlainText>{prompt}</PlainText>
                  <p className="text-faint text-xs">
                    <Sentence>{`Should ${shouldSelect ? "" : "not "}pick \`${tool}\`. ${message ?? ""}`}</Sentence>
                  </p>
                </div>
              </Row>
            ))
          }
        </ShowMore>
      </Card>
    </>
  );
}
