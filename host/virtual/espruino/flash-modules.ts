import { latin1toString } from "@exodus/bytes/single-byte.js";
import type { FlashMemory } from "./flash-memory.ts";
import { newBytes } from "./memory-functions.ts";
import { bytesOf, owe, type Runtime } from "./runtime.ts";
import type { Storage } from "./storage.ts";

/** `require("Flash")`. */
export function flashModule(runtime: Runtime, flash: FlashMemory): object {
  return {
    erasePage(address: number): void {
      if (!Number.isInteger(address)) throw new Error("Address should be an integer");
      runtime.meter.pay(runtime.spec.costs.nativeCall);
      flash.erasePage(address);
    },
    write(data: unknown, address: number): void {
      const bytes = bytesOf(data);
      owe(runtime, bytes.length);
      runtime.meter.pay();
      flash.write(address, bytes);
    },
    read(length: number, address: number): Uint8Array | undefined {
      owe(runtime, length / 8);
      return length > 0 ? newBytes(runtime, flash.view(address, length)) : undefined;
    },
  };
}

/** `require("Storage")`. Each string that it reads goes into `mapped`, with its address. */
export function storageModule(
  runtime: Runtime,
  storage: Storage,
  flash: FlashMemory,
  mapped: Map<string, number>,
): object {
  const paid =
    <Values extends unknown[]>(action: (...values: Values) => unknown) =>
    (...values: Values): unknown => {
      runtime.meter.pay(2 * runtime.spec.costs.nativeCall);
      return action(...values);
    };
  return {
    list: paid(() => storage.list()),
    erase: paid((name: string) => storage.erase(name)),
    getFree: paid(() => storage.freeBytes()),
    eraseAll: paid(() => storage.eraseAll()),
    write: paid((name: string, data: unknown, offset?: number, size?: number) => {
      storage.write(name, bytesOf(data), offset, size);
      return true;
    }),
    read: paid((name: string, offset: number = 0, length: number = 0) => {
      const file = storage.find(name);
      if (!file) return undefined;
      const available = Math.max(0, file.size - offset);
      const text = latin1toString(
        flash.view(file.address + offset, length > 0 ? Math.min(length, available) : available),
      );
      mapped.set(text, file.address + offset);
      return text;
    }),
  };
}
