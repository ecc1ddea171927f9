// Files in raw flash pages. Each has one page for its header, which is written last and erased first, and which
// carries a CRC. So a power cut leaves every file either whole or absent, and no page is ever moved.

import { PAGE_BYTES } from "../core/boards/flash-layout.ts";
import type { FileEntry, FileKind } from "../core/link/messages.ts";
import { openPacket, sealPacket } from "../core/link/packet.ts";
import { fileCheck, STORE_VERSION, type StoredFile } from "../core/link/stored-file.ts";
import { crc32 } from "./crc.ts";

const MAX_HEADER_BYTES = 1024;
const HEADER_START = 0x2f;

const flash = require("Flash");

export interface FlashArea {
  address: number;
  length: number;
}

export class Store {
  /** Oldest first. */
  files: StoredFile[];
  private creating?: StoredFile;
  private written = 0;
  private headerIsErased = false;
  private order = 0;
  /** The pages that no file has. The one being written takes the first ones. */
  private free: number[];

  constructor(
    private readonly area: FlashArea,
    private readonly crcOfMemory: (address: number, length: number) => number,
  ) {
    this.files = [];
    this.free = [];
    const used = new Uint8Array(area.length / PAGE_BYTES);
    for (let page = 0; page < used.length; page++) {
      if (peek8(this.addressOf(page)) !== HEADER_START) continue;
      const text = E.memoryArea(this.addressOf(page), MAX_HEADER_BYTES);
      const header = openPacket<StoredFile>(text, text.indexOf("\n"), crc32);
      if (!header) continue;
      this.add(header.fields);
      for (const taken of header.fields.pages) used[taken] = 1;
    }
    for (let page = 0; page < used.length; page++) if (!used[page]) this.free.push(page);
  }

  /** The newest file of that kind, and of that name if one is given. */
  find<About>(kind: FileKind, name?: string): StoredFile<About> | undefined {
    const matches = this.files.filter((file) => file.entry.kind === kind && (!name || file.entry.name === name));
    return matches.pop() as StoredFile<About> | undefined;
  }

  /** What one more file can hold, if it is positive. Its header takes a page, and one is kept for a new calibration. */
  freeBytes(): number {
    return (this.free.length - 2) * PAGE_BYTES;
  }

  create(entry: FileEntry): void {
    if (entry.bytes ? entry.bytes > this.freeBytes() : this.free.length === 0) throw new Error("its flash is full");
    const pages = this.free.slice(0, 1 + Math.ceil(entry.bytes / PAGE_BYTES));
    this.creating = { version: STORE_VERSION, order: this.order + 1, entry, pages };
    this.written = 0;
    this.headerIsErased = false;
    if (entry.bytes === 0) this.commit(this.creating);
  }

  /** Takes one erase off the end of the file being written, at a time when there is nothing else to do. */
  eraseHeader(): void {
    if (!this.creating || this.headerIsErased) return;
    flash.erasePage(this.addressOf(this.creating.pages[0]));
    this.headerIsErased = true;
  }

  /** Whether the file with those details is the one being written: a later `create` takes its place. */
  isCreating(about: unknown): boolean {
    return this.creating ? this.creating.entry.about === about : false;
  }

  wantsMoreThan(data: string): boolean {
    return this.creating ? this.written + data.length < this.creating.entry.bytes : false;
  }

  append(data: string): void {
    const file = this.creating;
    if (!file || this.written + data.length > file.entry.bytes) throw new Error("no upload is under way");
    const offset = this.written % PAGE_BYTES;
    if (offset + data.length > PAGE_BYTES) {
      this.append(data.substr(0, PAGE_BYTES - offset));
      this.append(data.substr(PAGE_BYTES - offset));
      return;
    }
    const address = this.addressIn(file, this.written);
    if (!offset) flash.erasePage(address);
    flash.write(data, address);
    this.written += data.length;
    if (this.written === file.entry.bytes) this.commit(file);
  }

  read(file: StoredFile, from: number, length: number): string {
    const size = Math.min(length, file.entry.bytes - from, PAGE_BYTES - (from % PAGE_BYTES));
    if (size <= 0) return "";
    const text = E.memoryArea(this.addressIn(file, from), size);
    return size < length ? text + this.read(file, from + size, length - size) : text;
  }

  /** Throws unless the file is whole, and of a version that this firmware knows. */
  verify(file: StoredFile): void {
    if (file.version > STORE_VERSION) throw new Error(`${file.entry.name} was stored by newer firmware`);
    const check = fileCheck(file.entry.bytes, (from, length) =>
      this.crcOfMemory(this.area.address + file.pages[1 + from / PAGE_BYTES] * PAGE_BYTES, length),
    );
    if (check !== file.entry.crc) throw new Error(`${file.entry.name} is damaged in flash`);
  }

  /** Oldest first, so that a power cut cannot bring back a file that was replaced. */
  remove(kind: FileKind, name: string, keep?: StoredFile): void {
    this.files = this.files.filter((file) => {
      if (file === keep || file.entry.kind !== kind || file.entry.name !== name) return true;
      flash.erasePage(this.addressOf(file.pages[0]));
      this.free = this.free.concat(file.pages);
      return false;
    });
  }

  private commit(file: StoredFile): void {
    this.eraseHeader();
    this.creating = undefined;
    this.verify(file);
    flash.write(sealPacket(file, "", crc32), this.addressOf(file.pages[0]));
    this.free.splice(0, file.pages.length);
    this.add(file);
    this.remove(file.entry.kind, file.entry.name, file);
  }

  private add(file: StoredFile): void {
    this.files.splice(this.files.filter((other) => other.order < file.order).length, 0, file);
    this.order = Math.max(this.order, file.order);
  }

  private addressOf(page: number): number {
    return this.area.address + page * PAGE_BYTES;
  }

  private addressIn(file: StoredFile, offset: number): number {
    return this.area.address + file.pages[1 + ((offset / PAGE_BYTES) | 0)] * PAGE_BYTES + (offset % PAGE_BYTES);
  }
}
