import { type ReactNode, useState } from "react";
import { ShowMore } from "@/components/ui/show-more";
import { likelyClause } from "@/lib/engine/design/field-choices";
import { addConditional, addDependency, addUnion, readRules } from "@/lib/engine/design/rules";
import { FormSection } from "../form/form-section";
import { usePartOf, usePlaceWriter } from "../form/use-place";
import { RULE_LOOKS, RuleCard } from "./rule-cards";
import { UnionDialog } from "./union-dialog";
import { useRuleFields } from "./use-rule-fields";

const SAMPLES = {
  conditional: "When amount is above 10,000, require an approval code.",
  dependency: "If an end date is given, require a start date.",
  union: "Either an internal or a wire transfer, never a mix.",
};
type Addable = keyof typeof SAMPLES;

/** The rules between the fields of the object schema at `root`. */
export function RulesSection({ root }: { root: string }): ReactNode {
  const { update } = usePlaceWriter(root);
  const [isAddingUnion, setAddingUnion] = useState(false);
  const rules = usePartOf(root, readRules);
  const fields = useRuleFields(root);

  const when = likelyClause(fields, "condition");
  const then = when && likelyClause(fields, "demand", [when]);
  const [given, needed] = fields
    .filter(({ path }) => path.length === 1)
    .toSorted((left, right) => Number(left.required) - Number(right.required))
    .flatMap(({ path }) => path)
    .filter((name) => !rules.some((rule) => rule.kind === "dependency" && rule.field === name));
  const additions: Record<Addable, (() => void) | undefined> = {
    conditional: when && then && (() => update((schema) => addConditional(schema, [when], [then]))),
    dependency:
      given === undefined || needed === undefined
        ? undefined
        : () => update((schema) => addDependency(schema, given, [needed])),
    union: fields.length === 0 ? undefined : () => setAddingUnion(true),
  };

  return (
    <FormSection
      title="Rules"
      count={rules.length || undefined}
      description="What must hold between fields. A rule here is enforced; one in prose is only hoped for."
    >
      <div className="flex flex-col gap-3">
        <ShowMore items={rules} first={30}>
          {(shown) =>
            shown.map((rule, index) => (
              <RuleCard key={`${rule.kind} ${index}`} root={root} rule={rule} fields={fields} />
            ))
          }
        </ShowMore>
        <div className="grid @lg:grid-cols-3 gap-2">
          {(Object.keys(SAMPLES) as Addable[]).map((kind) => (
            <AddRuleButton key={kind} kind={kind} onClick={additions[kind]} />
          ))}
        </div>
      </div>
      {isAddingUnion && (
        <UnionDialog
          fields={fields}
          onAdd={(branches) => {
            update((schema) => addUnion(schema, branches));
            setAddingUnion(false);
          }}
          onClose={() => setAddingUnion(false)}
        />
      )}
    </FormSection>
  );
}

function AddRuleButton({
  kind,
  onClick,
}: {
  kind: Addable;
  onClick: (() => void) | undefined;
}): ReactNode {
  const { icon: Icon, label } = RULE_LOOKS[kind];
  return (
    <button
      type="button"
      aria-label={`Add rule: ${label}`}
      disabled={!onClick}
      onClick={onClick}
      className="flex flex-col gap-1 rounded-lg border border-line-strong border-dashed px-3 py-2.5 text-left text-xs enabled:hover:border-accent enabled:hover:bg-sunken disabled:opacity-60"
    >
      <span className="flex items-center gap-2 font-medium">
        <Icon className="size-3.5 text-accent" />
        {label}
      </span>
      <span className="text-faint">{onClick ? SAMPLES[kind] : "Add the fields first."}</span>
    </button>
  );
}
