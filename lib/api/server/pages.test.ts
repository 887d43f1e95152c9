import { once } from "node:events";
import { get } from "node:http";
import { expect, test } from "vitest";
import { databaseForTest, startProcess } from "../testing/process.ts";

const isBuilt = process.env.TOOLCHARTER_TEST_CLI !== undefined;

test.runIf(isBuilt)(
  "pages run only their own scripts, and leave the log and the API's requests alone",
  async () => {
    const env = { ...(await databaseForTest()), TOOLCHARTER_PAGES: "true" };
    const { url, output } = await startProcess(env);
    expect(output()).toMatch(/^Toolcharter is running/);
    const policyOf = async (path) =>
      (await fetch(url + path, { method: "HEAD" })).headers.get("content-security-policy");

    const page = await fetch(`${url}/sign-in`, {
      headers: { "content-security-policy": "script-src 'nonce-chosen'" },
    });
    const policy = page.headers.get("content-security-policy");
    const nonce = /script-src 'self' 'nonce-(\S+)' 'strict-dynamic';/.exec(policy)[1];
    const html = await page.text();
    expect(
      new Set(
        Array.from(html.matchAll(/<script[^>]*>/g), ([tag]) => /nonce="(.*?)"/.exec(tag)?.[1]),
      ),
    ).toEqual(new Set([nonce]));
    expect(html).not.toMatch(/(src|href)="(https?:)?\/\//);
    expect(await policyOf("/sign-in")).not.toContain(nonce);
    expect(await policyOf("/workers/engine.js")).toBe(
      "default-src 'none'; script-src 'self' 'unsafe-eval'",
    );
    expect(await policyOf("/workers/json.js")).not.toContain("unsafe-eval");

    const asJavaDoes = { headers: { connection: "Upgrade", upgrade: "h2c" } };
    const [response] = await once(get(`${url}/api/health`, asJavaDoes), "response");
    expect(response.resume().statusCode).toBe(200);
  },
);
