// Lets what is not part of the prediction wait for the frame after an edit's.

import { effect, type ReadonlySignal, signal } from "@preact/signals";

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
    if (mayWait() && !document.hidden) requestAnimationFrame(() => setTimeout(catchUp));
    else catchUp();
  });
  return follower;
}
