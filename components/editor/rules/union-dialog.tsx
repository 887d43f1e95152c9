import { type ReactNode, useState } from "react";
import { ChipList, ValueSelect } from "@/components/contract/value-inputs";
import { Button } from "@/components/ui/button";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import { Code } from "@/components/ui/plain-text";
import { Card } from "@/components/ui/section";
import type { FieldChoice } from "@/lib/engine/design/field-choices";
import { stringsOr } from "@/lib/engine/design/object-edits";
import { type NewBranch, proposeBranches, selectorsAmong } from "@/lib/engine/design/rules";
import { jsonEqual } from "@/lib/engine/json/value";

interface UnionDialogProps {
  fields: FieldChoice[];
  onAdd: (branches: NewBranch[]) => void;
  onClose: () => void;
}

/** An either-or is asked for whole: with half of its options it would refuse every call. */
export function UnionDialog({ fields, onAdd, onClose }: UnionDialogProps): ReactNode {
  const selectors = selectorsAmong(fields);
  const [selector, setSelector] = useState(selectors[0]);
  const [branches, setBranches] = useState(() => proposeBranches(selector));
  const optional = fields
    .filter((field) => field.path.length === 1 && !field.required && field !== selector)
    .flatMap(({ path }) => path);
  const isComplete = selector !== undefined || branches.every((branch) => branch.fields.length > 0);
  const edit = (index: number, changes: Partial<NewBranch>): void =>
    setBranches(
      branches.map((branch, other) => (other === index ? { ...branch, ...changes } : branch)),
    );

  return (
    <Dialog
      wide
      title="Add an either-or rule"
      description="A call must fit exactly one option. What one option requires, the others refuse."
      onClose={onClose}
    >
      <div className="flex flex-col gap-4">
        <Field label="Options are told apart by" className="max-w-72">
          <ValueSelect
            value={selector?.path}
            options={[
              ...selectors.map(({ path }) => ({
                value: path,
                label: `The value of ${path.join(".")}`,
              })),
              { value: undefined, label: "Which fields are given" },
            ]}
            onChange={(path) => {
              const chosen = selectors.find((field) => jsonEqual(field.path, path));
              setSelector(chosen);
              setBranches(proposeBranches(chosen));
            }}
          />
        </Field>
        <Card>
          {branches.map(({ title, selectedBy, fields: required }, index) => (
            <fieldset
              key={index}
              aria-label={`Option ${index + 1}`}
              className="grid min-w-0 gap-3 p-3 sm:grid-cols-[14rem_1fr]"
            >
              <Field
                label="Title"
                hint={
                  selectedBy && (
                    <Code>{`${selectedBy.path.join(".")} = ${JSON.stringify(selectedBy.value)}`}</Code>
                  )
                }
              >
                <Input
                  value={title}
                  onChange={({ target }) => edit(index, { title: target.value })}
                />
              </Field>
              <div className="flex flex-col gap-1.5">
                <span className="font-medium text-xs">Requires</span>
                <ChipList
                  label="Required fields"
                  values={required}
                  choices={optional}
                  onChange={(names) => edit(index, { fields: stringsOr(names) })}
                />
              </div>
            </fieldset>
          ))}
        </Card>
        {optional.length === 0 && (
          <p className="text-muted">
            There is no optional field to choose yet. An option can also be given fields of its own
            afterwards.
          </p>
        )}
      </div>
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button variant="primary" disabled={!isComplete} onClick={() => onAdd(branches)}>
          Add rule
        </Button>
      </DialogActions>
    </Dialog>
  );
}
