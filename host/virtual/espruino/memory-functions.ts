// peek, poke and the functions that turn one form of bytes into another.

import { toBase64 } from "@exodus/bytes/base64.js";
import { crc32 } from "@exodus/bytes/crc.js";
import { latin1toString } from "@exodus/bytes/single-byte.js";
import { decompress } from "../../../core/plan/heatshrink.ts";
import { bytesOf, owe, type Runtime } from "./runtime.ts";

type Width = 1 | 2 | 4;
type Functions = Record<string, (...values: never[]) => unknown>;

function checkedAddress({ meter }: Runtime, address: number, width: Width): number {
  if (!Number.isInteger(address) || (address & (width - 1)) !== 0)
    meter.violate(`a ${width}-byte access at ${address?.toString(16)} would be a hard fault`);
  return address >>> 0;
}

function peek(runtime: Runtime, width: Width): (address: number, count?: number) => unknown {
  const { meter, heap, machine, spec } = runtime;
  const Type = { 1: Uint8Array, 2: Uint16Array, 4: Uint32Array }[width];
  return (at, count = 1) => {
    const address = checkedAddress(runtime, at, width);
    meter.pay(spec.costs.nativeCall);
    if (count <= 1) return machine.bus.read(address, width) >>> 0;
    heap.allocate(count * width);
    const values = new Type(count);
    for (let index = 0; index < count; index++) values[index] = machine.bus.read(address + index * width, width);
    meter.debt += count * spec.costs.arrayElement;
    return values;
  };
}

function poke(runtime: Runtime, width: Width): (address: number, data: unknown) => void {
  const { meter, heap, machine, spec } = runtime;
  const mask = 2 ** (8 * width) - 1;
  return (at, data) => {
    const address = checkedAddress(runtime, at, width);
    if (typeof data === "number" || typeof data === "boolean") {
      heap.holds(address, width);
      meter.pay(spec.costs.nativeCall);
      machine.bus.write(address, (Number(data) & mask) >>> 0, width);
      return;
    }
    if (data === undefined || data === null) meter.violate(`a poke of ${data} does nothing on Espruino`);
    const values = (
      typeof data === "string" || data instanceof ArrayBuffer ? bytesOf(data) : data
    ) as ArrayLike<number>;
    meter.pay(spec.costs.nativeCall);
    if (values.length > 0 && heap.holds(address, values.length * width) && width === 1) {
      meter.pay(values.length * spec.costs.element);
      machine.bus.view(address, values.length).set(values);
      return;
    }
    for (let index = 0; index < values.length; index++) {
      meter.pay(spec.costs.arrayElement);
      machine.bus.write(address + index * width, (values[index] & mask) >>> 0, width);
    }
  };
}

/** A new byte array, as Espruino's native functions return one. */
export function newBytes(runtime: Runtime, bytes: Uint8Array): Uint8Array {
  const copy = new Uint8Array(bytes);
  runtime.heap.allocate(copy.length, runtime.heap.loading ? copy.buffer : undefined);
  return copy;
}

function newText(runtime: Runtime, text: string): string {
  owe(runtime, text.length);
  runtime.heap.allocate(text.length);
  return text;
}

export function memoryGlobals(runtime: Runtime): Functions {
  return {
    peek8: peek(runtime, 1),
    peek16: peek(runtime, 2),
    peek32: peek(runtime, 4),
    poke8: poke(runtime, 1),
    poke16: poke(runtime, 2),
    poke32: poke(runtime, 4),
    btoa: (data: unknown) => newText(runtime, toBase64(bytesOf(data))),
    atob(base64: unknown): string {
      if (typeof base64 !== "string") throw new Error(`Expecting String, got ${typeof base64}`);
      runtime.meter.debt += 0.75 * base64.length * runtime.spec.costs.element;
      // Espruino reads any other character as zero bits, and a last digit that makes no byte as nothing.
      const digits = base64.replace(/\s/g, "").replace(/={1,2}$/, "");
      const whole = digits.length % 4 === 1 ? digits.slice(0, -1) : digits;
      return newText(runtime, atob(whole.replace(/[^\da-z+/]/gi, "A")));
    },
  };
}

/** Members of `E`. `mapped` has the addresses of strings that lie in flash. */
export function memoryUtilities(runtime: Runtime, mapped: ReadonlyMap<string, number>): Functions {
  const { meter, heap, machine, spec } = runtime;
  return {
    CRC32(data: unknown): number | undefined {
      if (typeof data !== "string" && typeof data !== "object") return undefined;
      const bytes = bytesOf(data);
      owe(runtime, bytes.length, spec.costs.crcByte);
      return crc32(bytes);
    },
    getAddressOf(data: string | ArrayBuffer | ArrayBufferView, flat: boolean): number {
      owe(runtime, 0);
      if (!flat) meter.violate("without `true`, E.getAddressOf gives the address of a variable's header");
      if (typeof data === "string") return mapped.get(data) ?? 0;
      if (!ArrayBuffer.isView(data)) return data instanceof ArrayBuffer ? heap.addressOf(data) : 0;
      const address = heap.addressOf(data.buffer);
      return address && address + data.byteOffset;
    },
    memoryArea(address: number, length: number): string | undefined {
      meter.pay(spec.costs.nativeCall);
      if (!address || length < 0) return undefined;
      if (length === 0) return "";
      return latin1toString(machine.bus.view(address >>> 0, length));
    },
    nativeCall(address: number, signature: string): (...values: number[]) => number {
      owe(runtime, 0);
      if (!/^int\(int(,int){0,3}\)$/.test(signature)) meter.violate(`the signature ${signature} is not modelled`);
      return (...values) => {
        if (values.length !== signature.split(",").length || values.some((value) => value !== (value | 0)))
          meter.violate(`(${values}) does not fit ${signature}`);
        meter.pay(spec.costs.nativeCall);
        try {
          return machine.callNative?.(address, values) ?? meter.violate("this board's processor is not modelled");
        } catch (error) {
          return meter.stop(error);
        }
      };
    },
    toString: (...data: unknown[]) => newText(runtime, latin1toString(bytesOf(data))),
    toUint8Array(...data: unknown[]): Uint8Array {
      const bytes = bytesOf(data);
      owe(runtime, 2 * bytes.length);
      return newBytes(runtime, bytes);
    },
    toArrayBuffer(text: unknown): ArrayBufferLike | undefined {
      owe(runtime, 0);
      return typeof text === "string" ? new Uint8Array(bytesOf(text)).buffer : undefined;
    },
  };
}

export function heatshrinkModule(runtime: Runtime): Functions {
  return {
    decompress(data: unknown): ArrayBufferLike {
      const bytes = decompress(bytesOf(data));
      owe(runtime, bytes.length, runtime.spec.costs.decompressedByte);
      return newBytes(runtime, bytes).buffer;
    },
  };
}
