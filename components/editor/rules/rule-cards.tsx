import { Code2, Ellipsis, GitBranch, Link2, type LucideIcon, Split, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { ChipList, optionsOf, ValueSelect } from "@/components/contract/value-inputs";
import { IconButton } from "@/components/ui/button";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { Card } from "@/components/ui/section";
import { type Role, writeClauses } from "@/lib/engine/design/clauses";
import { writeCondition } from "@/lib/engine/design/field-choices";
import { isEmpty, objectOr, stringsOr, withKey } from "@/lib/engine/design/object-edits";
import { type Rule, type RuleOf, removeRule, writeDependency } from "@/lib/engine/design/rules";
import { useDesignerActions } from "../designer-context";
import { usePlaceWriter } from "../form/use-place";
import { ProblemsAt } from "../problem-list";
import { ClauseList } from "./clause-list";
import { InCode, Line } from "./rule-line";
import type { RuleProps } from "./rule-scope";
import { UnionRule } from "./union-rule";

export const RULE_LOOKS: Record<Rule["kind"], { icon: LucideIcon; label: string }> = {
  conditional: { icon: GitBranch, label: "When … then" },
  dependency: { icon: Link2, label: "If one, then another" },
  union: { icon: Split, label: "Either … or" },
  other: { icon: Code2, label: "Other rule" },
};

export function RuleCard(props: RuleProps): ReactNode {
  const { root, rule } = props;
  const { reveal } = useDesignerActions();
  const { update } = usePlaceWriter(root);
  const { icon: Icon, label } = RULE_LOOKS[rule.kind];
  const pointer = root + rule.pointer;
  return (
    <Card role="group" aria-label={label} className="@container">
      <div className="flex h-9 items-center gap-2 bg-sunken pr-1 pl-3">
        <Icon className="size-3.5 text-faint" />
        <h3 className="font-medium text-xs">{label}</h3>
        {rule.kind === "union" && (
          <span className="text-faint text-xs">
            {rule.keyword === "oneOf" ? "Exactly one must fit" : "At least one must fit"}
          </span>
        )}
        <Menu
          trigger={<IconButton icon={Ellipsis} label="More for this rule" className="ml-auto" />}
        >
          <MenuItem icon={Code2} onSelect={() => reveal(pointer)}>
            Show in code
          </MenuItem>
          <MenuSeparator />
          <MenuItem
            icon={Trash2}
            danger
            onSelect={() => update((schema) => removeRule(schema, rule))}
          >
            Remove rule
          </MenuItem>
        </Menu>
      </div>
      {rule.kind === "union" ? (
        <UnionRule {...props} rule={rule} />
      ) : (
        <div className="flex flex-col gap-1.5 p-3 pr-1">
          {rule.kind === "conditional" && <Conditional {...props} rule={rule} />}
          {rule.kind === "dependency" && <Dependency {...props} rule={rule} />}
          {rule.kind === "other" && (
            <InCode
              lead="See"
              pointer={pointer}
              text={`${rule.pointer.split("/").at(-1)} in the code`}
            />
          )}
          <ProblemsAt pointer={pointer} />
        </div>
      )}
    </Card>
  );
}

const PARTS: { keyword: string; kind: Role; lead: string }[] = [
  { keyword: "if", kind: "condition", lead: "When" },
  { keyword: "then", kind: "demand", lead: "then" },
  { keyword: "else", kind: "demand", lead: "otherwise" },
];

function Conditional({ root, rule, fields }: RuleProps<RuleOf<"conditional">>): ReactNode {
  const { update } = usePlaceWriter(root + rule.holder);
  return PARTS.map(({ keyword, kind, lead }) => (
    <ClauseList
      key={keyword}
      pointer={`${root}${rule.holder}/${keyword}`}
      kind={kind}
      lead={lead}
      fields={fields}
      keepsOne={keyword === "if"}
      onChange={(clauses) =>
        update((holder) => {
          const before = objectOr(holder[keyword]);
          const part =
            kind === "condition"
              ? writeCondition(before, clauses, fields)
              : writeClauses(before, clauses, kind);
          return withKey(holder, keyword, isEmpty(part) ? undefined : part);
        })
      }
    />
  ));
}

function Dependency({ root, rule, fields }: RuleProps<RuleOf<"dependency">>): ReactNode {
  const { update } = usePlaceWriter(root);
  const names = fields.flatMap(({ path }) => (path.length === 1 ? path : []));
  const write = (field: string, requires: string[]): void =>
    update((schema) => writeDependency(schema, rule, field, requires));
  return (
    <>
      <Line lead="If">
        <ValueSelect
          aria-label="Field"
          className="w-56 font-mono text-xs"
          value={rule.field}
          options={optionsOf(names)}
          onChange={(field) =>
            write(
              String(field),
              rule.requires.filter((name) => name !== field),
            )
          }
        />
        <span className="shrink-0 text-muted">is given,</span>
      </Line>
      <Line lead="require">
        <ChipList
          label="Required fields"
          values={rule.requires}
          choices={names.filter((name) => name !== rule.field)}
          onChange={(requires) => write(rule.field, stringsOr(requires))}
        />
      </Line>
    </>
  );
}
