import clsx from "clsx";
import { Download, LoaderCircle, type LucideIcon } from "lucide-react";
import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";
import { Tooltip } from "./tooltip";

const VARIANTS = {
  primary: "bg-accent-solid text-on-solid shadow-control hover:brightness-95",
  secondary: "border border-line-strong bg-raised text-ink shadow-control hover:bg-hover",
  ghost: "text-muted hover:bg-hover hover:text-ink",
  danger: "bg-danger-solid text-on-solid shadow-control hover:brightness-95",
};

const SIZES = { sm: "h-7 gap-1.5 px-2 text-xs", md: "h-8 gap-1.5 px-3 text-sm" };

const BASE =
  "inline-flex shrink-0 items-center justify-center whitespace-nowrap rounded-md font-medium disabled:cursor-not-allowed disabled:opacity-50";

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  icon?: LucideIcon;
}

function buttonClasses({ variant = "secondary", size = "md" }: Look = {}): string {
  return clsx(BASE, VARIANTS[variant], SIZES[size]);
}

export function Button({
  variant,
  size,
  icon: Icon,
  busy = false,
  disabled,
  className,
  children,
  ...rest
}: ComponentProps<"button"> & Look & { busy?: boolean }): ReactNode {
  return (
    <button
      type="button"
      disabled={disabled || busy}
      aria-busy={busy}
      className={clsx(buttonClasses({ variant, size }), className)}
      {...rest}
    >
      {busy && <LoaderCircle className="size-3.5 animate-spin" />}
      {!busy && Icon && <Icon className="size-3.5" />}
      {children}
    </button>
  );
}

export function ButtonLink({
  variant,
  size,
  icon: Icon,
  className,
  children,
  ...rest
}: ComponentProps<typeof Link> & Look): ReactNode {
  return (
    <Link className={clsx(buttonClasses({ variant, size }), className)} {...rest}>
      {Icon && <Icon className="size-3.5" />}
      {children}
    </Link>
  );
}

export function DownloadLink(props: {
  href: string;
  file: string;
  children: ReactNode;
}): ReactNode {
  return (
    <a href={props.href} download={props.file} className={buttonClasses({ size: "sm" })}>
      <Download className="size-3.5" />
      {props.children}
    </a>
  );
}

export function IconButton({
  icon: Icon,
  label,
  className,
  ...rest
}: ComponentProps<"button"> & { icon: LucideIcon; label: string }): ReactNode {
  return (
    <Tooltip content={label}>
      <button
        type="button"
        aria-label={label}
        className={clsx(BASE, VARIANTS.ghost, "size-7", className)}
        {...rest}
      >
        <Icon className="size-3.5" />
      </button>
    </Tooltip>
  );
}
