import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { Agent, fetch } from "undici";
import { expect, test } from "vitest";
import { isInstalled, runProgram } from "../../gateway/testing/gateway.ts";
import { freePort } from "../../gateway/testing/servers.ts";
import { temporaryFolder } from "../../testing/cli.ts";
import { createInvitation } from "../operations/members.ts";
import { cookieOf } from "../testing/browser.ts";
import { PASSWORD } from "../testing/caller.ts";
import { PATIENT } from "../testing/process.ts";
import { testRegistry } from "../testing/registry.ts";

const manual = readFileSync(new URL("../../../docs/operating.md", import.meta.url), "utf8");

/** Runs the manual's configuration, with only its addresses and folder replaced. */
function startNginx(port, registryUrl) {
  const site = /```nginx\n(.*?)```/s
    .exec(manual)[1]
    .replace("127.0.0.1:3000", new URL(registryUrl).host)
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replaceAll("/etc/toolcharter/", "");
  const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path .;`,
  );
  const folder = temporaryFolder({
    "nginx.conf": `daemon off; master_process off; pid nginx.pid; events {}
      http { access_log off; ${paths.join(" ")} ${site} }`,
  });
  const selfSigned = `req -x509 -nodes -newkey rsa:2048 -keyout key.pem -out certificate.pem
    -subj /CN=test -addext subjectAltName=IP:127.0.0.1`;
  execFileSync("openssl", selfSigned.split(/\s+/), { cwd: folder, stdio: "pipe" });
  runProgram("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"]);
  return readFileSync(path.join(folder, "certificate.pem"));
}

test.runIf(["nginx", "openssl"].every(isInstalled))(
  "behind nginx with TLS, cookies are secure, links are public and guesses count by the caller's address",
  async () => {
    const port = await freePort();
    const publicUrl = `https://127.0.0.1:${port}`;
    const { url, admin, anonymous } = await testRegistry({
      env: { TOOLCHARTER_PUBLIC_URL: publicUrl, TOOLCHARTER_PROXY_COUNT: "1" },
    });
    const dispatcher = new Agent({ connect: { ca: startNginx(port, url) } });
    const throughProxy = (address, init) => fetch(publicUrl + address, { ...init, dispatcher });
    await expect.poll(() => throughProxy("/api/health"), PATIENT).toMatchObject({ status: 200 });

    const signIn = (password, forwardedFor, send = throughProxy) =>
      send("/api/v1/sign-in", {
        method: "POST",
        headers: { origin: publicUrl, "x-forwarded-for": forwardedFor },
        body: JSON.stringify({ email: admin.email, password }),
      });
    const signedIn = await signIn(PASSWORD, "192.0.2.0");
    expect(signedIn.headers.get("set-cookie")).toMatch(/^__Secure-.*; Secure/);
    const invited = await throughProxy(createInvitation.path, {
      method: "POST",
      headers: { origin: publicUrl, cookie: cookieOf(signedIn) },
      body: JSON.stringify({ email: "new@example.com", role: "viewer" }),
    });
    expect((await invited.json()).link).toContain(`${publicUrl}/invite?code=`);

    // An address that the caller claims counts for nothing, and one that a proxy adds does.
    await Promise.all(
      Array.from({ length: 10 }, (_, claim) => signIn("wrong", `192.0.2.${claim}`)),
    );
    expect((await signIn(PASSWORD, "192.0.2.99")).status).toBe(429);
    expect((await signIn(PASSWORD, "203.0.113.2", anonymous.fetch)).status).toBe(200);
  },
);
