import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { createServer, type RequestListener, type Server } from "node:http";
import path from "node:path";
import { PACKAGE_ROOT } from "../../db/package-root.ts";
import type { Registry } from "../../registry/context.ts";

const PAGE_HEADERS = new Map([
  ["x-content-type-options", "nosniff"],
  // Setup and invitation links hold their codes.
  ["referrer-policy", "same-origin"],
  ["cross-origin-opener-policy", "same-origin"],
  ["permissions-policy", "camera=(), geolocation=(), microphone=()"],
]);

/** A worker obeys the policy that came with its own script. */
function workerPolicy(url: string): string {
  // Validators are compiled to functions. This worker has no network to send anything to.
  const evaluation = url.startsWith("/workers/engine.js") ? " 'unsafe-eval'" : "";
  return `default-src 'none'; script-src 'self'${evaluation}`;
}

function pagePolicy(isDevelopment: boolean): string {
  const nonce = randomBytes(16).toString("base64");
  return [
    "default-src 'self'",
    // React rebuilds server stack traces with `eval` in development.
    `script-src 'self' 'nonce-${nonce}' 'strict-dynamic'${isDevelopment ? " 'unsafe-eval'" : ""}`,
    // Monaco and Radix position things with inline styles.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "font-src 'self' data:",
    "worker-src 'self'",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}

/** Answers everything outside /api, with Next.js. */
export async function createPages(
  registry: Registry,
  server: Server,
  isDevelopment: boolean,
): Promise<RequestListener> {
  if (!isDevelopment && !existsSync(path.join(PACKAGE_ROOT, ".next", "BUILD_ID"))) {
    throw new Error(
      'The pages are not built. Run "npm run build", or set TOOLCHARTER_PAGES=false to serve only the API.',
    );
  }
  Object.assign(process.env, {
    NEXT_TELEMETRY_DISABLED: "1",
    NODE_ENV: isDevelopment ? "development" : "production",
  });
  const next = (await import("next"))
    .default as unknown as typeof import("next/dist/server/next.js").default;
  const { hostname, protocol } = new URL(registry.config.publicUrl);
  const app = next({
    dev: isDevelopment,
    dir: PACKAGE_ROOT,
    // Next.js takes over every request that asks for an upgrade, as Java's client does by default.
    // Only hot reloading needs that, so otherwise it is given a server that never listens.
    httpServer: isDevelopment ? server : createServer(),
    hostname,
    port: registry.config.port,
  });
  await app.prepare();
  registry.onClose(() => app.close());
  const render = app.getRequestHandler();

  return (request, response) => {
    const url = request.url ?? "/";
    const policy = url.startsWith("/workers/") ? workerPolicy(url) : pagePolicy(isDevelopment);
    // Next.js takes the nonce for its scripts from the request.
    request.headers["content-security-policy"] = policy;
    response.setHeaders(PAGE_HEADERS).setHeader("content-security-policy", policy);
    if (protocol === "https:") response.setHeader("strict-transport-security", "max-age=31536000");
    render(request, response).catch((err) => {
      registry.log.error({ err }, "A page failed");
      response.destroy();
    });
  };
}
