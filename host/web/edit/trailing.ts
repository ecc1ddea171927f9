// Lets what is less urgent wait for the frame after an edit's.

import { effect, type ReadonlySignal, signal } from "@preact/signals";

/** A hidden page has no frames to wait for. */
export function afterNextFrame(work: () => unknown): void {
  if (document.hidden) setTimeout(work);
  else requestAnimationFrame(() => setTimeout(work));
}

/** Follows `read` once the browser has shown its next frame, or at once unless it `mayWait`. */
export function trailing<Value>(read: () => Value, mayWait = (): boolean => true): ReadonlySignal<Value> {
  const follower = signal(read());
  let latest = follower.peek();
  const catchUp = (): void => {
    follower.value = latest;
  };
  effect(() => {
    latest = read();
    if (latest === follower.peek()) return;
    if (mayWait()) afterNextFrame(catchUp);
    else catchUp();
  });
  return follower;
}
