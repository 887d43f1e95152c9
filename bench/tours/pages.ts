// Every page, in Chromium, three times. A page is timed from navigation, with the browser's cache
// warm, until it has content and nothing on it is loading. A search is timed from its last key,
// which includes the page's own pause for more typing.
import { type Browser, chromium, type Page } from "@playwright/test";
import { chromiumOnPath } from "../../e2e/support/chromium.ts";
import { signIn } from "../../lib/api/operations/access.ts";
import { createChange, getChange } from "../../lib/api/operations/changes.ts";
import { PASSWORD } from "../../lib/api/testing/caller.ts";
import { Timings } from "../harness.ts";
import { SERVER, type Site, TOOLSET, TYPE, toolEdits } from "./site.ts";

const ROUNDS = 3;

function hasLoaded(): boolean {
  const main = document.querySelector("main");
  return (
    Boolean(main?.textContent) && !main?.querySelector('[aria-label="Loading"], [aria-busy="true"]')
  );
}

function pathsOf({ tool }: Site, change: number): Record<string, string> {
  const toolPath = `/servers/${SERVER}/tools/${tool.name}`;
  return {
    Overview: "/",
    Catalogue: "/tools",
    Servers: "/servers",
    "A server": `/servers/${SERVER}`,
    "A server's settings": `/servers/${SERVER}/edit`,
    "A tool": toolPath,
    "The designer": `${toolPath}/edit`,
    "A new tool": "/new",
    Import: "/import",
    Types: "/types",
    "A type": `/types/${TYPE}`,
    Duplicates: "/duplicates",
    Toolsets: "/toolsets",
    "A toolset": `/toolsets/${TOOLSET}`,
    "A toolset's editor": `/toolsets/${TOOLSET}/edit`,
    "Change requests": "/changes",
    "A change to every tool": `/changes/${change}`,
    Inbox: "/inbox",
    Releases: "/releases",
    "A release of every tool": "/releases/1",
    Drift: "/drift",
    Audit: "/audit",
    Members: "/settings/members",
  };
}

async function openSignedIn(browser: Browser, { registry }: Site): Promise<Page> {
  const page = await browser.newPage({ baseURL: registry.url });
  await page.request.post(signIn.path, {
    data: { email: registry.admin.email, password: PASSWORD },
    headers: { origin: registry.url },
    failOnStatusCode: true,
  });
  return page;
}

export async function tourPages(site: Site): Promise<Timings> {
  const { admin } = site.registry;
  const edits = toolEdits(SERVER, site.workload.narrowed);
  const number = Number((await admin.call(createChange, { edits })).changeRequest);
  await admin.call(getChange, { number, wait: 60 });

  const timings = new Timings();
  const browser = await chromium.launch({ executablePath: chromiumOnPath() });
  const page = await openSignedIn(browser, site);
  // A page that shows an error would be quick for the wrong reason.
  const failures: string[] = [];
  page.on("response", (response) => {
    if (response.status() >= 400) failures.push(`${response.status()} from ${response.url()}`);
  });
  const visit = async (path: string): Promise<void> => {
    await page.goto(path, { waitUntil: "commit" });
    await page.waitForFunction(hasLoaded);
  };

  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, path] of Object.entries(pathsOf(site, number)))
      await timings.time(name, () => visit(path));
    await visit("/tools");
    await page.getByRole("searchbox").fill("git checkout");
    await timings.time("Searching the catalogue", () =>
      page.waitForFunction(() =>
        document.querySelector("main [data-row]")?.textContent?.includes("git_checkout"),
      ),
    );
  }
  await browser.close();
  if (failures.length > 0) throw new Error(`Some requests failed.\n${failures.join("\n")}`);
  return timings;
}
