import {
  type BrowserContext,
  test as base,
  expect,
  type Page,
  type ViewportSize,
} from "@playwright/test";
import { type RunningRegistry, startRegistry } from "./registry.ts";
import { createAdmin, createTeam, type Member, type Team } from "./team.ts";

export { expectAccessible } from "./accessibility.ts";
export { expect };

interface WorkerFixtures {
  /** Files that name the same scenario share a registry. Another name gets an empty one. */
  scenario: string;
  registry: RunningRegistry;
  /** An admin, an author and a reviewer. Until a test asks for it, the registry is not set up. */
  team: Team;
}

interface TestFixtures {
  /** Opens a path in a browser of its own, signed in as the member if there is one. */
  open: (path: string, member?: Member, viewport?: ViewportSize) => Promise<Page>;
}

/** Records what no page may do: throw, break its CSP, get a 500, or reach beyond the registry. */
function watch(context: BrowserContext, origin: string, faults: string[]): void {
  context.on("weberror", (error) => faults.push(error.error().stack ?? error.error().message));
  context.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) faults.push(message.text());
  });
  context.on("request", (request) => {
    const url = new URL(request.url());
    if (url.protocol.startsWith("http") && url.origin !== origin) faults.push(`Requested ${url}`);
  });
  context.on("response", (response) => {
    if (response.status() === 500) faults.push(`500 from ${response.url()}`);
  });
}

export const test = base.extend<TestFixtures, WorkerFixtures>({
  scenario: ["shared", { scope: "worker", option: true }],
  registry: [
    async ({ scenario: _ }, use) => {
      const registry = await startRegistry();
      await use(registry);
      await registry.stop();
    },
    { scope: "worker", timeout: 120_000 },
  ],
  team: [
    async ({ registry }, use) => use(await createTeam(registry, await createAdmin(registry))),
    { scope: "worker" },
  ],
  async open({ browser, registry }, use) {
    const faults: string[] = [];
    const contexts: BrowserContext[] = [];
    await use(async (path, member, viewport) => {
      const context = await browser.newContext({
        baseURL: registry.url,
        ...(viewport && { viewport }),
      });
      contexts.push(context);
      watch(context, registry.url, faults);
      await member?.signIn(context);
      const page = await context.newPage();
      await page.goto(path);
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults).toEqual([]);
  },
});
