import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { withCommas } from "@/lib/engine/text/phrases";

export type Tone = "neutral" | "accent" | "success" | "warning" | "danger";

export const TONE_TEXT: Record<Tone, string> = {
  neutral: "text-muted",
  accent: "text-accent",
  success: "text-success",
  warning: "text-warning",
  danger: "text-danger",
};

export const TONE_FILL: Record<Tone, string> = {
  neutral: "bg-hover",
  accent: "bg-accent-soft",
  success: "bg-success-soft",
  warning: "bg-warning-soft",
  danger: "bg-danger-soft",
};

/** How a state is shown: always an icon and a word, never a colour alone. */
export interface StatusLook {
  tone: Tone;
  icon: LucideIcon;
  label: string;
}

interface BadgeProps {
  tone?: Tone;
  icon?: LucideIcon;
  className?: string;
  children: ReactNode;
}

export function Badge({
  tone = "neutral",
  icon: Icon,
  className,
  children,
}: BadgeProps): ReactNode {
  return (
    <span
      className={clsx(
        "inline-flex h-5 shrink-0 items-center gap-1 whitespace-nowrap rounded px-1.5 font-medium font-sans text-xs",
        TONE_FILL[tone],
        TONE_TEXT[tone],
        className,
      )}
    >
      {Icon && <Icon className="size-3" />}
      {children}
    </span>
  );
}

export function StatusBadge({
  look,
  className,
}: {
  look: StatusLook;
  className?: string;
}): ReactNode {
  return (
    <Badge tone={look.tone} icon={look.icon} className={className}>
      {look.label}
    </Badge>
  );
}

/** The quiet form of a badge, for rows. */
export function Status({
  tone,
  icon: Icon,
  label,
  className,
}: StatusLook & { className?: string }): ReactNode {
  return (
    <span className={clsx("inline-flex shrink-0 items-center gap-1.5 text-muted", className)}>
      <Icon className={clsx("size-3.5 shrink-0", TONE_TEXT[tone])} />
      {label}
    </span>
  );
}

export function Count({ children }: { children: number }): ReactNode {
  return (
    <span className="font-normal text-faint text-xs tabular-nums">{withCommas(children)}</span>
  );
}

export function Kbd({ children }: { children: ReactNode }): ReactNode {
  return (
    <kbd className="inline-flex h-4.5 min-w-4.5 items-center justify-center rounded border bg-surface px-1 font-sans text-2xs text-faint">
      {children}
    </kbd>
  );
}
