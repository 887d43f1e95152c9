import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem } from "@/components/ui/menu";
import { ShowMore } from "@/components/ui/show-more";
import { likelyClause } from "@/lib/engine/design/field-choices";
import { addConditional, addDependency, addUnion, readRules } from "@/lib/engine/design/rules";
import { FormSection } from "../form/form-section";
import { usePartOf, usePlaceWriter } from "../form/use-place";
import { RULE_LOOKS, RuleCard } from "./rule-cards";
import { type RuleScope, useRuleFields } from "./rule-scope";
import { UnionDialog } from "./union-dialog";

const SAMPLES = {
  conditional: "When amount is above 10,000, require an approval code.",
  dependency: "If an end date is given, require a start date.",
  union: "Either an internal or a wire transfer, never a mix.",
};
type Addable = keyof typeof SAMPLES;
const ADDABLE = Object.keys(SAMPLES) as Addable[];

interface RuleBuilder {
  count: number;
  /** The cards, and the dialog that asks for a new one. */
  cards: ReactNode;
  /** Undefined while the object has too few fields for that kind. */
  additions: Record<Addable, (() => void) | undefined>;
}

function useRuleBuilder(scope: RuleScope): RuleBuilder {
  const { root, owner } = scope;
  const { update } = usePlaceWriter(owner);
  const [isAddingUnion, setAddingUnion] = useState(false);
  const rules = usePartOf(root, (schema) => readRules(schema, owner.slice(root.length)));
  const fields = useRuleFields(root, owner);

  const when = likelyClause(fields, "condition");
  const then = when && likelyClause(fields, "demand", [when]);
  const [given, needed] = fields
    .filter(({ path }) => path.length === 1)
    .toSorted((left, right) => Number(left.required) - Number(right.required))
    .flatMap(({ path }) => path)
    .filter((name) => !rules.some((rule) => rule.kind === "dependency" && rule.field === name));
  const additions = {
    conditional:
      when && then && (() => update((schema) => addConditional(schema, [when], [then], fields))),
    dependency:
      given === undefined || needed === undefined
        ? undefined
        : () => update((schema) => addDependency(schema, given, [needed])),
    union: fields.length === 0 ? undefined : () => setAddingUnion(true),
  };

  const cards = (
    <>
      <ShowMore items={rules} first={30}>
        {(shown) =>
          shown.map((rule, index) => (
            <RuleCard key={`${rule.kind} ${index}`} {...scope} rule={rule} fields={fields} />
          ))
        }
      </ShowMore>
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
    </>
  );
  return { count: rules.length, cards, additions };
}

/** The rules between a tool's arguments, with a sample of each kind to lead authors to them. */
export function RulesSection(scope: RuleScope): ReactNode {
  const { count, cards, additions } = useRuleBuilder(scope);
  return (
    <FormSection
      title="Rules"
      count={count || undefined}
      description="What must hold between fields. A rule here is enforced; one in prose is only hoped for."
    >
      <div className="flex flex-col gap-3">
        {cards}
        <div className="grid @lg:grid-cols-3 gap-2">
          {ADDABLE.map((kind) => (
            <AddRuleButton key={kind} kind={kind} onClick={additions[kind]} />
          ))}
        </div>
      </div>
    </FormSection>
  );
}

/** The rules of any other object, under its fields. */
export function NestedRules(scope: RuleScope): ReactNode {
  const { cards, additions } = useRuleBuilder(scope);
  const trigger = (
    <Button size="sm" variant="ghost" icon={Plus} className="self-start">
      Add a rule between these fields
    </Button>
  );
  return (
    <>
      {cards}
      {Object.values(additions).some(Boolean) && (
        <Menu trigger={trigger} align="start">
          {ADDABLE.map((kind) => (
            <MenuItem
              key={kind}
              icon={RULE_LOOKS[kind].icon}
              disabled={!additions[kind]}
              onSelect={() => additions[kind]?.()}
            >
              {RULE_LOOKS[kind].label}
            </MenuItem>
          ))}
        </Menu>
      )}
    </>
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
