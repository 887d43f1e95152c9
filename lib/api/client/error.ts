import type { Problem } from "../operations/problem.ts";

/** The registry answered, and refused. */
export class ApiError extends Error {
  override name = "ApiError";
  readonly status: number;

  constructor(readonly problem: Problem) {
    super(problem.detail);
    this.status = problem.status;
  }
}

/** What a proxy in front of the registry means by its own answers. */
const PROXY_REASONS: Record<number, string> = {
  413: "a proxy in front of the registry takes no request this large.",
  502: "a proxy cannot reach the registry.",
  503: "a proxy cannot reach the registry.",
  504: "a proxy stopped waiting for the registry, which may yet finish the work.",
};

export async function errorOf(response: Response): Promise<ApiError> {
  if (response.headers.get("content-type")?.startsWith("application/problem+json")) {
    return new ApiError(await response.json());
  }
  // A proxy answered, or the address is not a registry's.
  await response.body?.cancel();
  const reason = PROXY_REASONS[response.status] ?? "not as a Toolcharter registry would.";
  // The query string may hold the setup code.
  const [address] = response.url.split("?");
  return new ApiError({
    type: "about:blank",
    title: response.statusText,
    status: response.status,
    code: "unexpected-response",
    detail: `${address} answered HTTP ${response.status}: ${reason}`,
  });
}
