import { type FieldChoice, fieldChoicesOf } from "@/lib/engine/design/field-choices";
import type { Rule } from "@/lib/engine/design/rules";
import { useDesigner } from "../designer-context";
import type { DetailsView } from "../form/field-list";
import { usePartOf } from "../form/use-place";

/** The object that some rules are about. */
export interface RuleScope {
  /** The place of the whole schema. A rule's own pointers start from there. */
  root: string;
  /** The place of the object. */
  owner: string;
  Details: DetailsView;
}

export interface RuleProps<Shown extends Rule = Rule> extends RuleScope {
  rule: Shown;
  fields: FieldChoice[];
}

/** The fields that the rules of one object can name. */
export function useRuleFields(root: string, owner = root): FieldChoice[] {
  const { kind, shared } = useDesigner();
  return usePartOf(root, (schema) => {
    // In a shared type, "#/$defs/Name" is another shared type.
    const document = kind === "type" ? { ...schema, $defs: shared } : schema;
    return fieldChoicesOf(document, shared, owner.slice(root.length));
  });
}
