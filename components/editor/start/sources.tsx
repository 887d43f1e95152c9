import clsx from "clsx";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { useOperation } from "@/components/api/use-operation";
import { Sentence } from "@/components/contract/sentence";
import { PAUSE_IN_TYPING, useEngineJob } from "@/components/engine-worker/use-engine-job";
import { Callout } from "@/components/ui/callout";
import { Field, Options, Select, Textarea } from "@/components/ui/field";
import { Card } from "@/components/ui/section";
import { getSharedDefinitions } from "@/lib/api/operations/shared-types";
import type { Contract, SharedDefinitions } from "@/lib/engine/contract/types";
import { TEMPLATES } from "@/lib/engine/design/templates";
import type { ImportNote } from "@/lib/engine/import/types";
import { countOf } from "@/lib/engine/text/phrases";

/** One way to start a contract: its controls, and what they make so far. */
interface Source {
  controls: ReactNode;
  contract: Contract | undefined;
  /** New shared types that the contract uses. */
  types?: SharedDefinitions;
}

const CODE_BOX = { spellCheck: false, className: "font-mono text-xs leading-5" };

export function useTemplateSource(): Source {
  const [chosen, choose] = useState(TEMPLATES[0]);
  const controls = (
    <Card role="radiogroup" aria-label="Template">
      {TEMPLATES.map((template) => (
        <label
          key={template.label}
          className={clsx(
            "flex min-h-11 cursor-pointer items-center gap-3 px-3",
            template === chosen ? "bg-accent-soft" : "hover:bg-sunken",
          )}
        >
          <input
            type="radio"
            name="template"
            checked={template === chosen}
            onChange={() => choose(template)}
            className="size-3.5 shrink-0 accent-accent-solid"
          />
          <span className="w-16 shrink-0 font-medium">{template.label}</span>
          <span className="text-muted">{template.summary}</span>
        </label>
      ))}
    </Card>
  );
  return { controls, contract: chosen.contract };
}

export function useDefinitionSource(): Source {
  const [text, setText] = useState("");
  const [name, setName] = useState<string>();
  const shared = useOperation(getSharedDefinitions, {}).data?.$defs;
  const isEmpty = text.trim() === "";
  const job = useEngineJob(
    "readDefinition",
    isEmpty || !shared ? undefined : { text, shared },
    PAUSE_IN_TYPING,
  );
  const { contracts = [], notices = [], rejected = [] } = (!isEmpty && job.output) || {};
  const chosen = contracts.find(({ contract }) => contract.name === name) ?? contracts[0];
  const mended = notices.filter(({ tool }) => tool === chosen?.contract.name);

  const controls = (
    <>
      <Field
        label="Definition"
        hint="An MCP, OpenAI, Anthropic, Gemini or Bedrock tool, or an OpenAPI document. JSON or YAML."
        error={!isEmpty && job.error?.message}
      >
        <Textarea
          {...CODE_BOX}
          rows={12}
          value={text}
          onChange={({ target }) => setText(target.value)}
          placeholder={'{\n  "name": "get_order",\n  "inputSchema": { … }\n}'}
        />
      </Field>
      {contracts.length > 1 && (
        <Field
          label="Tool"
          hint={
            <>
              It holds {countOf(contracts.length, "tool")}. To bring in all,{" "}
              <Link href="/import" className="link">
                import it
              </Link>
              .
            </>
          }
        >
          <Select value={chosen?.contract.name} onChange={({ target }) => setName(target.value)}>
            <Options values={contracts.map(({ contract }) => contract.name)} />
          </Select>
        </Field>
      )}
      <Notes tone="neutral" title="Mended on the way in" notes={mended} />
      <Notes tone="danger" title="Could not be read" notes={rejected} />
    </>
  );
  return { controls, ...(chosen ?? { contract: undefined }) };
}

const MOST_NOTES = 5;

function Notes({
  notes,
  ...look
}: {
  tone: "neutral" | "danger";
  title: string;
  notes: ImportNote[];
}): ReactNode {
  if (notes.length === 0) return null;
  return (
    <Callout {...look}>
      {notes.slice(0, MOST_NOTES).map(({ tool, pointer, message }, index) => (
        <p key={index}>
          <Sentence>{`\`${tool}${pointer}\` ${message}`}</Sentence>
        </p>
      ))}
      {notes.length > MOST_NOTES && <p>and {notes.length - MOST_NOTES} more</p>}
    </Callout>
  );
}

export function useSamplesSource(): Source {
  const [calls, setCalls] = useState("");
  const [results, setResults] = useState("");
  const isEmpty = calls.trim() === "";
  const job = useEngineJob(
    "learnFromSamples",
    isEmpty ? undefined : { calls, results },
    PAUSE_IN_TYPING,
  );
  const { contract, errors } = (!isEmpty && job.output) || {};
  const controls = (
    <>
      <Field
        label="Sample calls"
        hint="One or more objects of arguments. A field that all of them have is required."
        error={errors?.calls ?? job.error?.message}
      >
        <Textarea
          {...CODE_BOX}
          rows={6}
          value={calls}
          onChange={({ target }) => setCalls(target.value)}
          placeholder={
            '{"order_id": "ORD-104233"}\n{"order_id": "ORD-104301", "include_items": true}'
          }
        />
      </Field>
      <Field label="Sample results" hint="Optional." error={errors?.results}>
        <Textarea
          {...CODE_BOX}
          rows={4}
          value={results}
          onChange={({ target }) => setResults(target.value)}
          placeholder={'{"status": "shipped", "total": 42.5}'}
        />
      </Field>
    </>
  );
  return { controls, contract };
}
