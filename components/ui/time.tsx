import type { ReactNode } from "react";

const RELATIVE = new Intl.RelativeTimeFormat("en", { style: "narrow" });
const DAY = new Intl.DateTimeFormat("en", { dateStyle: "medium" });
const MOMENT = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "long" });

function formatRelative(date: Date): string {
  const minutes = Math.trunc((date.getTime() - Date.now()) / 60_000);
  const hours = Math.trunc(minutes / 60);
  const days = Math.round(hours / 24);
  if (minutes === 0) return "just now";
  if (hours === 0) return RELATIVE.format(minutes, "minute");
  if (Math.abs(hours) < 24) return RELATIVE.format(hours, "hour");
  return Math.abs(days) <= 14 ? RELATIVE.format(days, "day") : DAY.format(date);
}

export function Time(props: { at: string; exact?: boolean; className?: string }): ReactNode {
  const date = new Date(props.at);
  return (
    <time dateTime={props.at} title={MOMENT.format(date)} className={props.className}>
      {props.exact ? MOMENT.format(date) : formatRelative(date)}
    </time>
  );
}
