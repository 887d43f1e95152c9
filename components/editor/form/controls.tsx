import clsx from "clsx";
import type { ReactNode } from "react";
import {
  ChipList,
  type ChipListProps,
  type Option,
  type Reads,
  ValueInput,
  ValueSelect,
} from "@/components/contract/value-inputs";
import { Field, Input, Textarea } from "@/components/ui/field";
import { PlainText } from "@/components/ui/plain-text";
import { textOr } from "@/lib/engine/design/object-edits";
import { revealInvisible } from "@/lib/engine/text/invisible";
import { useFault, usePlace } from "./use-place";

interface ControlProps {
  /** The place in the contract that the control edits. */
  pointer: string;
  label: string;
  hint?: ReactNode;
  placeholder?: string;
  className?: string;
}

interface TextControlProps extends ControlProps {
  look?: "line" | "code" | "paragraph" | "date";
  /** Otherwise the key is removed when its text is left empty. */
  required?: boolean;
}

export function TextControl({
  pointer,
  label,
  hint,
  look = "line",
  ...props
}: TextControlProps): ReactNode {
  const { value, set } = usePlace(pointer);
  const fault = useFault(pointer);
  const text = textOr(value);
  const control = {
    value: text,
    placeholder: props.placeholder,
    onChange: ({ target }: { target: { value: string } }) => set(target.value),
    // Removed any sooner, the key would lose its position while its text is being replaced.
    onBlur: () => value === "" && !props.required && set(undefined),
  };
  const hidesText = revealInvisible(text) !== text;
  return (
    <Field
      label={label}
      hint={hidesText ? <PlainText>{text}</PlainText> : hint}
      error={fault}
      className={props.className}
    >
      {look === "paragraph" ? (
        <Textarea
          {...control}
          className="field-sizing-content max-h-64 min-h-8 supports-[field-sizing:content]:resize-none"
        />
      ) : (
        <Input
          {...control}
          type={look === "date" ? "date" : "text"}
          spellCheck={look === "line"}
          className={look === "code" ? "font-mono text-xs" : undefined}
        />
      )}
    </Field>
  );
}

export function ValueControl({
  pointer,
  reads = "number",
  placeholder,
  ...field
}: ControlProps & { reads?: Reads }): ReactNode {
  const { value, set } = usePlace(pointer);
  const fault = useFault(pointer);
  return (
    <Field {...field} error={fault}>
      <ValueInput value={value} reads={reads} placeholder={placeholder} onChange={set} />
    </Field>
  );
}

export function SelectControl({
  pointer,
  options,
  placeholder,
  ...field
}: ControlProps & { options: readonly Option[] }): ReactNode {
  const { value, set } = usePlace(pointer);
  const fault = useFault(pointer);
  const unset = placeholder === undefined ? [] : [{ value: undefined, label: placeholder }];
  return (
    <Field {...field} error={fault}>
      <ValueSelect value={value} options={[...unset, ...options]} onChange={set} />
    </Field>
  );
}

export function ListControl({
  pointer,
  label,
  hint,
  className,
  ...chips
}: ControlProps & Pick<ChipListProps, "choices" | "reads">): ReactNode {
  const { value, set } = usePlace(pointer);
  return (
    <div className={clsx("flex min-w-0 flex-col gap-1.5", className)}>
      <span className="font-medium text-xs">{label}</span>
      <ChipList
        {...chips}
        label={label}
        values={Array.isArray(value) ? value : []}
        onChange={(values) => set(values.length > 0 ? values : undefined)}
      />
      {hint && <p className="text-faint text-xs">{hint}</p>}
    </div>
  );
}
