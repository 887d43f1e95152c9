import { memo, type ReactNode } from "react";
import { Select } from "@/components/ui/field";
import {
  FIELD_KINDS,
  type FieldKind,
  type FieldType,
  readFieldType,
  setFieldType,
} from "@/lib/engine/design/field-types";
import { objectOr } from "@/lib/engine/design/object-edits";
import { referenceChoices } from "@/lib/engine/design/reference-choices";
import { getAtPointer } from "@/lib/engine/json/pointer";
import type { Schema } from "@/lib/engine/schema/types";
import { revealInvisible } from "@/lib/engine/text/invisible";
import { useDesigner, useDocument } from "../designer-context";
import { usePartOf, usePlaceWriter } from "./use-place";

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

/** Every field has one, with an option for each shared type, so it sits out all but a change of type. */
export const TypeSelect = memo(function TypeSelect({
  root,
  pointer,
  ...rest
}: TypeSelectProps): ReactNode {
  const { shared } = useDesigner();
  const { update } = usePlaceWriter(pointer);
  const { type, isRefused } = useDocument((document) => {
    const field = (getAtPointer(document, pointer) ?? true) as Schema;
    return { type: readFieldType(field), isRefused: field === false };
  });
  const localNames = usePartOf(root, ({ $defs }) => Object.keys(objectOr($defs)));
  const references = referenceChoices(localNames, Object.keys(shared));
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
      {type === undefined && <option value="">{isRefused ? "Not allowed" : "Custom"}</option>}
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
