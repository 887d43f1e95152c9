import { expect, type JSHandle, type Locator, type Page } from "@playwright/test";
import type { editor } from "monaco-editor/editor";
import type { Contract } from "../../lib/engine/contract/types.ts";
import { readExample, SHARED_TYPES } from "../support/examples.ts";
import { type Team, toolEdits } from "../support/team.ts";

declare const monaco: { editor: typeof editor };

export const TRANSFER = readExample("workspace/bank/transfer_funds.json");

export async function publishTools(
  team: Team,
  server: string,
  contracts: Contract[],
): Promise<void> {
  const types = Object.entries(SHARED_TYPES).map(([name, document]) => ({
    kind: "type" as const,
    name,
    document,
  }));
  await team.publish(`Add ${server}`, [...types, ...toolEdits(server, contracts)]);
}

/** One of the page's Monaco editors, found by its label. */
export class CodeEditor {
  readonly #input: Locator;

  constructor(page: Page, label = "Contract JSON") {
    this.#input = page.locator(`.monaco-editor [aria-label^="${label}"]`);
  }

  #instance(): Promise<JSHandle<editor.ICodeEditor>> {
    return this.#input.evaluateHandle((input) => {
      const found = monaco.editor.getEditors().find((one) => one.getDomNode()?.contains(input));
      return found as editor.ICodeEditor;
    });
  }

  async text(): Promise<string> {
    return (await this.#instance()).evaluate((instance) => instance.getValue());
  }

  async json(): Promise<Contract> {
    return JSON.parse(await this.text());
  }

  /** Selects the first occurrence of some text, and takes the focus. */
  async select(text: string): Promise<void> {
    await (await this.#instance()).evaluate((instance, wanted) => {
      const [match] =
        instance.getModel()?.findMatches(wanted, false, false, true, null, false) ?? [];
      if (!match) throw new Error(`The editor does not hold ${wanted}.`);
      instance.setSelection(match.range);
      instance.revealRangeInCenter(match.range, 1);
      instance.focus();
    }, text);
  }

  /** Pastes over some text. Typed keys would have Monaco close their quotes and brackets. */
  async replace(text: string, replacement: string): Promise<void> {
    await this.select(text);
    await (await this.#instance()).evaluate(
      (instance, pasted) => instance.trigger("keyboard", "paste", { text: pasted }),
      replacement,
    );
  }

  /** The pieces of text that are underlined, each with its lint rule or its message. */
  async underlined(): Promise<{ text: string; reason: string }[]> {
    return (await this.#instance()).evaluate((instance) => {
      const model = instance.getModel() as editor.ITextModel;
      return monaco.editor.getModelMarkers({ resource: model.uri }).map((marker) => ({
        text: model.getValueInRange(marker),
        reason: String(marker.code ?? marker.message),
      }));
    });
  }
}

export async function runCommand(page: Page, label: string): Promise<void> {
  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("option", { name: new RegExp(`^${label}`) }).click();
}

export function saveStatus(page: Page): Locator {
  return page.getByRole("status", { name: "Draft" });
}

export async function expectSaved(page: Page): Promise<void> {
  await expect(saveStatus(page)).toHaveText("Saved");
}
