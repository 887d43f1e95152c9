import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code-block";
import { Dialog, DialogActions } from "@/components/ui/dialog";

interface SecretDialogProps {
  title: string;
  description: string;
  secret: string;
  onClose: () => void;
}

/** Shows something that the registry will never show again. */
export function SecretDialog({ secret, ...dialog }: SecretDialogProps): ReactNode {
  return (
    <Dialog {...dialog}>
      <CodeBlock>{secret}</CodeBlock>
      <DialogActions>
        <Button variant="primary" onClick={dialog.onClose}>
          Done
        </Button>
      </DialogActions>
    </Dialog>
  );
}
