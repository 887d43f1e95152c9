import { type Contract, OWN_FIELDS } from "../contract/types.ts";
import { lowerMending } from "../import/mend-schema.ts";
import { getOwn, type JsonObject } from "../json/value.ts";
import { CONTRACT_META_KEY, type ManifestTool, toManifestTool } from "../manifest/manifest.ts";
import { placeInSource } from "../schema/check.ts";
import type { CoreNode } from "../schema/core.ts";
import { prepareSchema } from "../schema/lower.ts";
import { typesOf } from "../schema/shape.ts";
import type { SchemaObject } from "../schema/types.ts";
import { excerptOf, listOf } from "../text/phrases.ts";
import { DIALECTS, type Dialect } from "./dialects.ts";
import { ENVELOPES, MOST_GEMINI_TOOLS, NAME_RULES, requestToolsOf } from "./envelopes.ts";
import { flatten } from "./hoist.ts";
import { allowedNames } from "./names.ts";
import { isFreeForm } from "./rebuild.ts";
import { restoreValue } from "./restore.ts";
import { limitPassed, noUsage, type Usage, usageWith } from "./strict-limits.ts";
import { type Translated, translate, translateExactly } from "./translate.ts";
import { withSentences } from "./translation.ts";
import {
  EXPORT_TARGETS,
  type ExportedTool,
  type ExportedTools,
  type ExportOptions,
  type ExportTarget,
  type Loss,
} from "./types.ts";

/** One tool in a target's shape, what the target cannot carry, and the way back. Throws `SchemaError`. */
export function exportContract(
  contract: Contract,
  target: ExportTarget,
  options?: ExportOptions,
): ExportedTool {
  return exportTools([contract], target, options).exports[0] as ExportedTool;
}

/** A contract with the work done that every target shares. */
interface Prepared {
  contract: Contract;
  served: ManifestTool;
  root: CoreNode;
}

/** `exportContract` for several targets in turn, which bundles and reads the schemas only once. */
export function createExporter(
  contract: Contract,
  options: ExportOptions = {},
): (target: ExportTarget) => ExportedTool {
  let prepared: Prepared | undefined;
  return (target) => {
    prepared ??= prepare(contract, options);
    return exportPrepared([prepared], target, options).exports[0] as ExportedTool;
  };
}

/** `exportContract` for the tools of one request, whose names must differ and which share some limits. */
export function exportTools(
  contracts: readonly Contract[],
  target: ExportTarget,
  options: ExportOptions = {},
): ExportedTools {
  if (!EXPORT_TARGETS.includes(target)) {
    throw new RangeError(
      `${excerptOf(target)} is not an export target. Use ${listOf(EXPORT_TARGETS, "or")}.`,
    );
  }
  const prepared = contracts.map((contract) => prepare(contract, options));
  return exportPrepared(prepared, target, options);
}

function exportPrepared(
  tools: readonly Prepared[],
  target: ExportTarget,
  options: ExportOptions,
): ExportedTools {
  const wanted = tools.map(({ contract }) => (options.prefix ?? "") + contract.name);
  const rule = NAME_RULES[target];
  const names = rule && allowedNames(new Set(wanted), rule);
  const request = { usage: noUsage() };
  const byName = new Map<string, { contract: Contract; exported: ExportedTool }>();

  tools.forEach((prepared, index) => {
    const { contract } = prepared;
    const asked = wanted[index] as string;
    const name = names?.get(asked) ?? asked;
    if (byName.has(name))
      throw new RangeError(
        `Two tools are named ${contract.name}, and one request cannot hold both.`,
      );
    const exported = exportOne(prepared, name, target, options, request);
    if (name !== asked) {
      const message = `A name for ${target} is ${rule?.inWords}, so ${asked} is exported as ${name}.`;
      exported.losses.unshift({ pointer: "/name", code: "renamed-tool", message });
    }
    if (target === "gemini" && index >= MOST_GEMINI_TOOLS) {
      const message = `Gemini takes ${MOST_GEMINI_TOOLS} tools in a request, and this one is past that. Export a toolset.`;
      exported.losses.push({ pointer: "", code: "too-many-tools", message });
    }
    byName.set(name, { contract, exported });
  });

  const exports = [...byName.values()].map(({ exported }) => exported);
  return {
    tools: requestToolsOf(
      target,
      exports.map(({ tool }) => tool),
    ),
    exports,
    restore: (name, modelArguments) => {
      const found = byName.get(name);
      return (
        found && { name: found.contract.name, arguments: found.exported.restore(modelArguments) }
      );
    },
  };
}

/** The tool as a manifest serves it, in 2020-12. One that is from a manifest already stays as it is. */
function servedFormOf(contract: Contract, options: ExportOptions): ManifestTool {
  const isServed =
    getOwn(contract._meta, CONTRACT_META_KEY) !== undefined &&
    !OWN_FIELDS.some((field) => field in contract);
  const tool = { ...(isServed ? contract : toManifestTool(contract, options)) };
  tool.inputSchema = prepareSchema(tool.inputSchema, options) as SchemaObject;
  if (tool.outputSchema != null) tool.outputSchema = prepareSchema(tool.outputSchema, options);
  return tool;
}

/** Slips that import would mend do not stop an export. */
function prepare(contract: Contract, options: ExportOptions): Prepared {
  const served = servedFormOf(contract, options);
  const { schema, root } = lowerMending(served.inputSchema);
  return { contract, served: { ...served, inputSchema: schema as SchemaObject }, root };
}

function exportOne(
  { contract, served, root }: Prepared,
  name: string,
  target: ExportTarget,
  options: ExportOptions,
  request: { usage: Usage },
): ExportedTool {
  const tool = { ...served, name };
  if (target === "mcp") return { tool, name, strict: false, losses: [], restore: (value) => value };

  const { lenient, strict: dialect } = DIALECTS[target];
  const attempt = options.strict && dialect ? tryStrict(root, dialect, request) : undefined;
  const strict = typeof attempt === "object";
  const { schema, shape, notes, losses: ofSchema } = strict ? attempt : translate(root, lenient);
  const losses = ofSchema
    .map((loss) => placeInSource(loss, contract.inputSchema, options))
    .map((loss) => ({ ...loss, pointer: `/inputSchema${loss.pointer}` }));
  if (typeof attempt === "string") {
    losses.unshift({
      pointer: "/inputSchema",
      code: "not-strict",
      message: `${attempt}, so it is exported without strict mode.`,
    });
  }

  const description = withSentences(tool.description, notes);
  const heading = description.trim() === "" ? { name } : { name, description };
  const exported =
    target === "mcp-compat"
      ? withPlainOutput({ ...tool, ...heading, inputSchema: schema }, lenient, losses)
      : ENVELOPES[target](heading, schema, strict);
  return { tool: exported, name, strict, losses, restore: (value) => restoreValue(shape, value) };
}

/** The strict form, or the reason why there is none. */
function tryStrict(
  root: CoreNode,
  dialect: Dialect,
  request: { usage: Usage },
): Translated | string {
  const { label, strict } = dialect;
  const saysOthersAreWelcome =
    flatten(root).rest !== undefined || root.patternProperties !== undefined;
  if (isFreeForm(root) && saysOthersAreWelcome)
    return `${label} needs named arguments, and this tool takes any`;

  const translated = translate(root, dialect);
  const usage = usageWith(translated.schema, strict?.isPerRequest ? request.usage : noUsage());
  const reason = strict && limitPassed(usage, strict);
  if (reason) return `${label} ${reason}`;
  request.usage = usage;
  return translated;
}

/** Clients check results against the output schema, so it is exported exactly or not at all. */
function withPlainOutput(tool: ManifestTool, dialect: Dialect, losses: Loss[]): JsonObject {
  const { outputSchema, ...withoutOutput } = tool;
  if (outputSchema == null) return withoutOutput;
  const { root } = lowerMending(outputSchema);
  const translated =
    typesOf(root)?.join() === "object" ? translateExactly(root, dialect) : undefined;
  if (translated) return { ...tool, outputSchema: translated.schema };
  const message = `${dialect.label} takes an output schema only with a plain object at its root and no recursion, so this one is left out.`;
  losses.push({ pointer: "/outputSchema", code: "output-dropped", message });
  return withoutOutput;
}
