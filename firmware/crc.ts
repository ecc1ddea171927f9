/** `E.CRC32` as a plain function, which is how core takes it. */
export function crc32(text: string): number {
  return E.CRC32(text);
}
