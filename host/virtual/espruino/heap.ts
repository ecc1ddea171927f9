import type { Bus } from "./machine.ts";
import type { Meter } from "./meter.ts";
import type { EspruinoSpec } from "./spec.ts";

/** What the interpreter and a running call use themselves. */
const RESERVED_VARIABLES = 250;
/** Smaller data is kept in a chain of variables, and has no address. */
const SMALLEST_FLAT_BYTES = 24;

interface Claim {
  address: number;
  length: number;
}

/**
 * Espruino's memory, as far as it can be followed from outside. Data made while a script loads, and data whose address
 * was taken, stays for good. Other data must fit beside that, and breaks up the free list until the next collection.
 */
export class Heap {
  /** Set while a script's top level runs. */
  loading = false;
  private used = RESERVED_VARIABLES;
  private readonly kept = new WeakSet<ArrayBufferLike>();
  private readonly addresses = new WeakMap<ArrayBufferLike, number>();
  private readonly claims: Claim[] = [];

  constructor(
    private readonly spec: EspruinoSpec["heap"],
    private readonly meter: Meter,
    private readonly bus: Bus,
  ) {
    this.keep(0);
  }

  get usage(): { free: number; usage: number; total: number; blocksize: number } {
    const { variables, bytesPerVariable } = this.spec;
    return { free: variables - this.used, usage: this.used, total: variables, blocksize: bytesPerVariable };
  }

  allocate(bytes: number, buffer?: ArrayBufferLike): void {
    if (buffer && this.loading) {
      this.kept.add(buffer);
      this.keep(bytes);
    } else if (bytes >= SMALLEST_FLAT_BYTES) this.meter.garbage += this.variablesFor(bytes);
  }

  keep(bytes: number): void {
    this.used += this.variablesFor(bytes);
    this.meter.freeVariables = this.spec.variables - this.used;
  }

  /** From here on the data lives on the bus, where only `peek`, `poke` and `E.memoryArea` see it. */
  addressOf(buffer: ArrayBufferLike): number {
    const length = buffer.byteLength;
    if (length < SMALLEST_FLAT_BYTES) return 0;
    const known = this.addresses.get(buffer);
    if (known) return known;
    if (!this.kept.has(buffer)) this.keep(length);
    const last = this.claims.at(-1) ?? { address: this.spec.address, length: RESERVED_VARIABLES * 4 };
    // Espruino aligns flat data to four bytes and no more.
    const address = ((last.address + last.length + 15) & ~7) + 4;
    this.claims.push({ address, length });
    this.addresses.set(buffer, address);
    this.bus.claim(address, length);
    this.bus.view(address, length).set(new Uint8Array(buffer));
    return address;
  }

  /** Whether a range is in the heap. There, it must lie in data whose address was taken. */
  holds(address: number, length: number): boolean {
    const { address: start, variables, bytesPerVariable } = this.spec;
    if (address + length <= start || address >= start + variables * bytesPerVariable) return false;
    for (const claim of this.claims)
      if (address >= claim.address && address + length <= claim.address + claim.length) return true;
    this.meter.violate(`${length} bytes at 0x${address.toString(16)} are the interpreter's own memory`);
  }

  private variablesFor(bytes: number): number {
    const needed = 1 + Math.ceil(bytes / this.spec.bytesPerVariable);
    if (needed > this.spec.variables - this.used) this.meter.violate(`out of memory: no room for ${bytes} bytes`);
    return needed;
  }
}
