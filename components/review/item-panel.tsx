"use client";

import clsx from "clsx";
import { ChevronRight, Ellipsis, ExternalLink, MessageSquare, Pencil, Undo2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { ActionDialog } from "@/components/api/action-form";
import { Loaded } from "@/components/api/loaded";
import { useAction } from "@/components/api/use-action";
import { SubjectName } from "@/components/contract/subject-name";
import { VerdictBadge } from "@/components/contract/verdict-badge";
import { editPathOf, pathOfSubject } from "@/components/shell/paths";
import { IconButton } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/field";
import { Menu, MenuItem } from "@/components/ui/menu";
import { Revealed } from "@/components/ui/plain-text";
import type { ChangeItem } from "@/lib/api/operations/change-shapes";
import { discardEdit } from "@/lib/api/operations/changes";
import { describeSubject } from "@/lib/engine/contract/subject";
import { countOf, listOf } from "@/lib/engine/text/phrases";
import { ItemDiff } from "./item-diff";
import { hasEnded } from "./looks";
import { useReview } from "./review-state";
import { useItemDetail } from "./use-change";

function noteOf({ action, via, version, nextVersion }: ChangeItem): string {
  if (action === "added" || action === "removed") return action;
  const versions =
    version && nextVersion && version !== nextVersion ? [`${version} → ${nextVersion}`] : [];
  return [...(via.length > 0 ? [`through ${listOf(via, "and", 2)}`] : []), ...versions].join(" · ");
}

export function ItemPanel({
  item,
  startsOpen,
}: {
  item: ChangeItem;
  startsOpen: boolean;
}): ReactNode {
  const { threads, pending, focus, isViewed, setViewed } = useReview();
  const [chosen, setOpen] = useState<boolean>();
  // Until the reader chooses, a viewed item stays shut only for as long as its mark holds.
  const isOpen = chosen ?? (startsOpen && !isViewed(item));
  const toggle = useRef<HTMLButtonElement>(null);
  const unresolved = threads.filter(({ resolvedBy }) => !resolvedBy);
  const commentCount = [...unresolved, ...pending].filter(({ key }) => key === item.key).length;

  useEffect(() => {
    if (focus?.key !== item.key) return;
    setOpen(true);
    toggle.current?.focus({ preventScroll: true });
    toggle.current?.closest("article")?.scrollIntoView();
  }, [focus, item.key]);

  return (
    <article aria-label={describeSubject(item)}>
      <div
        className={clsx(
          "flex items-center gap-2 pr-1.5",
          isOpen && "sticky top-0 z-20 border-b bg-sunken",
        )}
      >
        <button
          ref={toggle}
          type="button"
          data-row
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
          className="flex h-10 min-w-0 flex-1 items-center gap-2 pr-1 pl-3 text-left -outline-offset-2"
        >
          <ChevronRight className={clsx("size-3.5 shrink-0 text-faint", isOpen && "rotate-90")} />
          <SubjectName subject={item} className={clsx(isViewed(item) && "text-faint")} />
          <span className="min-w-0 flex-1 truncate text-faint text-xs tabular-nums max-sm:invisible">
            <Revealed>{noteOf(item)}</Revealed>
          </span>
          {item.newFindingCount > 0 && (
            <span className="shrink-0 text-faint text-xs max-sm:hidden">
              {countOf(item.newFindingCount, "new finding")}
            </span>
          )}
          {commentCount > 0 && (
            <span
              role="img"
              aria-label={countOf(commentCount, "open thread")}
              className="flex items-center gap-1 text-muted text-xs"
            >
              <MessageSquare className="size-3" />
              {commentCount}
            </span>
          )}
          <VerdictBadge verdict={item.verdict} className="max-sm:hidden" />
        </button>
        <Checkbox
          label="Viewed"
          checked={isViewed(item)}
          onChange={({ target }) => {
            setViewed(item, target.checked);
            setOpen(!target.checked);
          }}
          className="ml-1 shrink-0 text-muted text-xs leading-5"
        />
        <ItemMenu item={item} />
      </div>
      {isOpen && <ItemBody item={item} />}
    </article>
  );
}

function ItemBody({ item }: { item: ChangeItem }): ReactNode {
  const query = useItemDetail(useReview().change.number, item);
  return (
    <Loaded query={query} rows={4}>
      {(detail) => <ItemDiff item={detail} />}
    </Loaded>
  );
}

function ItemMenu({ item }: { item: ChangeItem }): ReactNode {
  const router = useRouter();
  const { change } = useReview();
  const [isDiscarding, setDiscarding] = useState(false);
  const mayEdit = change.viewer.mayEdit && !hasEnded(change);
  const exists = item.action !== "added" || change.status === "published";
  return (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} label={`Actions for ${describeSubject(item)}`} />}>
        <MenuItem
          icon={ExternalLink}
          disabled={!exists}
          onSelect={() => router.push(pathOfSubject(item))}
        >
          Open what is published
        </MenuItem>
        {mayEdit && item.action !== "removed" && (
          <MenuItem icon={Pencil} onSelect={() => router.push(editPathOf(item, change.number))}>
            Edit in this request
          </MenuItem>
        )}
        {mayEdit && item.action !== "affected" && (
          <MenuItem danger icon={Undo2} onSelect={() => setDiscarding(true)}>
            Discard this edit
          </MenuItem>
        )}
      </Menu>
      {isDiscarding && <DiscardDialog item={item} onClose={() => setDiscarding(false)} />}
    </>
  );
}

function DiscardDialog({ item, onClose }: { item: ChangeItem; onClose: () => void }): ReactNode {
  const { number } = useReview().change;
  const detail = useItemDetail(number, item).data;
  const action = useAction(discardEdit, { inlineError: true, onSuccess: onClose });
  return (
    <ActionDialog
      danger
      title={`Discard the edit to ${describeSubject(item)}?`}
      description="It leaves this request, and cannot be brought back."
      submitLabel="Discard"
      disabled={!detail}
      action={action}
      onSubmit={() => detail && action.mutate({ number, key: item.key, revision: detail.revision })}
      onClose={onClose}
    />
  );
}
