import { ApiError, createClient } from "@/lib/api/client/client";

/** Calls the registry that served the page, with its sign-in cookie. */
export const api = createClient({});

export function statusOf(error: unknown): number | undefined {
  return error instanceof ApiError ? error.problem.status : undefined;
}
