import { latin1toString } from "@exodus/bytes/single-byte.js";
import { FILE_HEADER_BYTES } from "../../../core/boards/flash-layout.ts";
import type { FlashMemory } from "./flash-memory.ts";
import { RuleViolation } from "./machine.ts";
import { bytesOf } from "./runtime.ts";

export interface StorageEntry {
  /** Empty once the file is erased. */
  name: string;
  address: number;
  size: number;
}

const SIZE_BYTES = 4;
const aligned = (bytes: number): number => Math.ceil(bytes / 4) * 4;

/** Espruino's Storage, in its own format (jsflash.c): each file is its size, its name in 28 bytes, and its data. */
export class Storage {
  private readonly start: number;
  private readonly end: number;

  constructor(private readonly flash: FlashMemory) {
    this.start = flash.spec.storageAddress;
    this.end = this.start + flash.spec.storageBytes;
  }

  list(): string[] {
    return this.scan().files.flatMap(({ name }) => name || []);
  }

  /** What lies beyond the last file. Erased files still take their room. */
  freeBytes(): number {
    return this.end - this.scan().free;
  }

  find(name: string): StorageEntry | undefined {
    return this.scan().files.find((file) => file.name === name);
  }

  read(file: StorageEntry): string {
    return latin1toString(this.flash.view(file.address, file.size));
  }

  write(name: string, data: Uint8Array, offset = 0, wantedSize = 0): void {
    const size = wantedSize || data.length;
    if (size === 0) throw new Error("Can't create zero length file");
    let file = this.find(name);
    if (offset === 0 && !(file?.size === size && this.flash.isErased(file.address, size))) {
      if (file && this.read(file) === latin1toString(data)) return;
      this.erase(name);
      file = this.create(name, size);
    }
    if (!file) throw new Error("Unable to find or create file");
    if (offset + data.length > file.size) throw new Error("Too much data for file size");
    if (!this.flash.isErased(file.address + offset, data.length))
      throw new Error("File already written with different data");
    this.flash.write(file.address + offset, data);
  }

  erase(name: string): void {
    const file = this.find(name);
    if (file) this.flash.write(file.address - FILE_HEADER_BYTES + SIZE_BYTES, new Uint8Array(4));
  }

  eraseAll(): void {
    const { pageBytes } = this.flash.spec;
    for (let page = this.start; page < this.end; page += pageBytes)
      if (!this.flash.isErased(page, pageBytes)) this.flash.erasePage(page);
  }

  /** At power-up Espruino erases a bank in which the files are followed by anything but erased flash. */
  eraseIfCorrupt(): void {
    const { files, free } = this.scan();
    const checked = files.length === 0 ? this.end - free : Math.min(FILE_HEADER_BYTES, this.end - free);
    if (!this.flash.isErased(free, checked)) this.eraseAll();
  }

  private create(name: string, size: number): StorageEntry | undefined {
    const { files, free } = this.scan();
    const lacking = free + FILE_HEADER_BYTES + aligned(size) - this.end;
    if (lacking > 0) {
      const trash = files.reduce((sum, file) => sum + (file.name ? 0 : file.size), 0);
      if (trash > lacking) throw new RuleViolation("Storage would compact itself, which a power cut makes fatal");
      return undefined;
    }
    const header = new Uint8Array(FILE_HEADER_BYTES);
    new DataView(header.buffer).setUint32(0, size, true);
    header.set(bytesOf(name.slice(0, FILE_HEADER_BYTES - SIZE_BYTES)), SIZE_BYTES);
    this.flash.write(free, header);
    return { name, address: free + FILE_HEADER_BYTES, size };
  }

  private scan(): { files: StorageEntry[]; free: number } {
    const files: StorageEntry[] = [];
    let free = this.start;
    while (free + FILE_HEADER_BYTES <= this.end) {
      const header = this.flash.view(free, FILE_HEADER_BYTES);
      const [address, size] = [free + FILE_HEADER_BYTES, header[0] | (header[1] << 8) | (header[2] << 16)];
      if (size === 0 || address + size > this.end) break;
      files.push({ name: latin1toString(header.subarray(SIZE_BYTES)).split("\0")[0], address, size });
      free = address + aligned(size);
    }
    return { files, free };
  }
}
