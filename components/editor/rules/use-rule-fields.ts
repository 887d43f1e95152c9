import { type FieldChoice, fieldChoicesOf } from "@/lib/engine/design/field-choices";
import { useDesigner } from "../designer-context";
import { usePartOf } from "../form/use-place";

/** The fields that rules can name. Their schemas are left out, so typing in one renders no rule. */
export function useRuleFields(root: string): FieldChoice[] {
  const { shared } = useDesigner();
  return usePartOf(root, (object) =>
    fieldChoicesOf(object, shared).map(({ schema: _, ...field }) => field),
  );
}
