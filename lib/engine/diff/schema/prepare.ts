import type { ContractContext } from "../../contract/types.ts";
import { lowerMending } from "../../import/mend-schema.ts";
import { upgradeSchema } from "../../import/upgrade.ts";
import { getAtPointer, parsePointer } from "../../json/pointer.ts";
import type { CoreNode } from "../../schema/core.ts";
import { prepareSchema } from "../../schema/lower.ts";
import type { Schema } from "../../schema/types.ts";
import { bundleWithNames } from "../../shared/bundle.ts";
import type { Change } from "../types.ts";

/** One version of a schema, and the way back from its bundled form to what its author wrote. */
export class Prepared {
  bundled: Schema;
  private typeNames?: Map<string, string>;

  /** Throws `SchemaError` past a size limit. */
  constructor(
    private readonly written: Schema,
    private readonly context: ContractContext,
  ) {
    this.bundled = prepareSchema(written, context);
  }

  /** A fresh graph each time. Slips that import would mend do not stop a comparison. */
  lower(): CoreNode {
    const { schema, root } = lowerMending(this.bundled);
    this.bundled = schema;
    return root;
  }

  /** Lets `nullable` and older drafts' keywords take effect. False if there are none. */
  readAsImportDoes(): boolean {
    const { schema, notices } = upgradeSchema(this.bundled);
    this.bundled = schema;
    return notices.some(({ pointer }) => !/\/(\$schema|definitions)$/.test(pointer));
  }

  sharedTypeAt(pointer: string): Change["sharedType"] {
    const [container, localName = ""] = parsePointer(pointer);
    if (container !== "$defs") return undefined;
    if (this.typeNames === undefined) {
      const { localNames } = bundleWithNames(this.written, this.context);
      this.typeNames = new Map(Array.from(localNames, ([name, local]) => [local, name]));
    }
    const name = this.typeNames.get(localName);
    return name === undefined ? undefined : { name, pointer: pointer.replace(/^(\/[^/]*){2}/, "") };
  }

  /** The nearest place that exists in the schema as written. */
  writtenPointer(pointer: string): string {
    const exists = (candidate: string): boolean =>
      getAtPointer(this.written, candidate) !== undefined;
    const beforeUpgrade = pointer.replace(/^\/\$defs\//, "/definitions/");
    let nearest = !exists(pointer) && exists("/definitions") ? beforeUpgrade : pointer;
    while (nearest !== "" && !exists(nearest)) nearest = nearest.slice(0, nearest.lastIndexOf("/"));
    return nearest;
  }
}
