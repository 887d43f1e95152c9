import { Check, CircleAlert, CloudOff, GitMerge, LoaderCircle } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { paths } from "@/components/shell/paths";
import { Badge, Status, type StatusLook } from "@/components/ui/badge";
import type { DraftState } from "./draft-session";

const LOOKS: Record<DraftState["status"], StatusLook> = {
  saved: { tone: "neutral", icon: Check, label: "Saved" },
  saving: { tone: "neutral", icon: LoaderCircle, label: "Saving" },
  offline: { tone: "warning", icon: CloudOff, label: "Offline. Kept in this browser" },
  refused: { tone: "danger", icon: CircleAlert, label: "Not saved" },
  conflict: { tone: "warning", icon: GitMerge, label: "Not saved" },
};

export function SaveStatus({ state: { remote, status } }: { state: DraftState }): ReactNode {
  const { change, edit, published } = remote;
  return (
    <span className="flex shrink-0 items-center gap-2.5 text-xs">
      {change ? (
        <Link href={paths.change(change.number)} className="flex rounded">
          <Badge tone="accent">
            {change.state === "draft" ? "Draft" : "Change request"} #{change.number}
          </Badge>
        </Link>
      ) : (
        published && <Badge>Published {published.version}</Badge>
      )}
      <span role="status" aria-label="Draft" className="flex">
        {(edit !== null || status !== "saved") && <Status {...LOOKS[status]} />}
      </span>
    </span>
  );
}
