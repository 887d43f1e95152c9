import path from "node:path";
import { pathToFileURL } from "node:url";
import manifest from "../../../package.json" with { type: "json" };
import { digestOfText } from "../../engine/json/digest.ts";
import { LINT_RULES } from "../../engine/lint/catalogue.ts";
import { fingerprintOf } from "../../engine/lint/fingerprint.ts";
import type { LocatedFinding } from "./findings.ts";

const SARIF_LEVELS = { error: "error", warning: "warning", info: "note" };
const GITHUB_LEVELS = { error: "error", warning: "warning", info: "notice" };

/** Both formats are read against the checkout, which is the working directory. */
function relativePathOf(file: string): string {
  return path.relative(".", file).split(path.sep).join("/");
}

function uriOf(file: string): string {
  const relative = relativePathOf(file);
  if (relative.startsWith("../")) return pathToFileURL(file).href;
  return relative.split("/").map(encodeURIComponent).join("/");
}

function sentenceOf({ tool, server, aboutServer, message }: LocatedFinding): string {
  const subject = aboutServer ? server : tool;
  return subject === "" ? message : `${subject}: ${message}`;
}

/** SARIF 2.1.0, as code scanning reads it. */
export function toSarif(findings: LocatedFinding[]): object {
  const rules = LINT_RULES.map(({ id, summary, reason, severity }) => ({
    id,
    shortDescription: { text: summary },
    fullDescription: { text: reason },
    defaultConfiguration: { level: SARIF_LEVELS[severity] },
  }));
  const results = findings.map((finding) => {
    const { rule, severity, server, file, line, column, endLine, endColumn } = finding;
    const region = { startLine: line, startColumn: column, endLine, endColumn };
    return {
      ruleId: rule,
      level: SARIF_LEVELS[severity],
      // Square brackets would be read as a link.
      message: { text: sentenceOf(finding).replace(/\[(?=[^\]]*\]\()/g, "\\[") },
      locations: [{ physicalLocation: { artifactLocation: { uri: uriOf(file) }, region } }],
      partialFingerprints: { "toolcharter/v1": digestOfText(server + fingerprintOf(finding)) },
    };
  });
  const driver = { name: manifest.name, version: manifest.version, rules };
  return {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver }, columnKind: "utf16CodeUnits", results }],
  };
}

/** A GitHub Actions workflow command. A raw line break would let a contract issue its own. */
export function toAnnotation(finding: LocatedFinding): string {
  const { rule, severity, file, line, column, endLine, endColumn } = finding;
  const properties = {
    file: relativePathOf(file),
    line,
    col: column,
    endLine,
    endColumn,
    title: rule,
  };
  const written = Object.entries(properties).map(
    ([key, value]) => `${key}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`,
  );
  const message = sentenceOf(finding).replace(/[%\r\n]/g, encodeURIComponent);
  return `::${GITHUB_LEVELS[severity]} ${written.join(",")}::${message}`;
}
