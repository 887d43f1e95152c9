import { getAtPointer } from "../json/pointer.ts";
import { isJsonObject, omitKeys } from "../json/value.ts";
import { DOCUMENT_ADDRESS, resolveAddress } from "../schema/address.ts";
import type { Schema, SchemaObject } from "../schema/types.ts";
import { mapSubschemas } from "../schema/walk.ts";
import { fragmentOf, pointerOfFragment } from "../shared/references.ts";
import { type Dialect, dialectOf } from "./dialects.ts";
import type { Notify } from "./error.ts";
import { restateGeminiKeywords } from "./gemini.ts";
import { restateNullable } from "./nullable.ts";
import { RECURSIVE_ANCHOR, restateKeywords } from "./restate.ts";

export interface UpgradedSchema {
  schema: Schema;
  notices: { pointer: string; message: string }[];
}

/** A schema with an address of its own, from which `#/…` references are counted. */
interface Resource {
  address: string;
  original: SchemaObject;
  pointer: string;
}

interface Place {
  pointer: string;
  dialect: Dialect;
  resource: Resource;
  isUnionBranch: boolean;
}

/**
 * Restates a schema in 2020-12, with the same meaning. Spellings that can mean only one thing,
 * such as `nullable` or a list under `items`, are restated whatever dialect is declared.
 */
export function upgradeSchema(schema: Schema, assumed: Dialect = "2020-12"): UpgradedSchema {
  if (!isJsonObject(schema)) return { schema, notices: [] };
  const upgrade = new Upgrade();
  const resource = { address: DOCUMENT_ADDRESS, original: schema, pointer: "" };
  const root = { pointer: "", dialect: assumed, resource, isUnionBranch: false };
  const upgraded = upgrade.visit(schema, root);
  upgrade.redirectReferences();
  return { schema: upgraded, notices: upgrade.notices };
}

/** A schema that declares an older dialect, in 2020-12. Any other is returned as it is. */
export function inCurrentDialect(schema: Schema): Schema {
  const dialect = isJsonObject(schema) ? dialectOf(schema.$schema) : undefined;
  return dialect && dialect !== "2020-12" ? upgradeSchema(schema).schema : schema;
}

class Upgrade {
  readonly notices: UpgradedSchema["notices"] = [];
  private readonly resources = new Map<string, Resource>();
  private readonly newPointers = new Map<SchemaObject, string>();
  private readonly references: { holder: SchemaObject; resource: Resource }[] = [];

  visit(original: SchemaObject, place: Place): SchemaObject {
    const { pointer } = place;
    const notify: Notify = (at, message) => this.notices.push({ pointer: pointer + at, message });
    const dialect = dialectOf(original.$schema) ?? place.dialect;
    // Gemini declares no dialect. Under an older one, these keys were ignored and stay so.
    const standard = dialect === "2020-12" ? restateGeminiKeywords(original, notify) : original;
    const restated = restateNullable(restateKeywords(standard, { dialect, notify }), {
      isUnionBranch: place.isUnionBranch,
      notify,
    });

    const address = resolveAddress(restated.$id, place.resource.address);
    const resource = address === undefined ? place.resource : { address, original, pointer };
    this.resources.set(resource.address, resource);
    this.newPointers.set(original, pointer);

    const upgraded = mapSubschemas(withDynamicReference(restated, resource), (child) =>
      isJsonObject(child.schema)
        ? this.visit(child.schema, {
            pointer: pointer + child.pointer,
            dialect,
            resource,
            isUnionBranch: child.keyword === "anyOf" || child.keyword === "oneOf",
          })
        : child.schema,
    );
    if (typeof upgraded.$ref === "string") this.references.push({ holder: upgraded, resource });
    return upgraded;
  }

  /** Points each reference at where its target stands now that keywords have been renamed. */
  redirectReferences(): void {
    for (const { holder, resource } of this.references) {
      const [address = "", fragment = ""] = String(holder.$ref).split("#");
      if (!fragment.startsWith("/")) continue;
      const home = address
        ? this.resources.get(resolveAddress(address, resource.address) ?? "")
        : resource;
      if (home === undefined) continue;

      const oldPointer = pointerOfFragment(fragment);
      const newPointer = this.follow(home, oldPointer);
      if (newPointer !== oldPointer) holder.$ref = `${address}#${fragmentOf(newPointer)}`;
    }
  }

  private follow(home: Resource, oldPointer: string): string {
    const target = getAtPointer(home.original, oldPointer);
    const moved = isJsonObject(target) ? this.newPointers.get(target) : undefined;
    if (moved !== undefined) return moved.slice(home.pointer.length);
    // A boolean schema has no identity to trace, and a shared type's target is in another text.
    const keptDefinitions = "definitions" in home.original && "$defs" in home.original;
    const isRenamed = target !== undefined && !keptDefinitions;
    return isRenamed ? oldPointer.replace(/^\/definitions\//, "/$defs/") : oldPointer;
  }
}

function withDynamicReference(schema: SchemaObject, resource: Resource): SchemaObject {
  if (schema.$recursiveRef !== "#") return schema;
  const anchor = resource.original.$recursiveAnchor === true ? RECURSIVE_ANCHOR : "";
  return { ...omitKeys(schema, ["$recursiveRef"]), $dynamicRef: `#${anchor}` };
}
