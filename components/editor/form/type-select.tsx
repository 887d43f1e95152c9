import { memo, type ReactNode } from "react";
import { Select } from "@/components/ui/field";
import {
  FIELD_KINDS,
  type FieldKind,
  type FieldType,
  readFieldType,
  setFieldType,
} from "@/lib/engine/design/field-types";
import { referenceChoices } from "@/lib/engine/design/reference-choices";
import type { Schema } from "@/lib/engine/schema/types";
import { revealInvisible } from "@/lib/engine/text/invisible";
import { useDesigner } from "../designer-context";
import { usePartOf, usePlace } from "./use-place";

const KIND_LABELS: Record<FieldKind, string> = {
  string: "Text",
  number: "Number",
  integer: "Whole number",
  boolean: "Yes or no",
  choice: "Choice",
  array: "List",
  object: "Object",
  any: "Anything",
};

/** A place in a schema, and the place of the schema that its local references are read against. */
export interface SchemaPlace {
  root: string;
  pointer: string;
}

interface TypeSelectProps extends SchemaPlace {
  id?: string;
  "aria-label"?: string;
  className?: string;
}

/** Every field has one, with an option for each shared type, so it sits out edits to other fields. */
export const TypeSelect = memo(function TypeSelect({
  root,
  pointer,
  ...rest
}: TypeSelectProps): ReactNode {
  const { shared } = useDesigner();
  const { value = true, update } = usePlace(pointer);
  const $defs = usePartOf(root, (schema) => schema.$defs ?? {});
  const references = referenceChoices({ $defs }, shared);
  const type = readFieldType(value as Schema);
  const selected = type?.kind === "reference" ? type.reference : (type?.kind ?? "");
  const isListed =
    type?.kind !== "reference" || references.some(({ reference }) => reference === selected);

  function choose(choice: string): void {
    const kind = FIELD_KINDS.find((candidate) => candidate === choice);
    const chosen: FieldType = kind ? { kind } : { kind: "reference", reference: choice };
    update((field) => setFieldType(field, chosen));
  }

  const group = (label: string, isShared: boolean): ReactNode => {
    const members = references.filter((choice) => choice.isShared === isShared);
    return (
      members.length > 0 && (
        <optgroup label={label}>
          {members.map(({ name, reference }) => (
            <option key={reference} value={reference}>
              {revealInvisible(name)}
            </option>
          ))}
        </optgroup>
      )
    );
  };

  return (
    <Select {...rest} value={selected} onChange={({ target }) => choose(target.value)}>
      {type === undefined && <option value="">{value === false ? "Not allowed" : "Custom"}</option>}
      {!isListed && (
        <option value={selected}>{revealInvisible(selected.split("/").at(-1) ?? "")}</option>
      )}
      {FIELD_KINDS.map((kind) => (
        <option key={kind} value={kind}>
          {KIND_LABELS[kind]}
        </option>
      ))}
      {group("Shared types", true)}
      {group("Defined in this schema", false)}
    </Select>
  );
});
