"use client";

import { FilePlus2, Landmark, type LucideIcon, Upload } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useAction } from "@/components/api/use-action";
import { useShowChange } from "@/components/proposal/use-open-change";
import { useSession } from "@/components/shell/session";
import { Callout } from "@/components/ui/callout";
import { Progress } from "@/components/ui/states";
import { loadExample } from "@/lib/api/operations/workspace";

const CHOICE =
  "flex flex-col items-start rounded-lg border p-4 text-left shadow-control hover:border-line-strong hover:bg-sunken";

const STEPS = [
  [
    "Propose",
    "Every edit is a change request. Checks prove it safe, or show a call that it breaks.",
  ],
  [
    "Review",
    "The owners of what it touches approve. You can publish alone until a reviewer joins.",
  ],
  ["Serve", "Publishing makes a release. Agents and gateways read its manifest with a token."],
];

/** What an empty registry offers. */
export function FirstRun({ offersExample }: { offersExample: boolean }): ReactNode {
  const { can } = useSession();
  const showChange = useShowChange();
  const example = useAction(loadExample, {
    done: "The example is loaded",
    // Once there are reviewers, even the example needs their approval.
    onSuccess: (outcome) => outcome.servers.length === 0 && showChange(outcome),
  });

  return (
    <div className="mx-auto flex w-full max-w-3xl flex-col gap-8 sm:pt-[6vh]">
      <div>
        <h2 className="font-semibold text-2xl tracking-tight">Publish your first tools</h2>
        <p className="mt-1.5 text-base text-muted">
          Design what your agents may call, review each change, and serve only what was approved.
        </p>
      </div>
      {can("changes:write") ? (
        <div className="grid auto-cols-fr gap-3 sm:grid-flow-col">
          <Link data-row href="/import" className={CHOICE}>
            <Choice icon={Upload} title="Import tools">
              From a file, a live MCP server or an OpenAPI document.
            </Choice>
          </Link>
          <Link data-row href="/new" prefetch={false} className={CHOICE}>
            <Choice icon={FilePlus2} title="Design a contract">
              From a template, a definition or sample payloads.
            </Choice>
          </Link>
          {offersExample && can("admin") && (
            <button
              data-row
              type="button"
              disabled={example.isPending}
              onClick={() => example.mutate({})}
              className={CHOICE}
            >
              <Choice icon={Landmark} title="Load the example">
                {example.isPending ? (
                  <Progress>Publishing a bank and a shop…</Progress>
                ) : (
                  "A bank and a shop, with a breaking change to review."
                )}
              </Choice>
            </button>
          )}
        </div>
      ) : (
        <Callout>
          Nothing is published yet. Tools appear here once an author has added some.
        </Callout>
      )}
      <ol className="grid gap-x-3 gap-y-5 border-t pt-6 sm:grid-cols-3">
        {STEPS.map(([title, text], index) => (
          <li key={title} className="pr-4">
            <p className="font-medium">
              <span className="mr-2 text-faint tabular-nums">{index + 1}</span>
              {title}
            </p>
            <p className="mt-1 text-muted">{text}</p>
          </li>
        ))}
      </ol>
    </div>
  );
}

function Choice({
  icon: Icon,
  ...props
}: {
  icon: LucideIcon;
  title: string;
  children: ReactNode;
}): ReactNode {
  return (
    <>
      <span className="mb-4 grid size-8 place-items-center rounded-md bg-accent-soft text-accent">
        <Icon className="size-4" />
      </span>
      <span className="font-medium text-base">{props.title}</span>
      <span className="mt-0.5 text-muted">{props.children}</span>
    </>
  );
}
