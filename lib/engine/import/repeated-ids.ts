import type { Contract } from "../contract/types.ts";
import { withValueAt } from "../json/pointer.ts";
import { isJsonObject, omitKeys } from "../json/value.ts";
import type { SchemaObject } from "../schema/types.ts";
import { someSubschema, transformSchema } from "../schema/walk.ts";
import { schemasOfContract } from "../shared/references.ts";
import type { ImportNote } from "./types.ts";

/**
 * Removes an `$id` that several schemas claim. Clients cache validators by it, so the second tool
 * would be checked by the first one's rules.
 */
export function dropRepeatedIds(contracts: Contract[], notices: ImportNote[]): Contract[] {
  const claims = new Map<unknown, number>();
  for (const { schema } of contracts.flatMap(schemasOfContract)) {
    if (isJsonObject(schema) && schema.$id)
      claims.set(schema.$id, 1 + (claims.get(schema.$id) ?? 0));
  }
  return contracts.map((contract) =>
    schemasOfContract(contract).reduce((current, { pointer, schema }) => {
      if (!isJsonObject(schema) || (claims.get(schema.$id) ?? 0) < 2) return current;
      if (dependsOnItsId(schema)) return current;
      const message = "Removed an $id that other schemas here have too.";
      notices.push({ tool: contract.name, pointer: `${pointer}/$id`, message });
      return withValueAt(current, pointer, withoutId(schema));
    }, contract),
  );
}

/** Whether anything in the schema is addressed relative to its `$id`. */
function dependsOnItsId(schema: SchemaObject): boolean {
  return someSubschema(schema, (node) => {
    const [address] = String(node.$ref ?? "").split("#");
    const isOwnAddress = address === "" || address === "shared" || address === schema.$id;
    return !isOwnAddress || (node !== schema && "$id" in node);
  });
}

function withoutId(schema: SchemaObject): SchemaObject {
  const relative = transformSchema(schema, (node) => {
    const [address, fragment = ""] = String(node.$ref).split("#");
    return address === schema.$id ? { ...node, $ref: `#${fragment}` } : node;
  });
  return omitKeys(relative as SchemaObject, ["$id"]);
}
