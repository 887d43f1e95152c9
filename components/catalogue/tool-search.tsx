"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { Fragment, type ReactNode, useState } from "react";
import { Loaded } from "@/components/api/loaded";
import { useOperation } from "@/components/api/use-operation";
import { SearchInput } from "@/components/ui/field";
import { Row } from "@/components/ui/row";
import { Card } from "@/components/ui/section";
import { searchTools } from "@/lib/api/operations/catalogue";
import { countOf } from "@/lib/engine/text/phrases";

interface ToolSearchProps {
  label: string;
  children: (tool: { kind: "tool"; server: string; name: string }) => ReactNode;
}

/** A search box over its best matches, for choosing among all published tools. */
export function ToolSearch({ label, children }: ToolSearchProps): ReactNode {
  const [q, setQuery] = useState("");
  const query = useOperation(searchTools, { q, limit: 50 }, { placeholderData: keepPreviousData });
  const unlisted = query.data ? query.data.total - query.data.tools.length : 0;
  return (
    <Card>
      <Row className="bg-sunken px-2!">
        <SearchInput
          label={label}
          value={q}
          maxLength={200}
          onChange={({ target }) => setQuery(target.value)}
          onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
          className="flex-1"
        />
      </Row>
      <div className="h-56 overflow-y-auto py-1.5">
        {query.data?.total === 0 && <Row className="text-faint">No published tool matches.</Row>}
        <Loaded query={query} rows={4}>
          {({ tools }) =>
            tools.map(({ server, name }) => (
              <Fragment key={`${server}/${name}`}>
                {children({ kind: "tool", server, name })}
              </Fragment>
            ))
          }
        </Loaded>
        {unlisted > 0 && (
          <Row className="text-faint text-xs">Type to search {countOf(unlisted, "more tool")}.</Row>
        )}
      </div>
    </Card>
  );
}
