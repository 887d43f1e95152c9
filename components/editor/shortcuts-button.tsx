import { Keyboard } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Kbd } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";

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
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <IconButton
        icon={Keyboard}
        label="Keyboard shortcuts"
        className="max-sm:hidden"
        onClick={() => setOpen(true)}
      />
      {isOpen && (
        <Dialog
          title="Keyboard shortcuts"
          description="On a Mac, ⌘ stands for Ctrl, except to complete."
          onClose={() => setOpen(false)}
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
      )}
    </>
  );
}
