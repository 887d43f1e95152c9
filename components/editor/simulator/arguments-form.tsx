import type { ReactNode } from "react";
import { Revealed } from "@/components/ui/plain-text";
import { Card } from "@/components/ui/section";
import { fieldChoicesOf } from "@/lib/engine/design/field-choices";
import { objectOr, textOr, withKey } from "@/lib/engine/design/object-edits";
import { parsePointer } from "@/lib/engine/json/pointer";
import { getOwn, type JsonValue } from "@/lib/engine/json/value";
import type { SchemaObject } from "@/lib/engine/schema/types";
import type { Violation } from "@/lib/engine/validate/types";
import { useDesigner } from "../designer-context";
import { optionsOf, ValueInput, ValueSelect } from "../form/controls";

interface ArgumentsFormProps {
  schema: SchemaObject;
  value: JsonValue;
  violations: readonly Violation[];
  onChange: (value: JsonValue) => void;
}

/** A control for each argument, declared or invented. It lets wrong values through, on purpose. */
export function ArgumentsForm({
  schema,
  value,
  violations,
  onChange,
}: ArgumentsFormProps): ReactNode {
  const { shared } = useDesigner();
  const call = objectOr(value);
  const declared = new Map(
    fieldChoicesOf(schema, shared).flatMap((field) =>
      field.path.length === 1 ? [[field.path.join(""), field] as const] : [],
    ),
  );
  const names = [...new Set([...declared.keys(), ...Object.keys(call)])];
  return (
    <Card role="group" aria-label="Simulated arguments" className="divide-y-0! py-1.5">
      {names.length === 0 && <p className="px-3 text-faint">The tool takes no arguments.</p>}
      {names.map((name) => {
        const field = declared.get(name);
        const control = {
          "aria-label": name,
          "aria-invalid": violations.some(({ pointer }) => parsePointer(pointer)[0] === name),
          className: "w-full font-mono text-xs placeholder:font-sans",
          value: getOwn(call, name),
          onChange: (next: JsonValue | undefined) => onChange(withKey(call, name, next)),
        };
        return (
          <div key={name} className="grid grid-cols-2 items-center gap-3 py-0.5 pr-2 pl-3">
            <span className="truncate font-mono text-xs" title={textOr(field?.schema.description)}>
              <Revealed>{name}</Revealed>
              {field?.required && <span className="text-faint"> *</span>}
            </span>
            {field?.values.length ? (
              <ValueSelect
                {...control}
                options={[{ value: undefined, label: "Left out" }, ...optionsOf(field.values)]}
              />
            ) : (
              <ValueInput
                {...control}
                reads={field?.kind === "string" ? "text" : "loose"}
                placeholder="Left out"
              />
            )}
          </div>
        );
      })}
    </Card>
  );
}
