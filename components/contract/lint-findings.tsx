import clsx from "clsx";
import { CircleX, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { type StatusLook, TONE_TEXT } from "@/components/ui/badge";
import { Disclosure } from "@/components/ui/disclosure";
import { JsonView } from "@/components/ui/json-view";
import { Revealed } from "@/components/ui/plain-text";
import { type Finding, LINT_SEVERITIES, type LintSeverity } from "@/lib/engine/lint/types";
import { countOf, withCommas } from "@/lib/engine/text/phrases";
import { BadgedSentence } from "./badged-sentence";
import { Sentence } from "./sentence";

export const LINT_LOOKS: Record<LintSeverity, StatusLook> = {
  error: { tone: "danger", icon: CircleX, label: "Error" },
  warning: { tone: "warning", icon: TriangleAlert, label: "Warning" },
  info: { tone: "neutral", icon: Info, label: "Note" },
};

/** Errors and warnings as icon and number. Notes are not debt, and are left out. */
export function LintTally(props: {
  counts: Record<LintSeverity, number>;
  className?: string;
}): ReactNode {
  const present = LINT_SEVERITIES.filter(
    (severity) => severity !== "info" && props.counts[severity] > 0,
  );
  return (
    <span
      className={clsx(
        "flex shrink-0 items-center justify-end gap-2 text-faint text-xs tabular-nums",
        props.className,
      )}
    >
      {present.map((severity) => {
        const { icon: Icon, tone } = LINT_LOOKS[severity];
        const words = countOf(props.counts[severity], `lint ${severity}`);
        return (
          <span
            key={severity}
            role="img"
            aria-label={words}
            title={words}
            className="flex items-center gap-1"
          >
            <Icon className={clsx("size-3", TONE_TEXT[tone])} />
            {withCommas(props.counts[severity])}
          </span>
        );
      })}
    </span>
  );
}

export function FindingRows({
  findings,
}: {
  findings: readonly Omit<Finding, "aboutServer">[];
}): ReactNode {
  const worstFirst = LINT_SEVERITIES.flatMap((severity) =>
    findings.filter((finding) => finding.severity === severity),
  );
  return worstFirst.map(({ rule, severity, pointer, message, witness, fix }) => (
    <Disclosure
      key={rule + pointer + message}
      summary={<BadgedSentence look={LINT_LOOKS[severity]} message={message} />}
    >
      {witness !== undefined && <JsonView value={witness} maxLines={16} />}
      {fix && (
        <p className="text-muted">
          The editor offers a fix: <Sentence>{fix.title}</Sentence>
        </p>
      )}
      <p className="wrap-anywhere font-mono text-faint text-xs">
        <Revealed>{`${rule} at ${pointer || "/"}`}</Revealed>
      </p>
    </Disclosure>
  ));
}
