import {
  type Contract,
  type ContractContext,
  type Deprecation,
  OWN_FIELDS,
  type TrustBoundary,
} from "../contract/types.ts";
import { isJsonObject, type JsonObject, omitKeys } from "../json/value.ts";
import { bundleContract } from "../shared/bundle.ts";

export const CONTRACT_META_KEY = "dev.toolcharter/contract";
/** Set by import on a tool whose name had to be mended: the name that its server still uses. */
export const ORIGINAL_NAME_META_KEY = "dev.toolcharter/original-name";

/** What travels in a tool's `_meta`: its identity in the registry, and what a gateway enforces. */
export type ContractMeta = Pick<Contract, "policy" | "errors" | "deprecated"> & {
  server?: string;
  /** The name that the server knows the tool by, where a toolset or import has replaced it. */
  tool?: string;
  version?: string;
  digest?: string;
  trustBoundary?: TrustBoundary;
};

/** A plain MCP tool with self-contained schemas. */
export type ManifestTool = Omit<Contract, (typeof OWN_FIELDS)[number]>;

export interface Manifest<Tool = ManifestTool> {
  name: string;
  environment: string;
  /** Changes when the registry is restored from a backup; releases compare within one epoch. */
  epoch: number;
  release: number;
  digest: string;
  tools: Tool[];
}

export interface PublishedIdentity {
  version?: string;
  digest?: string;
  /** The name given by a toolset. */
  as?: string;
}

/** A contract as agents and gateways receive it. Examples and prompts are tests, and stay behind. */
export function toManifestTool(
  contract: Contract,
  context: ContractContext = {},
  { version, digest, as }: PublishedIdentity = {},
): ManifestTool {
  const bundled = bundleContract(contract, context);
  const tool = omitKeys(bundled, OWN_FIELDS) as ManifestTool;
  if (as !== undefined) tool.name = as;
  if (contract.deprecated) {
    tool.description = deprecationNotice(contract.deprecated) + (contract.description ?? "");
    tool.description = tool.description.trimEnd();
  }
  const originalName = contract._meta?.[ORIGINAL_NAME_META_KEY];
  const upstreamName = typeof originalName === "string" ? originalName : contract.name;
  const meta: ContractMeta = {
    server: context.server?.name,
    tool: upstreamName === tool.name ? undefined : upstreamName,
    version,
    digest,
    trustBoundary: context.server?.trustBoundary,
    policy: bundled.policy,
    errors: bundled.errors,
    deprecated: bundled.deprecated,
  };
  const entries = Object.entries(meta).filter(([, value]) => value !== undefined);
  // The key is always ours to write: a copy inside the contract would be policy that nobody reviewed.
  if (entries.length > 0 || tool._meta?.[CONTRACT_META_KEY] !== undefined) {
    tool._meta = { ...tool._meta, [CONTRACT_META_KEY]: Object.fromEntries(entries) };
  }
  return tool;
}

export function contractMetaOf(tool: { _meta?: JsonObject }): ContractMeta {
  const meta = tool._meta?.[CONTRACT_META_KEY];
  return isJsonObject(meta) ? (meta as ContractMeta) : {};
}

/** Undoes `toManifestTool` as far as a manifest allows: shared types stay bundled. */
export function fromManifestTool(tool: ManifestTool): Contract {
  if (!isJsonObject(tool._meta) || !(CONTRACT_META_KEY in tool._meta)) return tool;
  const { policy, errors, deprecated } = contractMetaOf(tool);
  const contract: Contract = { ...tool, _meta: omitKeys(tool._meta, [CONTRACT_META_KEY]) };
  if (Object.keys(tool._meta).length === 1) delete contract._meta;
  if (errors) contract.errors = errors;
  if (policy) contract.policy = policy;
  if (deprecated) {
    contract.deprecated = deprecated;
    const notice = deprecationNotice(deprecated).trimEnd();
    const { description } = contract;
    if (description === notice) delete contract.description;
    else if (typeof description === "string" && description.startsWith(notice)) {
      contract.description = description.slice(notice.length + 1);
    }
  }
  return contract;
}

/** Models do not read `_meta`, so a deprecation opens the description too. */
function deprecationNotice({ successor, sunset }: Deprecation): string {
  const removal = sunset ? ` and will be removed on ${sunset}` : "";
  const advice = successor ? ` Use ${successor} instead.` : "";
  return `This tool is deprecated${removal}.${advice} `;
}
