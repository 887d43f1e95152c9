import type { Review } from "@/lib/api/operations/change-shapes";

/** Each reviewer's last approval or request for changes. A comment replaces neither. */
export function latestDecisions(reviews: Review[]): Review[] {
  const decisions = reviews.filter(({ decision }) => decision !== "comment");
  return [...new Map(decisions.map((review) => [review.reviewer.id, review])).values()];
}
