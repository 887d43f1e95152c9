import clsx from "clsx";
import { ChevronDown, Search } from "lucide-react";
import {
  type ComponentProps,
  cloneElement,
  type ReactElement,
  type ReactNode,
  type SyntheticEvent,
  useId,
} from "react";
import { withCommas } from "@/lib/engine/text/phrases";

const CONTROL =
  "min-w-0 rounded-md border border-line-strong bg-surface text-ink shadow-control placeholder:text-faint focus-visible:-outline-offset-1 disabled:opacity-60 aria-invalid:border-danger";

/** The browser's own `maxLength` cuts a paste short without a word. This keeps it, and objects. */
function objectBeyond(
  maxLength = Number.POSITIVE_INFINITY,
): (event: SyntheticEvent<HTMLInputElement | HTMLTextAreaElement>) => void {
  return ({ currentTarget: control }) => {
    const { length } = control.value;
    control.setCustomValidity(
      length > maxLength
        ? `This takes ${withCommas(maxLength)} characters, and has ${withCommas(length)}.`
        : "",
    );
  };
}

export function Input({ className, maxLength, ...rest }: ComponentProps<"input">): ReactNode {
  return (
    <input
      className={clsx(CONTROL, "h-8 px-2.5", className)}
      onInput={objectBeyond(maxLength)}
      {...rest}
    />
  );
}

export function Textarea({ className, maxLength, ...rest }: ComponentProps<"textarea">): ReactNode {
  return (
    <textarea
      rows={3}
      className={clsx(CONTROL, "px-2.5 py-1.5", className)}
      onInput={objectBeyond(maxLength)}
      {...rest}
    />
  );
}

/** The browser's own list, which is the best one on a phone and with a screen reader. */
export function Select({ className, ...rest }: ComponentProps<"select">): ReactNode {
  return (
    <span className={clsx("relative inline-flex min-w-0", className)}>
      <select
        className={clsx(CONTROL, "h-8 w-full appearance-none truncate pr-7 pl-2.5")}
        {...rest}
      />
      <ChevronDown className="pointer-events-none absolute top-2.25 right-2 size-3.5 text-faint" />
    </span>
  );
}

export function SearchInput({
  label,
  className,
  ...rest
}: ComponentProps<"input"> & { label: string }): ReactNode {
  return (
    <span className={clsx("relative inline-flex min-w-0", className)}>
      <Search className="pointer-events-none absolute top-2.25 left-2.5 size-3.5 text-faint" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        className={clsx(CONTROL, "h-8 w-full truncate pr-2 pl-8")}
        {...rest}
      />
    </span>
  );
}

export function Checkbox({
  label,
  className,
  ...rest
}: ComponentProps<"input"> & { label: ReactNode }): ReactNode {
  return (
    <label className={clsx("flex min-h-6 cursor-pointer items-start gap-2 py-0.5", className)}>
      <input type="checkbox" className="mt-0.75 size-3.5 shrink-0 accent-accent-solid" {...rest} />
      <span className="min-w-0 flex-1">{label}</span>
    </label>
  );
}

interface FieldProps {
  label: ReactNode;
  hint?: ReactNode;
  error?: ReactNode;
  className?: string;
  /** One control, which is tied to the label and the hint. */
  children: ReactElement<ComponentProps<"input">>;
}

export function Field({ label, hint, error, className, children }: FieldProps): ReactNode {
  const id = useId();
  const note = error || hint;
  return (
    <div className={clsx("flex min-w-0 flex-col gap-1.5", className)}>
      <label htmlFor={id} className="font-medium text-xs">
        {label}
      </label>
      {cloneElement(children, {
        id,
        "aria-describedby": note ? `${id}-note` : undefined,
        "aria-invalid": error ? true : undefined,
      })}
      {note && (
        <p id={`${id}-note`} className={clsx("text-xs", error ? "text-danger" : "text-faint")}>
          {note}
        </p>
      )}
    </div>
  );
}

/** Checkboxes or radio buttons that answer one question. */
export function FieldGroup(props: {
  label: string;
  hint?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-medium text-xs">{props.label}</legend>
      <div className="-m-1 max-h-80 overflow-y-auto p-1">{props.children}</div>
      {props.hint && <p className="mt-1 text-faint text-xs">{props.hint}</p>}
    </fieldset>
  );
}

/** A checkbox's label with a line that explains it. */
export function Explained(props: { children: ReactNode; by: ReactNode }): ReactNode {
  return (
    <>
      {props.children}
      <span className="block text-faint text-xs">{props.by}</span>
    </>
  );
}

export function Options({ values }: { values: readonly string[] }): ReactNode {
  return values.map((value) => <option key={value}>{value}</option>);
}
