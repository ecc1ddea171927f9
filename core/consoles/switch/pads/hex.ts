/** Bytes from pairs of hex digits, with or without spaces between them. */
export function bytesOfHex(hex: string): number[] {
  return (hex.match(/\S\S/g) ?? []).map((pair) => Number.parseInt(pair, 16));
}
