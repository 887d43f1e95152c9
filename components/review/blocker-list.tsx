import { CircleMinus, Clock } from "lucide-react";
import type { ReactNode } from "react";
import { Sentence } from "@/components/contract/sentence";
import type { StatusLook } from "@/components/ui/badge";
import type { Blocker, ChangeDetail } from "@/lib/api/operations/change-shapes";
import { listOf } from "@/lib/engine/text/phrases";
import { BoxGroup, BoxLine } from "./box-parts";

const BLOCKED: StatusLook = { tone: "danger", icon: CircleMinus, label: "Blocked" };
export const AWAITED: StatusLook = { tone: "warning", icon: Clock, label: "Awaited" };

/** These only wait for someone or something. The others need an edit. */
const AWAITED_CODES: Blocker["code"][] = [
  "approvals",
  "owner-approval",
  "checks-running",
  "draft",
  "breaking-reason",
];

/** The registry's sentences serve the command line too, and repeat what this page shows beside them. */
function briefly({ code, message }: Blocker): string {
  if (code === "breaking-reason") return "Whoever publishes must give a reason for what may break.";
  return code === "check-failed" ? message.replace(/\. .*/s, ".") : message;
}

export function BlockerList({
  change: { blockers, requiredOwners },
}: {
  change: ChangeDetail;
}): ReactNode {
  function whomToAsk({ code, keys }: Blocker): string | undefined {
    const required = requiredOwners.find((one) => one.keys[0] === keys[0]);
    if (code !== "owner-approval" || !required) return undefined;
    const names = required.eligible.map(({ name }) => name);
    return `Ask ${listOf(names, "or", 3)}.`;
  }

  if (blockers.length === 0) return null;
  return (
    <BoxGroup title="Blockers">
      {blockers.map((blocker) => (
        <BoxLine
          key={blocker.code + blocker.message}
          look={AWAITED_CODES.includes(blocker.code) ? AWAITED : BLOCKED}
          note={whomToAsk(blocker)}
        >
          <Sentence>{briefly(blocker)}</Sentence>
        </BoxLine>
      ))}
    </BoxGroup>
  );
}
