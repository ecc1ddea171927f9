import { latin1fromString } from "@exodus/bytes/single-byte.js";
import { concatBytes } from "../../../core/bytes.ts";
import type { Random } from "../../../core/random.ts";
import type { Heap } from "./heap.ts";
import type { Machine } from "./machine.ts";
import type { Meter } from "./meter.ts";
import type { Realm } from "./realm.ts";
import type { EspruinoSpec } from "./spec.ts";

/** What Espruino's native functions work with, from one start of the interpreter to the next. */
export interface Runtime {
  readonly machine: Machine;
  readonly spec: EspruinoSpec;
  readonly meter: Meter;
  readonly heap: Heap;
  readonly realm: Realm;
  readonly random: Random;
  /** Callbacks that interrupts have queued for the event loop. */
  readonly events: (() => void)[];
}

/** A native function's fixed cost and its cost for `elements`, owed but not yet paid. */
export function owe({ meter, spec }: Runtime, elements: number, nanosEach = spec.costs.element): void {
  meter.debt += spec.costs.nativeCall + elements * nanosEach;
}

/** The bytes that Espruino finds in a number, string, buffer or nested array. It may be a view of `data`. */
export function bytesOf(data: unknown): Uint8Array {
  if (typeof data === "string") return latin1fromString(data.replace(/[\u0100-\uffff]/g, lowByte));
  if (typeof data === "number" || typeof data === "boolean") return Uint8Array.of(Number(data));
  if (Array.isArray(data)) return data.length === 1 ? bytesOf(data[0]) : concatBytes(Array.from(data, bytesOf));
  if (data instanceof ArrayBuffer || (ArrayBuffer.isView(data) && "length" in data))
    return new Uint8Array(data as ArrayBuffer);
  throw new TypeError(`Expecting a number or something iterable, got ${typeof data}`);
}

const lowByte = (character: string): string => String.fromCharCode(character.charCodeAt(0) & 0xff);
