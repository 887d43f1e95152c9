import { Bug, ChevronDown, FlaskConical, type LucideIcon, Sparkles } from "lucide-react";
import type { ReactNode } from "react";
import type { ContractInput } from "@/components/engine-worker/jobs/verify";
import { useEngineJob } from "@/components/engine-worker/use-engine-job";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem } from "@/components/ui/menu";
import { Revealed } from "@/components/ui/plain-text";
import type { Example } from "@/lib/engine/contract/types";
import type { PayloadSide } from "@/lib/engine/design/examples";
import type { JsonValue } from "@/lib/engine/json/value";

interface StartingPoints {
  groups: { title: string; icon: LucideIcon; payloads: { name: string; value: JsonValue }[] }[];
  /** Undefined until the mistakes are generated. */
  first: JsonValue | undefined;
}

const GENERATION_DELAY = { delayMs: 100 };

/** Payloads to try: generated mistakes first, since errors are what the simulator is for. */
export function useStartingPoints(input: ContractInput, side: PayloadSide): StartingPoints {
  const mistakes = useEngineJob("generate", { ...input, side, kind: "mistakes" }, GENERATION_DELAY);
  const valid = useEngineJob("generate", { ...input, side, kind: "valid" }, GENERATION_DELAY);
  const payloadsOf = (examples: Example[] = []): StartingPoints["groups"][number]["payloads"] =>
    examples.flatMap(({ name, [side]: value }) => (value === undefined ? [] : [{ name, value }]));
  const groups = [
    { title: "Likely mistakes", icon: Bug, payloads: payloadsOf(mistakes.output) },
    { title: "Examples", icon: FlaskConical, payloads: payloadsOf(input.contract.examples) },
    { title: "Generated, valid", icon: Sparkles, payloads: payloadsOf(valid.output) },
  ].filter(({ payloads }) => payloads.length > 0);
  return { groups, first: mistakes.input && (groups[0]?.payloads[0]?.value ?? {}) };
}

export function StartMenu({
  points,
  onPick,
}: {
  points: StartingPoints;
  onPick: (value: JsonValue) => void;
}): ReactNode {
  const trigger = (
    <Button size="sm">
      Start from
      <ChevronDown className="size-3.5 text-faint" />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      {points.groups.map(({ title, icon, payloads }) => (
        <fieldset key={title} aria-label={title} className="min-w-0 max-w-96">
          <div aria-hidden className="px-2 pt-1.5 pb-0.5 font-medium text-faint text-xs">
            {title}
          </div>
          {payloads.map(({ name, value }, index) => (
            <MenuItem key={index} icon={icon} onSelect={() => onPick(value)}>
              <span className="truncate">
                <Revealed>{name}</Revealed>
              </span>
            </MenuItem>
          ))}
        </fieldset>
      ))}
    </Menu>
  );
}
