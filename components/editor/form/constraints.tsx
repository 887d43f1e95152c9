import type { ReactNode } from "react";
import { optionsOf } from "@/components/contract/value-inputs";
import { Checkbox } from "@/components/ui/field";
import type { FieldKind } from "@/lib/engine/design/field-types";
import { listOr } from "@/lib/engine/design/object-edits";
import { FORMATS } from "@/lib/engine/schema/formats";
import { ListControl, SelectControl, TextControl, ValueControl } from "./controls";
import { usePartOf, usePlace } from "./use-place";

const FORMAT_OPTIONS = optionsOf([...FORMATS.keys()]);

const NUMBER_LIMITS = {
  minimum: "At least",
  maximum: "At most",
  exclusiveMinimum: "Above",
  exclusiveMaximum: "Below",
  multipleOf: "In steps of",
};

const LIMITS_OF_KIND: Partial<Record<FieldKind, Record<string, string>>> = {
  string: { minLength: "Shortest", maxLength: "Longest" },
  number: NUMBER_LIMITS,
  integer: NUMBER_LIMITS,
  array: { minItems: "Fewest items", maxItems: "Most items" },
};

/** The controls that one kind of value has, as cells of the grid around them. */
export function Constraints({ pointer, kind }: { pointer: string; kind: FieldKind }): ReactNode {
  const isTextual = usePartOf(pointer, (schema) =>
    listOr(schema.enum).every((value) => value === null || typeof value === "string"),
  );
  return (
    <>
      {kind === "choice" && (
        <ListControl
          pointer={`${pointer}/enum`}
          label="Choices"
          reads={isTextual ? "text" : "loose"}
          className="col-span-full"
        />
      )}
      {kind === "string" && (
        <>
          <TextControl
            pointer={`${pointer}/pattern`}
            label="Pattern"
            look="code"
            placeholder="Any text"
            className="col-span-2"
          />
          <SelectControl
            pointer={`${pointer}/format`}
            label="Format"
            options={FORMAT_OPTIONS}
            placeholder="None"
          />
        </>
      )}
      {Object.entries(LIMITS_OF_KIND[kind] ?? {}).map(([keyword, label]) => (
        <ValueControl key={keyword} pointer={`${pointer}/${keyword}`} label={label} />
      ))}
    </>
  );
}

export function UniqueItems({ pointer }: { pointer: string }): ReactNode {
  const { value, set } = usePlace(`${pointer}/uniqueItems`);
  return (
    <Checkbox
      label="No repeated items"
      checked={value === true}
      onChange={({ target }) => set(target.checked || undefined)}
    />
  );
}
