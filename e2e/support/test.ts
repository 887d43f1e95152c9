import {
  type BrowserContext,
  test as base,
  expect,
  type Page,
  type ViewportSize,
} from "@playwright/test";
import {
  CLIENT,
  startIdentityProvider,
} from "../../lib/registry/access/testing/identity-provider.ts";
import { type RunningRegistry, startRegistry } from "./registry.ts";
import { createAdmin, createTeam, type Member, type Team } from "./team.ts";

export { expectAccessible } from "./accessibility.ts";
export { expect };

interface WorkerFixtures {
  /** Files that name the same scenario share a registry. Another name gets an empty one. */
  scenario: string;
  /** The registry's single sign-on, on loopback. */
  provider: Awaited<ReturnType<typeof startIdentityProvider>>;
  registry: RunningRegistry;
  /** Until a test asks for the admin or the team, the registry is not set up. */
  admin: Member;
  /** The admin, an author and a reviewer. */
  team: Team;
}

interface TestFixtures {
  /** Opens a path in a browser of its own, signed in as the member if there is one. */
  open: (path: string, member?: Member, viewport?: ViewportSize) => Promise<Page>;
}

/** Records what no page may do: throw, break its CSP, get a 500, or reach another origin. */
function watch(context: BrowserContext, origins: string[], faults: string[]): void {
  context.on("weberror", (error) => faults.push(error.error().stack ?? error.error().message));
  context.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) faults.push(message.text());
  });
  context.on("request", (request) => {
    const url = new URL(request.url());
    if (url.protocol.startsWith("http") && !origins.includes(url.origin))
      faults.push(`Requested ${url}`);
  });
  context.on("response", (response) => {
    if (response.status() === 500) faults.push(`500 from ${response.url()}`);
  });
}

export const test = base.extend<TestFixtures, WorkerFixtures>({
  scenario: ["shared", { scope: "worker", option: true }],
  // Without a graphics card, Chromium would emulate one, which costs more than the pages do.
  launchOptions: [
    ({ launchOptions }, use) =>
      use({ ...launchOptions, args: ["--disable-gpu", "--disable-software-rasterizer"] }),
    { scope: "worker" },
  ],
  provider: [
    async ({ scenario: _ }, use) => {
      const provider = await startIdentityProvider();
      await use(provider);
      provider.close();
    },
    { scope: "worker" },
  ],
  registry: [
    async ({ provider }, use) => {
      const registry = await startRegistry({
        TOOLCHARTER_OIDC_ISSUER: provider.issuer,
        TOOLCHARTER_OIDC_CLIENT_ID: CLIENT.id,
        TOOLCHARTER_OIDC_CLIENT_SECRET: CLIENT.secret,
        TOOLCHARTER_OIDC_NAME: "Example ID",
      });
      await use(registry);
      await registry.stop();
    },
    { scope: "worker", timeout: 120_000 },
  ],
  admin: [async ({ registry }, use) => use(await createAdmin(registry)), { scope: "worker" }],
  team: [
    async ({ registry, admin }, use) => use(await createTeam(registry, admin)),
    { scope: "worker" },
  ],
  async open({ browser, registry, provider }, use) {
    const faults: string[] = [];
    const contexts: BrowserContext[] = [];
    await use(async (path, member, viewport) => {
      const context = await browser.newContext({
        baseURL: registry.url,
        reducedMotion: "reduce",
        ...(viewport && { viewport }),
      });
      contexts.push(context);
      watch(context, [registry.url, provider.issuer], faults);
      await member?.signIn(context);
      const page = await context.newPage();
      await page.goto(path);
      return page;
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults).toEqual([]);
  },
});
