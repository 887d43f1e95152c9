import { useSession } from "@/components/shell/session";
import { useStored } from "@/components/ui/use-stored";
import type { NewComment, Thread } from "@/lib/api/operations/reviews";
import { useReview } from "./review-state";

export type Anchor = Omit<NewComment, "body">;

/**
 * A half-written comment on a place, or reply to a thread. It is kept in the browser, since an edit
 * that arrives may take its form off the page.
 */
export function useUnsentText(
  about: Anchor | Pick<Thread, "id">,
): [string, (text: string) => void] {
  const { me } = useSession();
  const { number } = useReview().change;
  const place = JSON.stringify("id" in about ? about.id : [about.key, about.side, about.pointer]);
  const [text = "", store] = useStored<string>(`comment:${me.id}:${number}:${place}`);
  return [text, (next) => store(next || undefined)];
}
