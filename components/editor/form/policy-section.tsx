import type { ReactNode } from "react";
import { optionsOf } from "@/components/contract/value-inputs";
import { Card } from "@/components/ui/section";
import { Segmented } from "@/components/ui/tabs";
import type { Clause } from "@/lib/engine/design/clauses";
import { type FieldChoice, likelyClause, writeCondition } from "@/lib/engine/design/field-choices";
import { appendPointer } from "@/lib/engine/json/pointer";
import { isJsonObject } from "@/lib/engine/json/value";
import { ClauseList } from "../rules/clause-list";
import { useRuleFields } from "../rules/rule-scope";
import { ListControl, SelectControl, ValueControl } from "./controls";
import { FormSection } from "./form-section";
import { usePlace } from "./use-place";

export function PolicySection(): ReactNode {
  const fields = useRuleFields("/inputSchema");
  const names = fields.flatMap(({ path }) =>
    path.length === 1 ? path : appendPointer("", ...path),
  );
  const argument = { options: optionsOf(names), placeholder: "None", className: "col-span-2" };
  return (
    <FormSection title="Policy" description="What a gateway enforces around each call.">
      <div className="grid @lg:grid-cols-4 grid-cols-2 gap-x-3 gap-y-4">
        <ListControl pointer="/policy/scopes" label="Scopes" className="col-span-2" />
        <ListControl
          pointer="/policy/neverInvent"
          label="Arguments never to invent"
          choices={names}
          className="col-span-2"
        />
        <SelectControl pointer="/policy/tenantArgument" label="Tenant argument" {...argument} />
        <SelectControl
          pointer="/policy/idempotencyKeyArgument"
          label="Idempotency key argument"
          {...argument}
        />
        <ValueControl pointer="/policy/timeoutMs" label="Timeout (ms)" />
        <ValueControl pointer="/policy/maxRetries" label="Most retries" />
        <ValueControl pointer="/policy/maxCallsPerTask" label="Calls per task" />
        <ValueControl pointer="/policy/maxCallsPerMinute" label="Calls per minute" />
        <Confirmation fields={fields} />
      </div>
    </FormSection>
  );
}

const FREQUENCIES = [
  { value: "never", label: "Never" },
  { value: "sometimes", label: "Sometimes" },
  { value: "always", label: "Always" },
] as const;

function Confirmation({ fields }: { fields: FieldChoice[] }): ReactNode {
  const pointer = "/policy/confirmWhen";
  const { value, object, set } = usePlace(pointer);
  const frequency = isJsonObject(value) ? "sometimes" : value === true ? "always" : "never";
  const write = (clauses: Clause[]): void => set(writeCondition(object, clauses, fields));

  function choose(next: typeof frequency): void {
    const start = likelyClause(fields, "condition");
    if (next === "sometimes") write(start ? [start] : []);
    else set(next === "always" || undefined);
  }

  return (
    <Card role="group" aria-label="Confirmation" className="@container col-span-full">
      <div className="flex min-h-10 items-center justify-between gap-3 py-1.5 pr-1.5 pl-3">
        <h3 className="font-medium">A person confirms the call</h3>
        <Segmented label="How often" choices={FREQUENCIES} value={frequency} onChange={choose} />
      </div>
      {frequency === "sometimes" && (
        <div className="p-3 pr-1">
          <ClauseList
            pointer={pointer}
            kind="condition"
            lead="When"
            fields={fields}
            keepsOne
            onChange={write}
          />
        </div>
      )}
    </Card>
  );
}
