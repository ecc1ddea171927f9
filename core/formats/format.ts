import type { GameName, Plan } from "../games/index.ts";
import type { VariableValues } from "../plan/given-values.ts";
import type { ConsoleName, IncludedLines } from "../plan/plan.ts";
import type { Editor } from "./edit/editor.ts";
import type { Text } from "./lines.ts";

export interface ScriptOptions {
  /** The game to take it for. Default: the one that it names, or else the usual one for its console. */
  game?: GameName;
  /** From 1. Player 1 by default. */
  player?: number;
  /** Reads the other players too, into the script's `otherPlayers`. */
  everyPlayer?: boolean;
  /** What L and the d-pad mean. An nx-TAS file cannot be played until this says; in any other they are buttons by default. */
  shakeKeys?: "buttons" | "motion";
  /** Values for the variables of a plan or of TSV-TAS, in place of their first definitions. */
  set?: VariableValues;
  /** `set` is for several scripts, so this one need not have each of its variables. */
  sharesSet?: boolean;
  /** Reads the files that a plan includes. Without it, a plan can include none. */
  readIncluded?: IncludeReader;
}

/** Gives the file that `path` means in the file named `from`, under one name each time, or throws an `InputError`. */
export type IncludeReader = (path: string, from: string) => { name: string; content: Uint8Array | string };

/** What a format's reader returns. */
export interface Reading {
  plan: Plan;
  /** Whether the script or the options said which game it is for. */
  namesGame?: boolean;
  /**
   * Of a text: the line that gives each frame its time, from 1, or 0 where none does. It is a line of this file,
   * or a row if the format has a `lineWord`.
   */
  frameLines?: Uint32Array;
  includedLines?: IncludedLines;
  /** The other files that a plan was read from. */
  included?: string[];
  /** The names that `set` can give a value. */
  variables?: string[];
  /** Default: 1. */
  players?: number;
  /** What the user should be told, each as a whole line that names the file. */
  notices: string[];
  /** Lines of an nx-TAS file that hold L or the d-pad, while `shakeKeys` leaves open what they mean. */
  shakeKeyLines?: number[];
}

export interface WrittenScript {
  data: string | Uint8Array;
  /** Whatever the format could not hold, each as a sentence. */
  losses: string[];
}

/** How a long text is shortened round a change. A plain line is one that only gives its own frames their input. */
export interface Abridging {
  /** Matches each line that has frames and is not plain. */
  kept: RegExp;
  /** Matches a line that has no frames, and does no more than arrange those of plain lines. */
  layout?: RegExp;
  /** Matches a line that changes what plain lines mean. */
  setting?: RegExp;
  /** Matches a line with which no line of the text is plain. */
  never?: RegExp;
  /** A line for the neutral frames from `from` up to `to`. */
  standIn(from: number, to: number): string;
}

/** A reader or a writer is loaded only when it is needed, which keeps start-up quick. */
export interface Format {
  /** Absent for a format that suits any. */
  console?: ConsoleName;
  /** `sign` matches lines that only this format has. */
  text?: {
    sign: RegExp;
    /** The format that it shares lines with. Then its own sign decides, wherever that stands. */
    resembles?: string;
    reader(): Promise<(text: Text, file: string, options: ScriptOptions) => Reading>;
    /** Absent if its scripts cannot be edited in place. It needs the reader to give `frameLines`. */
    editor?(): Promise<Editor<ScriptOptions>>;
    abridging?: Abridging;
  };
  /** `signature` is the file's first four bytes. */
  binary?: {
    signature: string;
    reader(): Promise<(bytes: Uint8Array, file: string, options: ScriptOptions) => Reading>;
  };
  /** What messages call a line. Default: "line". */
  lineWord?: "row";
  /** How many players it can hold. Default: 1. */
  players?: number;
  write?(plan: Plan, others: readonly Plan[]): Promise<WrittenScript>;
}
