// The part of Espruino that firmware may use. The build refuses the standard built-ins that Espruino lacks.

/** Espruino's strings hold bytes, and most of its functions take any of these for them. */
type Bytes = string | ArrayBuffer | ArrayLike<number>;

declare function peek8(address: number): number;
/** Beware: with a count of 1 or less, each `peek` returns a number. */
declare function peek8(address: number, count: number): Uint8Array;
/** Two reads of a byte each. */
declare function peek16(address: number): number;
declare function peek16(address: number, count: number): Uint16Array;
declare function peek32(address: number): number;
declare function peek32(address: number, count: number): Uint32Array;
declare function poke8(address: number, data: number | Bytes): void;
declare function poke16(address: number, data: number | ArrayLike<number>): void;
declare function poke32(address: number, data: number | ArrayLike<number>): void;

declare function pinMode(pin: number, mode: "input" | "input_pullup" | "input_pulldown" | "output" | "opendrain"): void;
/** Of an array of pins, the last is the lowest bit. */
declare function digitalRead(pins: number | number[]): number;
declare function digitalWrite(pins: number | number[], value: number | boolean): void;
/** ESP32 only. On a DAC, 1.0 wraps to 0. */
declare function analogWrite(pin: number, share: number): void;
/** ESP32 only. An interrupt takes the `time`, as `getTime` would give it; the listener is only queued. */
declare function setWatch(
  listener: (event: { time: number }) => void,
  pin: number,
  options: { repeat: true; edge: "rising" },
): void;
declare function clearWatch(): void;

/** In seconds. */
declare function getTime(): number;
declare function getSerial(): string;
declare function setTimeout(callback: (() => void) | string, ms: number): number;
declare function setInterval(callback: () => void, ms: number): number;
/** Throws when it is given undefined. With no argument, it clears every timer. */
declare function clearTimeout(id?: number): void;
declare function clearInterval(id?: number): void;

/** Accepts garbage without complaint. */
declare function atob(base64: string): string;
declare function btoa(data: Bytes): string;
declare function print(...values: unknown[]): void;

interface SerialDevice {
  on(event: "data", listener: (data: string) => void): void;
  removeAllListeners(event: "data"): void;
  write(data: number | Bytes): void;
  unsetup(): void;
}

declare const USB: SerialDevice;
declare const Serial1: SerialDevice;

declare const E: {
  CRC32(data: Bytes): number;
  /** 0 when the data is not in one piece. */
  getAddressOf(data: string | ArrayBuffer | ArrayBufferView, flat: true): number;
  hwRand(): number;
  /** Not a copy: the string changes with the memory. */
  memoryArea(address: number, length: number): string;
  /** The machine code at an odd address as a function, of up to four arguments: `int(int,int)`. */
  nativeCall(address: number, signature: string): (...values: number[]) => number;
  /** Subscribes to the event packets that the prompt receives. */
  on(event: "packet", listener: (packet: { line: string }) => void): void;
  reboot(): void;
  /** Espruino Pico only. False until the computer has collected the last report. */
  sendUSBHID(report: Bytes): boolean;
  setConsole(device: SerialDevice | "USB" | null, options?: { force: boolean }): void;
  toArrayBuffer(text: string): ArrayBuffer;
  toString(...data: (number | Bytes)[]): string;
  toUint8Array(...data: (number | Bytes)[]): Uint8Array;
};

declare const process: {
  version: string;
  env: { BOARD: string; VERSION: string; GIT_COMMIT?: string; SERIAL: string; CONSOLE: string };
  /** In variables. It collects garbage first, unless it is given false. */
  memory(collect?: boolean): { free: number; usage: number; total: number; blocksize: number };
};

declare const global: Record<string, unknown>;
/** Set by `.boot0`. It does not exist when the Espruino CLI uploaded the bundle: test it with `typeof`. */
declare const framestickOverUsb: boolean | undefined;

declare function require(name: "heatshrink"): { decompress(data: Bytes): ArrayBuffer };
declare function require(name: "Flash"): {
  erasePage(address: number): void;
  read(length: number, address: number): Uint8Array;
  /** Throws unless the flash then holds the data, so a bit that is 0 cannot be written as 1. */
  write(data: Bytes, address: number): void;
};
declare function require(name: "Storage"): {
  erase(name: string): void;
  list(): string[];
  read(name: string, offset?: number, length?: number): string | undefined;
  write(name: string, data: Bytes, offset?: number, size?: number): boolean;
};
