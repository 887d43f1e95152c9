import type { ReactNode } from "react";
import { ChipList, optionsOf, ValueInput, ValueSelect } from "@/components/contract/value-inputs";
import type { Clause, Operator, Role } from "@/lib/engine/design/clauses";
import {
  clauseAbout,
  type FieldChoice,
  likelyClause,
  operatorsFor,
} from "@/lib/engine/design/field-choices";
import { listOr } from "@/lib/engine/design/object-edits";
import { jsonEqual } from "@/lib/engine/json/value";

const WORDING: Record<Operator, Record<Role, string>> = {
  present: { condition: "is given", demand: "is required" },
  absent: { condition: "is left out", demand: "is not allowed" },
  is: { condition: "is", demand: "must be" },
  "is-not": { condition: "is not", demand: "must not be" },
  "is-one-of": { condition: "is one of", demand: "must be one of" },
  above: { condition: "is above", demand: "must be above" },
  "at-least": { condition: "is at least", demand: "must be at least" },
  below: { condition: "is below", demand: "must be below" },
  "at-most": { condition: "is at most", demand: "must be at most" },
  matches: { condition: "matches", demand: "must match" },
};

interface ClauseControlsProps {
  clause: Clause;
  isClashing: boolean;
  kind: Role;
  fields: FieldChoice[];
  onChange: (clause: Clause) => void;
}

/** The field, the comparison and the value of one clause. */
export function ClauseControls({
  clause,
  isClashing,
  kind,
  fields,
  onChange,
}: ClauseControlsProps): ReactNode {
  const declared = fields.find(({ path }) => jsonEqual(path, clause.path));
  const field = declared ?? {
    path: clause.path,
    kind: "any",
    required: false,
    isNullable: false,
    values: [],
  };
  const operators = [...new Set([...operatorsFor(field.kind), clause.operator])];

  function changeField(chosen: FieldChoice = field): void {
    const keepsOperator = kind === "demand" && operatorsFor(chosen.kind).includes(clause.operator);
    onChange(
      keepsOperator
        ? clauseAbout(chosen, clause.operator, clause.value)
        : (likelyClause([chosen], kind) ?? clause),
    );
  }

  return (
    <div className="flex min-w-0 flex-1 flex-wrap items-center gap-1.5">
      <ValueSelect
        aria-label="Field"
        aria-invalid={!declared}
        className="min-w-32 flex-1 basis-40 font-mono text-xs"
        value={clause.path}
        options={(declared ? fields : [field, ...fields]).map(({ path }) => ({
          value: path,
          label: path.join("."),
        }))}
        onChange={(path) => changeField(fields.find((other) => jsonEqual(other.path, path)))}
      />
      <ValueSelect
        aria-label="Comparison"
        className="w-36"
        value={clause.operator}
        options={operators.map((operator) => ({ value: operator, label: WORDING[operator][kind] }))}
        onChange={(operator) => onChange(clauseAbout(field, operator as Operator, clause.value))}
      />
      <ClauseValue clause={clause} field={field} onChange={onChange} />
      {isClashing && (
        <p role="alert" className="basis-full text-danger text-xs">
          Another line says otherwise of this field, and only one of them is kept.
        </p>
      )}
      {clause.orMissing && (
        <p className="basis-full text-warning text-xs">
          This also holds when the field is left out.{" "}
          <button
            type="button"
            className="link"
            onClick={() => onChange({ ...clause, orMissing: false })}
          >
            Only when it is given
          </button>
        </p>
      )}
    </div>
  );
}

function ClauseValue({
  clause,
  field,
  onChange,
}: Pick<ClauseControlsProps, "clause" | "onChange"> & { field: FieldChoice }): ReactNode {
  const { operator, value } = clause;
  if (value === undefined) return <span className="@xl:block hidden w-32" />;
  const choices = field.values.length > 0 ? field.values : undefined;
  if (operator === "is-one-of") {
    return (
      <ChipList
        label="Values"
        className="basis-full"
        values={listOr(value)}
        choices={choices}
        reads={field.kind === "string" ? "text" : "loose"}
        onChange={(values) => values.length > 0 && onChange({ ...clause, value: values })}
      />
    );
  }
  const control = { "aria-label": "Value", className: "w-32 @max-xl:grow", value };
  if (choices && (operator === "is" || operator === "is-not")) {
    return (
      <ValueSelect
        {...control}
        options={optionsOf(choices)}
        onChange={(next = value) => onChange({ ...clause, value: next })}
      />
    );
  }
  const isText = operator === "matches" || field.kind === "string";
  const isNumber = typeof value === "number" && field.kind !== "any";
  return (
    <ValueInput
      {...control}
      reads={isText ? "text" : isNumber ? "number" : "loose"}
      onChange={(next = isText ? "" : value) => onChange({ ...clause, value: next })}
    />
  );
}
