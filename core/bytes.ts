export function concatArrays<Values extends ArrayLike<number> & { set(values: ArrayLike<number>, at: number): void }>(
  Type: new (length: number) => Values,
  chunks: readonly ArrayLike<number>[],
): Values {
  const joined = new Type(chunks.reduce((length, chunk) => length + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    joined.set(chunk, at);
    at += chunk.length;
  }
  return joined;
}

export function concatBytes(chunks: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  return concatArrays<Uint8Array<ArrayBuffer>>(Uint8Array, chunks);
}

/** Bytes from pairs of hex digits, with or without spaces between them. */
export function bytesOfHex(hex: string): number[] {
  return (hex.match(/\S\S/g) ?? []).map((pair) => Number.parseInt(pair, 16));
}
