// The stick values that a pad can really send.
import type { Stick, StickProfile } from "../../../consoles/switch/stick-profile.ts";
import { STICK_MAX } from "../../../plan/frames.ts";

/** Finer than any pad's step. */
const CELL = 16;
const CELLS = 2 * Math.ceil(STICK_MAX / CELL) + 1;
/** A search that has asked for more cells than this starts afresh, so that memory stays bounded. */
const MOST_KEPT = 100_000;

function through(profile: StickProfile, [x, y]: Stick): Stick {
  return profile.toGame(...profile.toPad(x, y));
}

export class PadSticks {
  private readonly known = new Map<number, Int16Array>();

  constructor(private readonly profiles: readonly StickProfile[]) {}

  /** x, y pairs: the value to write, which the first profile leaves as it is, and then what each profile makes of it. */
  sticksFor(x: number, y: number): Int16Array {
    const column = Math.round(x / CELL);
    const row = Math.round(y / CELL);
    const key = column * CELLS + row;
    return this.known.get(key) ?? this.add(key, CELL * column, CELL * row);
  }

  private add(key: number, x: number, y: number): Int16Array {
    const { profiles, known } = this;
    const length = Math.hypot(x, y);
    const scale = length > STICK_MAX - CELL ? STICK_MAX / length : 1;
    const written = through(profiles[0], [Math.round(x * scale), Math.round(y * scale)]);
    const sticks = Int16Array.from([written, ...profiles.map((profile) => through(profile, written))].flat());
    if (known.size >= MOST_KEPT) known.clear();
    known.set(key, sticks);
    return sticks;
  }
}
