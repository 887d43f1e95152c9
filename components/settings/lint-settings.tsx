"use client";

import type { ReactNode } from "react";
import { Loaded } from "@/components/api/loaded";
import { useAction } from "@/components/api/use-action";
import { useOperation } from "@/components/api/use-operation";
import { LINT_LOOKS } from "@/components/contract/lint-findings";
import { Sentence } from "@/components/contract/sentence";
import { NoMatches } from "@/components/shell/list-controls";
import { useSession } from "@/components/shell/session";
import { UrlSearch, useUrlValue } from "@/components/shell/url-state";
import { Select } from "@/components/ui/field";
import { hasWords } from "@/components/ui/has-words";
import { Name, Row } from "@/components/ui/row";
import { Card, Section } from "@/components/ui/section";
import { getOverview } from "@/lib/api/operations/catalogue";
import { getSettings, updateSettings } from "@/lib/api/operations/settings";
import { omitKeys } from "@/lib/engine/json/value";
import { LINT_RULES } from "@/lib/engine/lint/catalogue";
import type { LintRule } from "@/lib/engine/lint/rule";
import { LINT_SEVERITIES, type Severities } from "@/lib/engine/lint/types";
import { countOf } from "@/lib/engine/text/phrases";

export function LintSettings(): ReactNode {
  const isAdmin = useSession().can("admin");
  const [q = ""] = useUrlValue("q");
  const query = useOperation(getSettings, {});
  const debt = useOperation(getOverview, {}).data?.lintDebt.rules;
  const action = useAction(updateSettings, { done: "Saved" });
  const rules = LINT_RULES.filter(({ id, summary }) => hasWords(`${id} ${summary}`, q));

  function rowOf({ id, summary, reason, severity }: LintRule, severities: Severities): ReactNode {
    const count = debt?.find(({ rule }) => rule === id)?.count ?? 0;
    const choose = (chosen: string): void =>
      action.mutate({
        lintSeverities: (chosen === severity
          ? omitKeys(severities, [id])
          : { ...severities, [id]: chosen }) as Severities,
      });
    return (
      <Row key={id} className="flex-wrap items-start! gap-x-6 gap-y-2 py-3">
        <div className="flex min-w-0 grow basis-64 flex-col gap-0.5">
          <p className="flex items-baseline gap-2">
            <Name>{id}</Name>
            {count > 0 && (
              <span className="shrink-0 text-faint text-xs">{countOf(count, "finding")}</span>
            )}
          </p>
          <Sentence>{summary}</Sentence>
          <p className="text-faint text-xs">
            <Sentence>{reason}</Sentence>
          </p>
        </div>
        <Select
          aria-label={`Severity of ${id}`}
          value={severities[id] ?? severity}
          disabled={!isAdmin}
          onChange={({ target }) => choose(target.value)}
          className="w-42 shrink-0"
        >
          {LINT_SEVERITIES.map((value) => (
            <option key={value} value={value}>
              {LINT_LOOKS[value].label}
              {value === severity && " (default)"}
            </option>
          ))}
          <option value="off">Off</option>
        </Select>
      </Row>
    );
  }

  return (
    <Section
      title="Lint rules"
      count={rules.length}
      description="A severity applies from the next check on."
      action={<UrlSearch label="Search rules" />}
    >
      <Card>
        <Loaded query={query}>
          {({ lintSeverities }) => {
            const severities =
              (action.isPending && action.variables.lintSeverities) || lintSeverities;
            return rules.length > 0 ? (
              rules.map((rule) => rowOf(rule, severities))
            ) : (
              <NoMatches filters={["q"]} />
            );
          }}
        </Loaded>
      </Card>
    </Section>
  );
}
