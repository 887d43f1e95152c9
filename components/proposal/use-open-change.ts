import { useRouter } from "next/navigation";
import { toast } from "sonner";
import { type Action, useAction } from "@/components/api/use-action";
import { paths } from "@/components/shell/paths";
import { createChange } from "@/lib/api/operations/changes";

/** Goes to the change request that an action opened, or says that there was nothing to open. */
export function useShowChange(): (outcome: { changeRequest: number | null }) => void {
  const router = useRouter();
  return ({ changeRequest }) => {
    if (changeRequest === null) toast("That is already published, so there is nothing to review.");
    else router.push(paths.change(changeRequest));
  };
}

export function useOpenChange(): Action<typeof createChange> {
  return useAction(createChange, { inlineError: true, onSuccess: useShowChange() });
}
