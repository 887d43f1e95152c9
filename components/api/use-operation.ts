import {
  skipToken,
  type UseQueryOptions,
  type UseQueryResult,
  useQuery,
} from "@tanstack/react-query";
import type { InputOf, Operation, OutputOf } from "@/lib/api/operations/define";
import { api } from "./client";

type Options<Output> = Omit<UseQueryOptions<Output>, "queryKey" | "queryFn"> & {
  /** Names the state that the answer must be of. When it changes, the answer is read again. */
  asOf?: string;
};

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
  { asOf, ...options }: Options<OutputOf<Declared>> = {},
): UseQueryResult<OutputOf<Declared>> {
  return useQuery({
    queryKey: asOf === undefined ? keyOf(operation, input) : [...keyOf(operation, input), asOf],
    queryFn:
      input === undefined ? skipToken : ({ signal }) => api.call(operation, input, { signal }),
    ...options,
  });
}
