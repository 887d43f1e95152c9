import { createHash } from "node:crypto";
import { subjectOfKey } from "../../engine/contract/subject.ts";
import { exportTools } from "../../engine/export/export.ts";
import type { ExportTarget } from "../../engine/export/types.ts";
import { canonicalJson } from "../../engine/json/digest.ts";
import { appendPointer, withValueAt } from "../../engine/json/pointer.ts";
import {
  CONTRACT_META_KEY,
  type ManifestTool,
  toManifestTool,
} from "../../engine/manifest/manifest.ts";
import { createPinResolver, type StoredVersion, versionId } from "../store/versions.ts";
import type { ManifestContent } from "./content.ts";

export interface ManifestForm {
  target: ExportTarget;
  strict: boolean;
}

export interface RenderInput extends ManifestForm {
  heading: { name: string; environment: string; epoch: number };
  content: ManifestContent;
  /** By `versionId`: its tools, their servers' settings and the types that they pin. */
  versions: Map<string, StoredVersion>;
}

export interface RenderedManifest {
  bytes: Uint8Array;
  etag: string;
  /** For the target "mcp": where each tool is in `bytes`, so that one can be parsed alone. */
  places: Map<string, [start: number, end: number]>;
}

const VERSION_POINTER = appendPointer("", "_meta", CONTRACT_META_KEY, "version");

function toolsOf({ content, versions }: RenderInput): ManifestTool[] {
  const stored = (name: { key: string; version: string }): StoredVersion =>
    versions.get(versionId(name)) as StoredVersion;
  const servers = new Map(
    content.servers.map((server) => {
      const { name } = subjectOfKey(server.key);
      return [name, { ...JSON.parse(stored(server).document), name }];
    }),
  );
  const pinnedTypesOf = createPinResolver(versions);
  return content.tools.map((tool) => {
    const row = stored(tool);
    const context = {
      shared: pinnedTypesOf(row),
      server: servers.get(subjectOfKey(tool.key).server ?? ""),
    };
    return toManifestTool(JSON.parse(row.document), context, { ...row, as: tool.as });
  });
}

/** Version numbers are labels, not content: reordering keys makes a version and keeps the digest. */
function digestOfTools(tools: ManifestTool[]): string {
  const unlabelled = tools.map((tool) => withValueAt(tool, VERSION_POINTER, undefined));
  return `sha256:${createHash("sha256").update(canonicalJson(unlabelled)).digest("hex")}`;
}

async function exportedFields(
  tools: ManifestTool[],
  { target, strict }: ManifestForm,
): Promise<object> {
  const { countTokens } = await import("../../engine/export/tokens.ts");
  const exported = exportTools(tools, target, { strict });
  return {
    tools: exported.tools,
    exports: exported.exports.map(({ tool, losses }, index) => ({
      tool: tools[index]?.name,
      tokens: countTokens(tool),
      losses,
    })),
  };
}

export async function renderManifest(input: RenderInput): Promise<RenderedManifest> {
  const tools = toolsOf(input);
  const heading = {
    ...input.heading,
    release: input.content.release,
    digest: digestOfTools(tools),
  };
  const isPlain = input.target === "mcp";
  const fields = isPlain ? { tools } : await exportedFields(tools, input);
  const bytes = new TextEncoder().encode(JSON.stringify({ ...heading, ...fields }));

  const places: RenderedManifest["places"] = new Map();
  let start = Buffer.byteLength(JSON.stringify({ ...heading, tools: [] })) - "]}".length;
  for (const tool of isPlain ? tools : []) {
    const end = start + Buffer.byteLength(JSON.stringify(tool));
    places.set(tool.name, [start, end]);
    start = end + ",".length;
  }
  return { bytes, etag: `"${createHash("sha256").update(bytes).digest("base64url")}"`, places };
}
