import {
  CircleCheck,
  CircleDashed,
  CircleX,
  GitMerge,
  GitPullRequest,
  GitPullRequestClosed,
  GitPullRequestDraft,
  LoaderCircle,
  MessageSquare,
  MessageSquareWarning,
  TriangleAlert,
} from "lucide-react";
import type { StatusLook } from "@/components/ui/badge";
import type {
  ChangeStatus,
  CheckOutcome,
  ReviewDecision,
} from "@/lib/api/operations/change-shapes";

export const STATUS_LOOKS: Record<ChangeStatus, StatusLook> = {
  draft: { tone: "neutral", icon: GitPullRequestDraft, label: "Draft" },
  open: { tone: "accent", icon: GitPullRequest, label: "Open" },
  "changes-requested": { tone: "warning", icon: MessageSquareWarning, label: "Changes requested" },
  approved: { tone: "success", icon: CircleCheck, label: "Approved" },
  published: { tone: "success", icon: GitMerge, label: "Published" },
  closed: { tone: "neutral", icon: GitPullRequestClosed, label: "Closed" },
};

export const CHECK_LOOKS: Record<CheckOutcome["status"], StatusLook> = {
  running: { tone: "neutral", icon: LoaderCircle, label: "Running" },
  passed: { tone: "success", icon: CircleCheck, label: "Passed" },
  warning: { tone: "warning", icon: TriangleAlert, label: "Warning" },
  failed: { tone: "danger", icon: CircleX, label: "Failed" },
  unfinished: { tone: "danger", icon: CircleDashed, label: "Unfinished" },
};

export const DECISION_LOOKS: Record<ReviewDecision, StatusLook> = {
  approve: { tone: "success", icon: CircleCheck, label: "approved" },
  "request-changes": { tone: "warning", icon: MessageSquareWarning, label: "requested changes" },
  comment: { tone: "neutral", icon: MessageSquare, label: "reviewed" },
};

export function hasEnded({ status }: { status: ChangeStatus }): boolean {
  return status === "published" || status === "closed";
}
