export type {
  Contract,
  ContractContext,
  DeclaredError,
  Example,
  Policy,
  ServerSettings,
} from "./engine/contract/types.ts";
export { type DiffOptions, diffContracts } from "./engine/diff/contracts.ts";
export { nextVersion } from "./engine/diff/semver.ts";
export { diffToolLists, type ToolDiff } from "./engine/diff/tool-lists.ts";
export type { Change, ContractDiff, Verdict } from "./engine/diff/types.ts";
export {
  ERROR_CHANNELS,
  type ErrorChannel,
  errorText,
  invalidArguments,
  invalidResult,
  readToolError,
  renderError,
  type ToolError,
} from "./engine/explain/channels.ts";
export { describeRules } from "./engine/explain/describe.ts";
export { exportContract, exportTools } from "./engine/export/export.ts";
export {
  EXPORT_TARGETS,
  type ExportedTool,
  type ExportedTools,
  type ExportOptions,
  type ExportTarget,
  type Loss,
} from "./engine/export/types.ts";
export { ImportError } from "./engine/import/error.ts";
export { importContracts } from "./engine/import/import.ts";
export type { ImportResult } from "./engine/import/types.ts";
export { generateExamples } from "./engine/inclusion/examples.ts";
export { findValue } from "./engine/inclusion/find.ts";
export { checkInclusion } from "./engine/inclusion/inclusion.ts";
export { generateMistakes } from "./engine/inclusion/mistakes.ts";
export type { InclusionResult } from "./engine/inclusion/types.ts";
export type { JsonValue } from "./engine/json/value.ts";
export { parseWireJson } from "./engine/json/wire.ts";
export { applyFix } from "./engine/lint/fix.ts";
export { fixContracts } from "./engine/lint/fix-all.ts";
export { lintContracts } from "./engine/lint/lint.ts";
export type { Finding } from "./engine/lint/types.ts";
export { SchemaError } from "./engine/schema/error.ts";
export type { Schema } from "./engine/schema/types.ts";
export { testSelection } from "./engine/selection/lexical.ts";
export { compileSchema } from "./engine/validate/compile.ts";
export { compileContract } from "./engine/validate/contract.ts";
export { runExamples } from "./engine/validate/examples.ts";
export type { ValidationResult, Violation } from "./engine/validate/types.ts";
export {
  type Attempt,
  callWithRepair,
  type Failure,
  type RepairOptions,
  type RepairReport,
  type RepairRequest,
} from "./repair/call-with-repair.ts";
