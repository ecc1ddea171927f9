/** What the interpreter's work takes, in nanoseconds. */
export interface Costs {
  /** Each character of a function or loop body is read at each pass, whether or not it runs. */
  character: number;
  /** Each operator, literal, member and variable that is evaluated. */
  operation: number;
  /** Each name passed over in the search for a variable. */
  scopeEntry: number;
  call: number;
  nativeCall: number;
  /** A method of a standard built-in, which takes longer to find. */
  methodCall: number;
  /** Each byte that a native function streams. */
  element: number;
  /** Each element of an array that is read, made or copied as a number. */
  arrayElement: number;
  /** Each character of a string that is searched. */
  searchedCharacter: number;
  crcByte: number;
  /** Each byte that heatshrink puts out. */
  decompressedByte: number;
  /** Finding and starting a timer's or an event's callback. */
  dispatch: number;
  collection: readonly [least: number, most: number];
  /** Added to a collection, on a board whose firmware decides how many there are. */
  collectedFreeVariable?: number;
  startUp: number;
}

export interface FlashSpec {
  /** Where the flash's first byte appears. */
  address: number;
  storageAddress: number;
  storageBytes: number;
  pageBytes: number;
  eraseNanos: number;
  /** The unit of programming. */
  blockBytes: number;
  programNanos: number;
}

/** One board's build of Espruino. */
export interface EspruinoSpec {
  board: string;
  version: string;
  commit: string;
  heap: { address: number; variables: number; bytesPerVariable: number };
  flash: FlashSpec;
  costs: Costs;
  /** The console is `Serial1`, and not `USB`. */
  consoleOnUart?: boolean;
  /** Where the idle interpreter sleeps whole ticks of an operating system, which no event cuts short. */
  sleep?: { tickNanos: number; longestNanos: number };
}
