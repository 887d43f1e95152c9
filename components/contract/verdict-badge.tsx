import { CircleCheck, CircleHelp, Equal, Eye, OctagonX } from "lucide-react";
import type { ReactNode } from "react";
import { StatusBadge, type StatusLook } from "@/components/ui/badge";
import type { Verdict } from "@/lib/engine/diff/types";

export const VERDICT_LOOKS: Record<Verdict, StatusLook> = {
  same: { tone: "neutral", icon: Equal, label: "Same" },
  safe: { tone: "success", icon: CircleCheck, label: "Safe" },
  review: { tone: "accent", icon: Eye, label: "Review" },
  unknown: { tone: "warning", icon: CircleHelp, label: "Unknown" },
  breaking: { tone: "danger", icon: OctagonX, label: "Breaking" },
};

export function VerdictBadge(props: { verdict: Verdict; className?: string }): ReactNode {
  return <StatusBadge look={VERDICT_LOOKS[props.verdict]} className={props.className} />;
}
