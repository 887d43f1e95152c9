import { useMutation } from "@tanstack/react-query";
import { BookmarkCheck, BookmarkPlus } from "lucide-react";
import type { ReactNode } from "react";
import { toast } from "sonner";
import type { ContractInput } from "@/components/engine-worker/jobs/verify";
import { runJob } from "@/components/engine-worker/run-job";
import { Button } from "@/components/ui/button";
import {
  addExamples,
  exampleOf,
  hasExampleOf,
  type PayloadSide,
} from "@/lib/engine/design/examples";
import type { JsonValue } from "@/lib/engine/json/value";
import { useDesignerActions, useDocument } from "../designer-context";

interface KeepExampleProps {
  input: ContractInput;
  name: string;
  side: PayloadSide;
  value: JsonValue;
}

/** Keeps a payload as an example that expects what the draft does with it now. */
export function KeepExample({ input, name, side, value }: KeepExampleProps): ReactNode {
  const isKept = useDocument((document) => hasExampleOf(document, side, value));
  const { change } = useDesignerActions();
  const keep = useMutation({
    mutationFn: () => runJob("validate", { ...input, side, value }),
    onSuccess: (violations) =>
      change((contract) => addExamples(contract, [exampleOf(name, side, value, violations)])),
    onError: (error) => toast.error(error.message),
  });
  return (
    <Button
      size="sm"
      icon={isKept ? BookmarkCheck : BookmarkPlus}
      disabled={isKept}
      busy={keep.isPending}
      onClick={() => keep.mutate()}
    >
      {isKept ? "Among the examples" : "Keep as example"}
    </Button>
  );
}
