import {
  skipToken,
  type UseQueryOptions,
  type UseQueryResult,
  useQuery,
} from "@tanstack/react-query";
import type { InputOf, Operation, OutputOf } from "@/lib/api/operations/define";
import { api } from "./client";

type Options<Output> = Omit<UseQueryOptions<Output>, "queryKey" | "queryFn">;

export function keyOf<Declared extends Operation>(
  operation: Declared,
  input: InputOf<Declared> | undefined,
): unknown[] {
  return [operation.method, operation.path, input];
}

/** Reads through an operation. Nothing is asked while `input` is undefined. */
export function useOperation<Declared extends Operation>(
  operation: Declared,
  input: InputOf<Declared> | undefined,
  options?: Options<OutputOf<Declared>>,
): UseQueryResult<OutputOf<Declared>> {
  return useQuery({
    queryKey: keyOf(operation, input),
    queryFn: input === undefined ? skipToken : () => api.call(operation, input),
    ...options,
  });
}
