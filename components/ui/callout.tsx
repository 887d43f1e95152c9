import clsx from "clsx";
import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { TONE_FILL, TONE_TEXT, type Tone } from "./badge";

const ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  accent: Info,
  success: CircleCheck,
  warning: TriangleAlert,
  danger: CircleAlert,
};

interface CalloutProps {
  tone?: Tone;
  title?: ReactNode;
  action?: ReactNode;
  className?: string;
  children?: ReactNode;
}

export function Callout({ tone = "neutral", title, action, ...props }: CalloutProps): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div
      role={tone === "danger" ? "alert" : undefined}
      className={clsx(
        "flex flex-wrap items-start gap-2.5 rounded-lg px-3 py-2.5",
        TONE_FILL[tone],
        props.className,
      )}
    >
      <Icon className={clsx("mt-0.5 size-4 shrink-0", TONE_TEXT[tone])} />
      <div className="wrap-anywhere min-w-40 flex-1">
        {title && <p className="font-medium">{title}</p>}
        {props.children && <div className={clsx(title && "text-muted")}>{props.children}</div>}
      </div>
      {action && <div className="-my-1 flex gap-2 self-center">{action}</div>}
    </div>
  );
}
