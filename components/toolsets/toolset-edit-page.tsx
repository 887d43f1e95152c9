"use client";

import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ToolSearch } from "@/components/catalogue/tool-search";
import { SubjectName } from "@/components/contract/subject-name";
import { ProposalForm, WithDraft } from "@/components/proposal/proposal-form";
import type { RemoteDraft } from "@/components/proposal/remote-draft";
import { Page } from "@/components/shell/page";
import { paths } from "@/components/shell/paths";
import { usePathValue } from "@/components/shell/url-state";
import { IconButton } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Checkbox, Field, Input, Textarea } from "@/components/ui/field";
import { Revealed } from "@/components/ui/plain-text";
import { Row } from "@/components/ui/row";
import { Card, Section } from "@/components/ui/section";
import type { Toolset } from "@/lib/engine/contract/types";
import { listOf } from "@/lib/engine/text/phrases";

type Member = Toolset["tools"][number];

const servedName = ({ tool, as }: Member): string => as ?? tool;

export function ToolsetEditPage(): ReactNode {
  const name = usePathValue("name");
  return (
    <Page
      title="Edit"
      parents={[
        { label: "Toolsets", href: "/toolsets" },
        { label: name, href: paths.toolset(name) },
      ]}
      width="narrow"
    >
      <WithDraft<Toolset> subject={{ kind: "toolset", name }}>
        {(toolset, draft) => <ToolsetForm name={name} toolset={toolset} draft={draft} />}
      </WithDraft>
    </Page>
  );
}

function ToolsetForm({
  name,
  toolset,
  draft,
}: {
  name: string;
  toolset?: Toolset;
  draft: RemoteDraft;
}): ReactNode {
  const [members, setMembers] = useState(toolset?.tools ?? []);
  const names = members.map(servedName);
  const clashes = [...new Set(names.filter((served, index) => names.indexOf(served) !== index))];

  const rowOf = (member: Member, index: number): ReactNode => (
    <Row key={`${index} ${member.server}/${member.tool}`} className="pr-2!">
      <SubjectName
        subject={{ kind: "tool", server: member.server, name: member.tool }}
        className="flex-1"
      />
      <Input
        aria-label={`Other name for ${member.server}/${member.tool}`}
        aria-invalid={clashes.includes(servedName(member))}
        placeholder="Another name"
        value={member.as ?? ""}
        onChange={({ target }) =>
          setMembers(members.with(index, { ...member, as: target.value || undefined }))
        }
        className="h-7! w-2/5 font-mono text-xs placeholder:font-sans"
      />
      <IconButton
        icon={X}
        label={`Remove ${member.server}/${member.tool}`}
        onClick={() => setMembers(members.toSpliced(index, 1))}
      />
    </Row>
  );

  return (
    <ProposalForm
      subject={{ kind: "toolset", name }}
      draft={draft}
      title={`${draft.published ? "Change" : "Add"} the toolset ${name}`}
      disabled={members.length === 0 || clashes.length > 0}
      documentOf={({ optional }): Toolset => ({
        description: optional("description"),
        tools: members,
      })}
    >
      <Field label="Description" hint="The task that these tools are for.">
        <Textarea
          name="description"
          rows={2}
          maxLength={2000}
          defaultValue={toolset?.description}
        />
      </Field>
      <ToolPicker members={members} onChange={setMembers} />
      <Section title="In this toolset" count={members.length}>
        <Card>
          {members.length > 0 ? (
            members.map(rowOf)
          ) : (
            <Row className="text-faint">Choose tools above.</Row>
          )}
        </Card>
      </Section>
      {clashes.length > 0 && (
        <Callout tone="danger">
          <Revealed>{`More than one tool is called ${listOf(clashes)}. Give one of them another name.`}</Revealed>
        </Callout>
      )}
    </ProposalForm>
  );
}

function ToolPicker({
  members,
  onChange,
}: {
  members: Member[];
  onChange: (members: Member[]) => void;
}): ReactNode {
  return (
    <ToolSearch label="Find tools to add">
      {(subject) => {
        const { server, name } = subject;
        const others = members.filter((member) => member.server !== server || member.tool !== name);
        return (
          <Checkbox
            checked={others.length < members.length}
            onChange={({ target }) =>
              onChange(target.checked ? [...members, { server, tool: name }] : others)
            }
            label={<SubjectName subject={subject} className="flex! h-5" />}
            className="px-4"
          />
        );
      }}
    </ToolSearch>
  );
}
