import { BookOpen, CircleDashed, Flame, PencilLine } from "lucide-react";
import type { StatusLook } from "@/components/ui/badge";
import type { ToolSummary } from "@/lib/api/operations/catalogue";

export const EFFECT_LOOKS: Record<ToolSummary["effect"], StatusLook> = {
  "read-only": { tone: "neutral", icon: BookOpen, label: "Read-only" },
  writes: { tone: "accent", icon: PencilLine, label: "Writes" },
  destructive: { tone: "danger", icon: Flame, label: "Destructive" },
  undeclared: { tone: "neutral", icon: CircleDashed, label: "Undeclared" },
};
