import { PicoPin } from "../../core/boards/pico-pins.ts";

/** Reading this seldom also outlasts a contact's bounce. */
const READ_MS = 25;
const LONG_PRESS_MS = 1000;
const BETWEEN_CLICKS_MS = 500;

/**
 * `onPress` is called at each press, and returns true to keep it out of any gesture.
 * `onGesture` gets a number of clicks, or 0 for a long press.
 */
export function watchButton(onPress: () => boolean, onGesture: (clicks: number) => void): void {
  let released = 1;
  let clicks = 0;
  let steadyMs = 0;
  const follow = (): void => {
    steadyMs += READ_MS;
    if (digitalRead(PicoPin.button) !== released) {
      released ^= 1;
      steadyMs = 0;
      if (!released) clicks = onPress() ? 0 : clicks + 1;
    }
    if (!clicks || steadyMs < (released ? BETWEEN_CLICKS_MS : LONG_PRESS_MS)) return;
    const gesture = released ? clicks : 0;
    clicks = 0;
    onGesture(gesture);
  };
  pinMode(PicoPin.button, "input_pullup");
  setInterval(() => {
    if (clicks || digitalRead(PicoPin.button) !== released) follow();
  }, READ_MS);
}
