import clsx from "clsx";
import { X } from "lucide-react";
import { type ComponentProps, type ReactNode, useState } from "react";
import { Input, Select } from "@/components/ui/field";
import { Revealed } from "@/components/ui/plain-text";
import { ShowMore } from "@/components/ui/show-more";
import { readText } from "@/lib/engine/design/draft-text";
import { type JsonValue, jsonEqual } from "@/lib/engine/json/value";
import { revealInvisible } from "@/lib/engine/text/invisible";

/** How typed text is read. "loose" is JSON where it parses, and else the text itself. */
export type Reads = "text" | "number" | "loose";

interface ValueInputProps extends Omit<ComponentProps<"input">, "value" | "onChange"> {
  value: JsonValue | undefined;
  reads: Reads;
  onChange: (value: JsonValue | undefined) => void;
}

function valueOfText(text: string, reads: Reads): JsonValue | undefined {
  if (reads === "text") return text;
  const { value } = readText(reads === "number" ? text.replace(/,(?=\d{3}\b)/g, "") : text);
  if (reads === "number") return typeof value === "number" ? value : undefined;
  return value === undefined ? text : value;
}

/** An input for a JSON value, which keeps text such as "1." on the screen while it is typed. */
export function ValueInput({ value, reads, onChange, ...rest }: ValueInputProps): ReactNode {
  const [typed, setTyped] = useState<string>();
  const isBare = typeof value === "string" && jsonEqual(valueOfText(value, reads), value);
  const written = isBare ? value : (JSON.stringify(value) ?? "");
  const isUnreadable = !!typed && valueOfText(typed, reads) === undefined;

  function finishTyping(): void {
    if (typed === "") onChange(undefined);
    setTyped(undefined);
  }

  return (
    <Input
      {...rest}
      value={typed ?? written}
      spellCheck={false}
      inputMode={reads === "number" ? "decimal" : undefined}
      aria-invalid={isUnreadable || rest["aria-invalid"]}
      onChange={({ target }) => {
        setTyped(target.value);
        const read = valueOfText(target.value, reads);
        if (read !== undefined && target.value !== "") onChange(read);
      }}
      onBlur={finishTyping}
      onKeyDown={({ key }) => key === "Enter" && finishTyping()}
    />
  );
}

export interface Option {
  value: JsonValue | undefined;
  label: string;
}

export function optionsOf(values: readonly JsonValue[]): Option[] {
  return values.map((value) => ({
    value,
    label: typeof value === "string" ? value : JSON.stringify(value),
  }));
}

interface ValueSelectProps extends Omit<ComponentProps<"select">, "value" | "onChange"> {
  value: JsonValue | undefined;
  options: readonly Option[];
  onChange: (value: JsonValue | undefined) => void;
}

/** A list of JSON values. A value that is not among them is shown too, and never replaced unasked. */
export function ValueSelect({ value, options, onChange, ...rest }: ValueSelectProps): ReactNode {
  const isListed = options.some((option) => jsonEqual(option.value, value));
  const stray = value === undefined ? [{ value, label: "" }] : optionsOf([value]);
  const shown = isListed ? options : [...stray, ...options];
  const keyOf = (option: JsonValue | undefined): string => JSON.stringify(option) ?? "";
  return (
    <Select
      {...rest}
      value={keyOf(value)}
      onChange={({ target }) => onChange(shown[target.selectedIndex]?.value)}
    >
      {shown.map((option, index) => (
        <option key={index} value={keyOf(option.value)}>
          {revealInvisible(option.label)}
        </option>
      ))}
    </Select>
  );
}

export interface ChipListProps {
  label: string;
  values: JsonValue[];
  onChange: (values: JsonValue[]) => void;
  /** With these, values are picked. Without, they are typed. */
  choices?: readonly JsonValue[];
  reads?: Reads;
  className?: string;
}

export function ChipList({
  label,
  values,
  onChange,
  choices,
  reads = "text",
  className,
}: ChipListProps): ReactNode {
  const isListed = (value: JsonValue): boolean => values.some((other) => jsonEqual(other, value));
  const add = (value: JsonValue | undefined): void => {
    if (value !== undefined && value !== "" && !isListed(value)) onChange([...values, value]);
  };
  const addTyped = (input: HTMLInputElement): void => {
    add(valueOfText(input.value.trim(), reads));
    input.value = "";
  };
  const left = choices?.filter((choice) => !isListed(choice));
  return (
    <fieldset
      aria-label={label}
      className={clsx("flex min-w-0 flex-wrap items-center gap-1.5", className)}
    >
      <ShowMore items={optionsOf(values)} first={60}>
        {(chips) =>
          chips.map((chip, index) => (
            <span
              key={index}
              className="flex min-h-7 min-w-0 items-center rounded-md bg-hover pl-2 font-mono text-xs"
            >
              <span className="wrap-anywhere">
                <Revealed>{chip.label}</Revealed>
              </span>
              <button
                type="button"
                aria-label={`Remove ${chip.label}`}
                onClick={() => onChange(values.toSpliced(index, 1))}
                className="grid size-6 shrink-0 place-items-center rounded text-faint hover:text-ink"
              >
                <X className="size-3" />
              </button>
            </span>
          ))
        }
      </ShowMore>
      {left ? (
        <ValueSelect
          aria-label={`Add to ${label.toLowerCase()}`}
          className="w-24"
          value={undefined}
          options={[{ value: undefined, label: "Add…" }, ...optionsOf(left)]}
          onChange={add}
        />
      ) : (
        <Input
          aria-label={`Add to ${label.toLowerCase()}`}
          placeholder="Type, then Enter"
          className="w-36 font-mono text-xs placeholder:font-sans"
          onBlur={({ currentTarget }) => addTyped(currentTarget)}
          onKeyDown={({ key, currentTarget }) => key === "Enter" && addTyped(currentTarget)}
        />
      )}
    </fieldset>
  );
}
