export function concatBytes(chunks: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(chunks.reduce((length, chunk) => length + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return bytes;
}

/** Bytes from pairs of hex digits, with or without spaces between them. */
export function bytesOfHex(hex: string): number[] {
  return (hex.match(/\S\S/g) ?? []).map((pair) => Number.parseInt(pair, 16));
}
