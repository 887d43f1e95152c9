import { Keyboard } from "lucide-react";
import type { ReactNode } from "react";
import { Kbd } from "@/components/ui/badge";
import { Dialog } from "@/components/ui/dialog";
import { DialogIconButton } from "@/components/ui/dialog-button";

const SHORTCUTS = {
  "Find any action": "Ctrl K",
  "Switch between code and form": "Ctrl E",
  "Save now": "Ctrl S",
  "Undo, in either view": "Ctrl Z",
  "Complete a keyword, a field or a type": "Ctrl Space",
  "Fix the finding at the cursor": "Ctrl .",
  "Go to the next problem": "F8",
  "Leave the code editor": "Esc Tab",
};

export function ShortcutsButton(): ReactNode {
  return (
    <DialogIconButton
      icon={Keyboard}
      label="Keyboard shortcuts"
      className="max-sm:hidden"
      dialog={(close) => <ShortcutsDialog onClose={close} />}
    />
  );
}

function ShortcutsDialog({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <Dialog
      title="Keyboard shortcuts"
      description="On a Mac, ⌘ stands for Ctrl, except to complete."
      onClose={onClose}
    >
      <dl className="divide-y">
        {Object.entries(SHORTCUTS).map(([action, keys]) => (
          <div key={action} className="flex h-9 items-center justify-between">
            <dt>{action}</dt>
            <dd className="flex gap-1">
              {keys.split(" ").map((key) => (
                <Kbd key={key}>{key}</Kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
