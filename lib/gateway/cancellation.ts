/** An AbortSignal's job, without the cost of making an EventTarget for every call. */
export class Cancellation {
  isCancelled = false;
  private listeners: (() => void)[] = [];

  cancel(): void {
    if (this.isCancelled) return;
    this.isCancelled = true;
    for (const listener of this.listeners) listener();
  }

  onCancel(listener: () => void): void {
    if (this.isCancelled) listener();
    else this.listeners.push(listener);
  }
}
