import { MAX_FRAMES } from "../../plan/plan.ts";
import { quoted } from "../../wording.ts";
import { fault } from "./tokens.ts";

const START_VARIABLES = new Map(
  Object.entries({ stage: "stage", entr: "entrance", scen: "scenario", pos: "position" }).flatMap(([short, name]) => [
    [short, name],
    [name, name],
  ]),
);

/** Outside a comment. A script that adds the offset by itself was written for the compiler that has no such setting. */
const USES_STICK_OFFSET = /\$(?<!\/\/[^\t\n]{0,200})ls_offset\b(?! *=)/i;

function isTrue(value: string): boolean {
  return (
    /^t(rue)?$/i.test(value) || (!/^f(alse)?$/i.test(value) && fault(`expected true or false, not ${quoted(value)}`))
  );
}

/** What the reserved variables say. */
export class Settings {
  twoPlayers = false;
  independentGyro = false;
  motionOffset = 0;
  /** Degrees added to each stick's angle, once `$ls_offset` has been taken as a fork of the compiler takes it. */
  stickOffset?: number;
  /** Where a game mod would put Mario, by the name of each part. */
  readonly start = new Map<string, string>();

  private usesStickOffset?: boolean;

  constructor(private readonly script: string) {}

  /** Whether the name is reserved. As in the compiler, a switch that is on stays on. */
  take(name: string, value: string): boolean {
    const part = START_VARIABLES.get(name);
    if (part) this.start.set(part, `the ${part} ${quoted(value)}`);
    else if (name === "is2p" || name === "is_two_player") this.twoPlayers ||= isTrue(value);
    else if (name === "ind_gyro" || name === "independent_gyro") this.independentGyro ||= isTrue(value);
    else if (name === "motion_offset") {
      if (!/^[-+]?\d+$/.test(value) || Math.abs(Number(value)) > MAX_FRAMES)
        fault(`$motion_offset is a whole number of frames, not ${quoted(value)}`);
      this.motionOffset = Number(value);
    } else if (name === "ls_offset" && this.reservesStickOffset()) {
      this.stickOffset = Number(value);
      if (!value || !Number.isFinite(this.stickOffset))
        fault(`$ls_offset is a number of degrees, not ${quoted(value)}`);
    } else return false;
    return true;
  }

  private reservesStickOffset(): boolean {
    this.usesStickOffset ??= USES_STICK_OFFSET.test(this.script);
    return !this.usesStickOffset;
  }
}
