import { consoleOf } from "../../../consoles/index.ts";
import type { Gesture } from "../../../consoles/switch/gestures.ts";
import { hasSample } from "../../../consoles/switch/motion.ts";
import { writtenBytes } from "../../../consoles/switch/profiles.ts";
import type { Plan } from "../../../games/index.ts";
import type { StickName, SwitchFrames } from "../../../plan/frames.ts";
import { gesturesByFrame } from "../../losses.ts";
import { sameInput } from "../../spans.ts";
import type { Dialect } from "../dialect.ts";
import type { LineInputs, StickPath } from "../inputs.ts";
import type { Rounding } from "../polar.ts";
import { type InputSpeller, inputSpeller } from "../spell-frames.ts";
import type { HeldInputs } from "../timeline.ts";
import { addSpanLines } from "../write.ts";

/** The sticks of the line that is being changed, which new frames borrow where they fit. */
export type OwnSticks = Partial<Record<StickName, { path?: StickPath; text: string }>>;

const sampleOf = (motion: NonNullable<LineInputs["motion"]>): readonly number[] =>
  "gesture" in motion ? motion.gesture.sample : motion.sample;

/** The frames that the edited plan must give. It spells them without what taps and holds give anyway. */
export class NewFrames {
  /** The frame after the last that a tap reaches. */
  tappedUpTo = 0;
  private readonly frames: SwitchFrames;
  private readonly gestures: ReadonlyMap<number, Gesture>;
  private readonly tappedButtons: Uint32Array;
  private readonly tappedMotion = new Map<number, readonly number[]>();
  private readonly spellers = new Map<Rounding, InputSpeller>();

  constructor(plan: Plan) {
    this.frames = consoleOf(plan).widen(plan.frames);
    this.gestures = gesturesByFrame({ frames: this.frames, shakes: plan.shakes });
    this.tappedButtons = new Uint32Array(plan.frames.length);
  }

  /** Whether the frame has all that the tap would give it. */
  allowsTap({ buttons, motion }: LineInputs, frame: number): boolean {
    return (buttons & ~this.frames.buttons[frame]) === 0 && (!motion || this.hasMotion(sampleOf(motion), frame));
  }

  noteTap({ buttons, motion }: LineInputs, frame: number): void {
    this.tappedButtons[frame] |= buttons;
    if (motion) this.tappedMotion.set(frame, sampleOf(motion));
    this.tappedUpTo = Math.max(this.tappedUpTo, frame + 1);
  }

  /** Whether a stick is tilted on this frame as it is in `old`. */
  sharesTilt(old: SwitchFrames, frame: number): boolean {
    const shares = (was: Int16Array, is: Int16Array, at = 2 * frame): boolean =>
      was[at] === is[at] && was[at + 1] === is[at + 1] && (was[at] !== 0 || was[at + 1] !== 0);
    return shares(old.leftStick, this.frames.leftStick) || shares(old.rightStick, this.frames.rightStick);
  }

  speller(dialect: Dialect): InputSpeller {
    const speller = this.spellers.get(dialect.rounding) ?? inputSpeller(this.frames, this.gestures, dialect);
    this.spellers.set(dialect.rounding, speller);
    return speller;
  }

  /** Lines for the frames from `from` up to `to`, and the names of the held buttons that must be let go for them. */
  spell(
    from: number,
    to: number,
    held: HeldInputs,
    dialect: Dialect,
    own: OwnSticks = {},
  ): { lines: string[]; released: string } {
    const { frames, gestures, tappedButtons, tappedMotion } = this;
    const spell = this.speller(dialect);
    let unwanted = 0;
    for (let frame = from; frame < to; frame++) unwanted |= held.buttons & ~frames.buttons[frame];
    const buttonsOf = (frame: number): number =>
      frames.buttons[frame] & ~tappedButtons[frame] & ~(held.buttons & ~unwanted);
    const isShaken = (frame: number): boolean => this.hasMotion(tappedMotion.get(frame), frame);
    const stickOf = (stick: StickName, frame: number): string => {
      const line = own[stick];
      if (this.hasStick(stick, line?.path, frame)) return ` ${line?.text}`;
      return this.hasStick(stick, held[stick], frame) ? "" : spell.stick(stick, frame, held[stick] !== undefined);
    };
    const same = (a: number, b: number): boolean =>
      sameInput(frames, a, b) &&
      gestures.get(a) === gestures.get(b) &&
      buttonsOf(a) === buttonsOf(b) &&
      isShaken(a) === isShaken(b);
    const inputsOf = (frame: number): string =>
      spell.buttons(buttonsOf(frame)) +
      (isShaken(frame) ? "" : spell.motion(frame)) +
      stickOf("leftStick", frame) +
      stickOf("rightStick", frame);
    const lines = to - from === 1 ? [`1${inputsOf(from) || " wait"}`] : [];
    if (to - from > 1) addSpanLines(from, to, same, inputsOf, (line) => lines.push(line));
    return { lines, released: spell.buttons(unwanted) };
  }

  private hasMotion(sample: readonly number[] | undefined, frame: number): boolean {
    const { motion } = this.frames;
    return sample !== undefined && motion !== undefined && hasSample(motion, frame, sample);
  }

  private hasStick(stick: StickName, path: StickPath | undefined, frame: number): boolean {
    if (!path || typeof path === "function") return false;
    const { frames } = this;
    const aim = (stick === "leftStick" && frames.aims?.[frame]) || 0;
    if ("aim" in path || aim) return "aim" in path && path.aim === aim;
    const bytes = writtenBytes(frames, stick, frame);
    if ("bytes" in path) return bytes?.[0] === path.bytes[0] && bytes[1] === path.bytes[1];
    return !bytes && frames[stick][2 * frame] === path[0] && frames[stick][2 * frame + 1] === path[1];
  }
}
