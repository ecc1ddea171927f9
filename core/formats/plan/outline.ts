// A plan's lines as they were written, for the editor.

import type { Dialect } from "./dialect.ts";
import type { Step } from "./steps.ts";

export interface Line {
  /** Within its own file. */
  number: number;
  text: string;
  /** As it stands after the line. */
  dialect: Dialect;
  /** Of a line that changes it. */
  dialectBefore?: Dialect;
  step?: Step;
  /** The version and the settings, which only the top of a file may hold. */
  isHeader?: boolean;
  /** Of a `repeat` or an `include`. */
  block?: Block;
}

export interface Block {
  lines: Line[];
  times: number;
  /** Of a repeat. */
  end?: Line;
}
