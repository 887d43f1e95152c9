import clsx from "clsx";
import { Hand, RotateCw, Wrench } from "lucide-react";
import type { ReactNode } from "react";
import { ValueSelect } from "@/components/contract/value-inputs";
import { StatusBadge, type StatusLook } from "@/components/ui/badge";
import { JsonView } from "@/components/ui/json-view";
import { PlainText } from "@/components/ui/plain-text";
import { Card } from "@/components/ui/section";
import {
  ERROR_CHANNELS,
  type ErrorChannel,
  errorText,
  renderError,
  type ToolError,
} from "@/lib/engine/explain/channels";
import { Part, SMALL_SELECT } from "../inspector/panel";

const CHANNEL_LABELS: Record<ErrorChannel, string> = {
  mcp: "MCP result",
  "json-rpc": "JSON-RPC error",
  "openai-chat": "OpenAI Chat",
  "openai-responses": "OpenAI Responses",
  anthropic: "Anthropic",
  problem: "HTTP problem",
};

const STOP = { tone: "danger", icon: Hand, label: "Stop" } as const;

const ADVICE: Record<ToolError["class"], StatusLook & { reason: string }> = {
  validation: {
    tone: "accent",
    icon: Wrench,
    label: "Repair",
    reason: "Other arguments can succeed.",
  },
  transient: {
    tone: "warning",
    icon: RotateCw,
    label: "Retry",
    reason: "The same call may succeed later.",
  },
  business: { ...STOP, reason: "The answer is no. The user decides what follows." },
  permission: { ...STOP, reason: "The caller is not allowed to do this." },
  server: { ...STOP, reason: "No change to the call can help." },
};

interface AgentViewProps {
  error: ToolError;
  channel: ErrorChannel;
  onChannelChange: (channel: ErrorChannel) => void;
}

/** An error exactly as a gateway would send it: the words that the model reads, then the message. */
export function AgentView({ error, channel, onChannelChange }: AgentViewProps): ReactNode {
  const { reason, ...look } = ADVICE[error.class];
  const channels = (
    <ValueSelect
      aria-label="Channel"
      className={clsx("w-40", SMALL_SELECT)}
      value={channel}
      options={ERROR_CHANNELS.map((value) => ({ value, label: CHANNEL_LABELS[value] }))}
      onChange={(value) => onChannelChange(value as ErrorChannel)}
    />
  );
  return (
    <>
      <Part title="The agent reads">
        <Card role="status" aria-label="The agent reads">
          <p className="px-3 py-2.5">
            <PlainText>{errorText(error)}</PlainText>
          </p>
          <p className="flex items-center gap-2 bg-sunken px-3 py-2 text-muted text-xs">
            <StatusBadge look={look} />
            {reason}
          </p>
        </Card>
      </Part>
      <Part title="On the wire" controls={channels}>
        <section aria-label="On the wire">
          <JsonView value={renderError(error, channel)} />
        </section>
      </Part>
    </>
  );
}
