import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import {
  type Clause,
  clashes,
  type Role,
  readClauses,
  saysMoreThanClauses,
  survivesClauses,
  writeClauses,
} from "@/lib/engine/design/clauses";
import { type FieldChoice, likelyClause } from "@/lib/engine/design/field-choices";
import { jsonEqual } from "@/lib/engine/json/value";
import { usePlace } from "../form/use-place";
import { ClauseControls } from "./clause-controls";
import { InCode, Line } from "./rule-line";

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
          <span className="mt-0.5 flex w-14 shrink-0 self-start">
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
