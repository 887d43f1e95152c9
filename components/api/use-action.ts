import { type UseMutationResult, useMutation, useQueryClient } from "@tanstack/react-query";
import { toast } from "sonner";
import type { InputOf, Operation, OutputOf } from "@/lib/api/operations/define";
import { api, messageOf } from "./client";

interface ActionOptions<Declared extends Operation> {
  onSuccess?: (output: OutputOf<Declared>, input: InputOf<Declared>) => void;
  /** A toast to show when it is done. */
  done?: string;
  /** Set when the caller shows `error` itself; otherwise a failure becomes a toast. */
  inlineError?: boolean;
  /** Set to false when the write changes nothing that is on screen. */
  refresh?: boolean;
}

export type Action<Declared extends Operation> = UseMutationResult<
  OutputOf<Declared>,
  Error,
  InputOf<Declared>
>;

/** Writes through an operation, and stays pending until what is on screen has been read again. */
export function useAction<Declared extends Operation>(
  operation: Declared,
  { onSuccess, done, inlineError = false, refresh = true }: ActionOptions<Declared> = {},
): Action<Declared> {
  const queryClient = useQueryClient();
  return useMutation({
    mutationFn: (input: InputOf<Declared>) => api.call(operation, input),
    onSuccess(output, input) {
      if (done) toast.success(done);
      onSuccess?.(output, input);
    },
    onError(error) {
      if (!inlineError) toast.error(messageOf(error));
    },
    // A refusal often means that the page is out of date, so it refreshes too.
    onSettled: () => (refresh ? queryClient.invalidateQueries() : undefined),
  });
}
