import { expect, type Locator, type Page } from "@playwright/test";

export function region(page: Page, name: string): Locator {
  return page.getByRole("region", { name, exact: true });
}

export function button(scope: Page | Locator, name: string): Locator {
  return scope.getByRole("button", { name, exact: true });
}

export async function approve(page: Page): Promise<void> {
  await button(page, "Approve").click();
  await expect(button(page, "Approve")).toHaveCount(0);
}

export async function publish(page: Page, breakingReason?: string): Promise<void> {
  if (breakingReason) await page.getByLabel("Reason for the breaking change").fill(breakingReason);
  await button(page, "Publish").click();
  await expect(region(page, "Publishing")).toContainText("Published as release");
}

/** Waits until the page has gone to a change request, and gives its number. */
export async function openedChange(page: Page): Promise<number> {
  await page.waitForURL(/\/changes\/\d+$/);
  return Number(page.url().split("/").at(-1));
}
