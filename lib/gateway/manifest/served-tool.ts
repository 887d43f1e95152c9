import type { DeclaredError, Policy } from "../../engine/contract/types.ts";
import { digestOf } from "../../engine/json/digest.ts";
import { appendPointer } from "../../engine/json/pointer.ts";
import { isJsonObject, type JsonObject, type JsonValue } from "../../engine/json/value.ts";
import {
  contractMetaOf,
  fromManifestTool,
  type ManifestTool,
} from "../../engine/manifest/manifest.ts";
import { NOTHING, notNode } from "../../engine/schema/build.ts";
import { lowerSchema } from "../../engine/schema/lower.ts";
import type { Schema } from "../../engine/schema/types.ts";
import { compileContract } from "../../engine/validate/contract.ts";
import { interpretNode } from "../../engine/validate/interpret.ts";
import type { Validator } from "../../engine/validate/types.ts";
import { toLegacyTool } from "../protocol/legacy-output.ts";
import type { Era } from "../protocol/revisions.ts";

/** An argument that clients copy into an `Mcp-Param-*` header. */
export interface HeaderParameter {
  /** In lower case, as Node presents headers. */
  header: string;
  pointer: string;
}

/** One approved tool. What is costly is worked out on first use, so a release swaps in at once. */
export class ServedTool {
  readonly name: string;
  readonly server: string;
  /** The name that the server knows, which a toolset may have replaced. */
  readonly upstreamName: string;
  /** The same under any name that a toolset gives the tool, so that it keeps its counts. */
  readonly key: string;
  readonly policy: Policy;
  readonly errors: DeclaredError[];
  /** As in MCP, a tool writes unless it says that it does not. */
  readonly isMutation: boolean;
  private knownDigest?: string;
  private compiled?: ReturnType<typeof compileContract>;
  private exemption?: Validator;
  private parameters?: HeaderParameter[];
  private readonly entries: Partial<Record<Era, Buffer>> = {};

  constructor(
    readonly definition: ManifestTool,
    manifestName: string,
  ) {
    const meta = contractMetaOf(definition);
    this.name = definition.name;
    this.server = meta.server ?? manifestName;
    this.upstreamName = meta.tool ?? definition.name;
    this.key = JSON.stringify([this.server, this.upstreamName]);
    this.policy = meta.policy ?? {};
    this.errors = meta.errors ?? [];
    this.isMutation = definition.annotations?.readOnlyHint !== true;
    this.knownDigest = meta.digest;
  }

  get digest(): string {
    this.knownDigest ??= digestOf(fromManifestTool(this.definition));
    return this.knownDigest;
  }

  get checks(): ReturnType<typeof compileContract> {
    this.compiled ??= compileContract(fromManifestTool(this.definition));
    return this.compiled;
  }

  get headerParameters(): HeaderParameter[] {
    this.parameters ??= headerParametersOf(this.definition.inputSchema, "");
    return this.parameters;
  }

  /** Its entry in `tools/list`, as JSON. Every agent asks for the list, so it is written once. */
  listedFor(era: Era): Buffer {
    this.entries[era] ??= Buffer.from(
      JSON.stringify(era === "modern" ? this.definition : toLegacyTool(this.definition)),
    );
    return this.entries[era];
  }

  /** A condition that cannot be evaluated counts as holding. */
  needsConfirmation(toolArguments: JsonValue): boolean {
    const { confirmWhen } = this.policy;
    if (confirmWhen === undefined) return false;
    this.exemption ??= negationOf(confirmWhen);
    return !this.exemption(toolArguments).valid;
  }
}

/** Most calls do not meet the condition. They pass its negation, and a pass needs no explaining. */
function negationOf(condition: Schema): Validator {
  try {
    return interpretNode(notNode(lowerSchema(condition)));
  } catch {
    return interpretNode(NOTHING);
  }
}

function headerParametersOf(schema: JsonObject, parent: string): HeaderParameter[] {
  if (!isJsonObject(schema.properties)) return [];
  return Object.entries(schema.properties).flatMap(([key, property]) => {
    if (!isJsonObject(property)) return [];
    const pointer = appendPointer(parent, key);
    const name = property["x-mcp-header"];
    if (typeof name !== "string") return headerParametersOf(property, pointer);
    return [{ header: `mcp-param-${name.toLowerCase()}`, pointer }];
  });
}
