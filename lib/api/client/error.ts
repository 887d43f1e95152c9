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

export async function errorOf(response: Response): Promise<ApiError> {
  if (response.headers.get("content-type")?.startsWith("application/problem+json")) {
    return new ApiError(await response.json());
  }
  // A proxy answered, or the address is not a registry's.
  await response.body?.cancel();
  return new ApiError({
    type: "about:blank",
    title: response.statusText,
    status: response.status,
    code: "unexpected-response",
    detail: `${response.url} answered HTTP ${response.status}, and not as a Toolcharter registry would.`,
  });
}
