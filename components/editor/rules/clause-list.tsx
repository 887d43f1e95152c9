import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ChipList, optionsOf, ValueInput, ValueSelect } from "@/components/contract/value-inputs";
import { Button, IconButton } from "@/components/ui/button";
import {
  type Clause,
  clashes,
  type Operator,
  type Role,
  readClauses,
  saysMoreThanClauses,
  survivesClauses,
  writeClauses,
} from "@/lib/engine/design/clauses";
import {
  clauseAbout,
  type FieldChoice,
  likelyClause,
  operatorsFor,
} from "@/lib/engine/design/field-choices";
import { listOr } from "@/lib/engine/design/object-edits";
import { jsonEqual } from "@/lib/engine/json/value";
import { useDesignerActions } from "../designer-context";
import { usePlace } from "../form/use-place";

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

interface ClauseListProps {
  /** The schema that the clauses spell. */
  pointer: string;
  kind: Role;
  /** The word before the first clause, such as "When". */
  lead: string;
  fields: FieldChoice[];
  onChange: (clauses: Clause[]) => void;
  /** An empty condition would always hold, so the last clause of one stays. */
  keepsOne?: boolean;
  /** Clauses that another control shows. They are kept as they are. */
  isShownElsewhere?: (clause: Clause) => boolean;
}

/** A schema as lines of a sentence: "When amount is above 10000, and currency is USD". */
export function ClauseList({ pointer, kind, lead, fields, ...props }: ClauseListProps): ReactNode {
  const { object: schema } = usePlace(pointer);
  // A schema does not keep the order of the lines, so they stay as written while they still spell it.
  const [written, setWritten] = useState<Clause[]>();
  const isCurrent = written && jsonEqual(writeClauses(schema, written, kind), schema);
  const all = isCurrent ? written : readClauses(schema, kind);
  const hidden = all.filter((clause) => props.isShownElsewhere?.(clause));
  const clauses = all.filter((clause) => !hidden.includes(clause));

  if (!survivesClauses(schema, kind))
    return <InCode lead={lead} pointer={pointer} text="a schema that only the code can show" />;

  function write(next: Clause[]): void {
    setWritten([...next, ...hidden]);
    props.onChange([...next, ...hidden]);
  }

  const addition = likelyClause(fields, kind, all);
  const addLine = (): void => addition && write([...clauses, addition]);
  return (
    <fieldset aria-label={lead} className="flex min-w-0 flex-col gap-1.5">
      {clauses.length === 0 && (
        <Line lead={lead}>
          <Button
            size="sm"
            variant="ghost"
            icon={Plus}
            disabled={!addition}
            className="font-normal!"
            onClick={addLine}
          >
            Add a line
          </Button>
        </Line>
      )}
      {clauses.map((clause, index) => (
        <Line key={index} lead={index === 0 ? lead : "and"}>
          <ClauseControls
            clause={clause}
            isClashing={clashes(clause, all)}
            kind={kind}
            fields={fields}
            onChange={(next) => write(clauses.with(index, next))}
          />
          <span className="flex w-14 shrink-0">
            {(clauses.length > 1 || !props.keepsOne) && (
              <IconButton
                icon={X}
                label="Remove this line"
                onClick={() => write(clauses.toSpliced(index, 1))}
              />
            )}
            {index === clauses.length - 1 && (
              <IconButton icon={Plus} label="Add a line" onClick={addLine} />
            )}
          </span>
        </Line>
      ))}
      {saysMoreThanClauses(schema, kind) && (
        <InCode lead="and" pointer={pointer} text="more that only the code can show" />
      )}
    </fieldset>
  );
}

export function Line({ lead, children }: { lead: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex items-start gap-1.5">
      <span className="w-16 shrink-0 pr-1 text-right text-muted leading-8">{lead}</span>
      <div className="flex min-h-8 min-w-0 flex-1 items-center gap-1.5">{children}</div>
    </div>
  );
}

export function InCode(props: { lead: string; pointer: string; text: string }): ReactNode {
  const { reveal } = useDesignerActions();
  return (
    <Line lead={props.lead}>
      <button type="button" className="link text-left" onClick={() => reveal(props.pointer)}>
        {props.text}
      </button>
    </Line>
  );
}

interface ClauseControlsProps {
  clause: Clause;
  isClashing: boolean;
  kind: Role;
  fields: FieldChoice[];
  onChange: (clause: Clause) => void;
}

function ClauseControls({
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
  const control = { "aria-label": "Value", className: "w-32", value };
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
