// Any pad, by the Gamepad API. The browser keeps only the newest state, so it is polled as often as timers allow.

import { ButtonOrder } from "../../../core/consoles/switch/pads/switch-controls.ts";
import { linearProfile, type Stick } from "../../../core/consoles/switch/stick-profile.ts";
import type { PadListener, PadSample, UserPad } from "./samples.ts";

const POLL_MS = 4;
/** A stick that is pushed this far chooses its pad, as a button does. */
const CHOOSING_TILT = 0.5;

/** The standard layout goes by position: the bottom button of the four is a Switch's B. */
// biome-ignore format: one line per group
const BUTTONS = new ButtonOrder([
  "b", "a", "y", "x", "l", "r", "zl", "zr",
  "minus", "plus", "lstick", "rstick", "up", "down", "left", "right", "home", "capture",
]);

/** The browser scales each axis alone. A console is taken to add a round dead zone, and to saturate early. */
const TYPICAL_STICK = { span: 1500, deadZone: 160 / 1500, saturation: 0xf33 / 0x1000 };

export const typicalProfile = linearProfile({
  ...TYPICAL_STICK,
  name: "typical",
  description: "a typical Pro Controller's calibration",
  bits: 12,
  rightDownSpan: TYPICAL_STICK.span,
  leftUpSpan: TYPICAL_STICK.span,
  reach: 1,
});

function sampleOf({ axes, buttons, mapping }: Gamepad, timeMs: number): PadSample {
  const stick = (first: number): Stick =>
    typicalProfile.toGame((axes[first] ?? 0) * TYPICAL_STICK.span, -(axes[first + 1] ?? 0) * TYPICAL_STICK.span);
  // In any other layout a button or an axis could be anything, and a trigger at rest can read as full tilt.
  if (mapping !== "standard") return { timeMs, buttons: 0, leftStick: stick(0), rightStick: [0, 0] };
  const bits = buttons.reduce((held, { pressed }, index) => held | (Number(pressed) << index), 0);
  return { timeMs, buttons: BUTTONS.toFrame(bits), leftStick: stick(0), rightStick: stick(2) };
}

function isInUse(pad: Gamepad | null): pad is Gamepad {
  return !!pad && (pad.buttons.some(({ pressed }) => pressed) || Math.hypot(...pad.axes.slice(0, 2)) > CHOOSING_TILT);
}

/** Waits for any pad to be used, and then reads that one. */
export function openGamepad(listener: PadListener, signal: AbortSignal): Promise<UserPad> {
  return new Promise((resolve, reject) => {
    let index: number | undefined;
    let [stamp, sample]: [number?, PadSample?] = [];
    const timer = setInterval(poll, POLL_MS);
    const close = (): void => clearInterval(timer);
    signal.addEventListener("abort", () => {
      close();
      reject(signal.reason);
    });

    function poll(): void {
      const pads = navigator.getGamepads();
      const pad = index === undefined ? pads.find(isInUse) : pads[index];
      if (index === undefined) {
        if (!pad) return;
        index = pad.index;
        const layout =
          pad.mapping === "standard" ? "" : " The browser does not know its layout, so only the left stick is read.";
        resolve({
          name: pad.id.replace(/\s*\(.*\)$/, ""),
          exactness: `The browser scales the sticks itself, so their values are near a console's and not equal. There is no motion.${layout}`,
          close,
        });
      }
      if (!pad?.connected) {
        close();
        listener.onLost("The pad was unplugged.");
        return;
      }
      // Some browsers' stamps count from another origin, so one that is not recent is taken as now.
      const now = performance.now();
      const isRecent = pad.timestamp <= now && pad.timestamp > Math.max(now - 100, sample?.timeMs ?? 0);
      if (!sample || pad.timestamp !== stamp) sample = sampleOf(pad, isRecent ? pad.timestamp : now);
      stamp = pad.timestamp;
      listener.onSample(sample);
    }
  });
}
