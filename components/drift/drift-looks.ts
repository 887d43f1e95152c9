import { CircleCheck, CircleDashed, CloudOff, TriangleAlert } from "lucide-react";
import type { StatusLook } from "@/components/ui/badge";
import type { OutputOf } from "@/lib/api/operations/define";
import type { getDrift } from "@/lib/api/operations/drift";

export type DriftReport = OutputOf<typeof getDrift>;

export const DRIFT_LOOKS: Record<DriftReport["state"], StatusLook> = {
  drifted: { tone: "warning", icon: TriangleAlert, label: "Drifted" },
  unreachable: { tone: "danger", icon: CloudOff, label: "Unreachable" },
  unchecked: { tone: "neutral", icon: CircleDashed, label: "Not checked" },
  "in-sync": { tone: "success", icon: CircleCheck, label: "In sync" },
};

/** "2 added, 1 changed". */
export function driftCountsOf(counts: DriftReport["counts"]): string {
  return Object.entries(counts)
    .flatMap(([how, count]) => (count > 0 ? [`${count} ${how}`] : []))
    .join(", ");
}
