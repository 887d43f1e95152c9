import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import { ShowMore } from "@/components/ui/show-more";
import { isOwnField } from "@/lib/engine/design/clauses";
import { objectOr, textOr } from "@/lib/engine/design/object-edits";
import { addBranch, type RuleOf, writeBranch } from "@/lib/engine/design/rules";
import { getOwn } from "@/lib/engine/json/value";
import { FieldList } from "../form/field-list";
import { AddRow } from "../form/form-section";
import { NameInput } from "../form/name-input";
import { usePlace, usePlaceWriter } from "../form/use-place";
import { ProblemsAt } from "../problem-list";
import { ClauseList } from "./clause-list";
import type { RuleProps } from "./rule-scope";

type UnionProps = RuleProps<RuleOf<"union">>;

export function UnionRule(props: UnionProps): ReactNode {
  const { root, rule, fields } = props;
  const { update } = usePlaceWriter(root);
  return (
    <>
      <ShowMore items={rule.branches} first={12}>
        {(shown) =>
          shown.map((branch, index) => (
            <Branch key={index} {...props} branch={branch} index={index} />
          ))
        }
      </ShowMore>
      <ProblemsAt pointer={root + rule.pointer} className="p-3" />
      <AddRow onClick={() => update((schema) => addBranch(schema, rule, fields))}>
        Add option
      </AddRow>
    </>
  );
}

function Branch({
  root,
  owner,
  Details,
  rule,
  fields,
  branch,
  index,
}: UnionProps & { branch: string; index: number }): ReactNode {
  const schema = usePlaceWriter(root);
  const pointer = root + branch;
  const { object, update } = usePlace(pointer);
  const member = usePlaceWriter(`${root}${rule.pointer}/${index}`);
  const title = textOr(object.title) || `Option ${index + 1}`;
  const declares = (name: string): boolean =>
    isOwnField(getOwn(objectOr(object.properties), name), "demand");
  return (
    <fieldset aria-label={title} className="flex min-w-0 flex-col gap-1.5 py-2.5 pr-1 pl-3">
      <div className="flex items-center gap-1.5">
        <span className="w-16 shrink-0 pr-1 text-right text-muted">
          {index === 0 ? "Either" : "or"}
        </span>
        <NameInput
          label="Title"
          name={title}
          onRename={(next) => update((present) => ({ ...present, title: next }))}
          className="flex-1 font-sans! text-sm!"
        />
        <span className="w-14">
          {rule.branches.length > 1 && (
            <IconButton
              icon={Trash2}
              label={`Remove ${title}`}
              onClick={() => member.set(undefined)}
            />
          )}
        </span>
      </div>
      <ClauseList
        pointer={pointer}
        kind="demand"
        lead="where"
        fields={fields}
        isShownElsewhere={({ path: [name = ""], operator }) =>
          operator === "present" && declares(name)
        }
        onChange={(clauses) =>
          schema.update((present) => writeBranch(present, rule, branch, clauses))
        }
      />
      <div className="flex items-start gap-1.5 pr-2">
        <span className="@lg:block hidden w-16 shrink-0 pr-1 text-right text-muted leading-9">
          with
        </span>
        <div className="min-w-0 flex-1">
          <FieldList root={root} pointer={pointer} owner={owner} Details={Details} />
        </div>
      </div>
    </fieldset>
  );
}
