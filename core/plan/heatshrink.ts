// The LZSS bit stream of Espruino's built-in `heatshrink` module: a 1 and a literal byte, or a 0, a distance and a
// length. It is the only decompressor that runs at native speed on the boards.

const DISTANCE_BITS = 8;
const LENGTH_BITS = 6;
const WINDOW = 1 << DISTANCE_BITS;
const LONGEST = 1 << LENGTH_BITS;
const LITERAL_COST = 9;
const COPY_COST = 1 + DISTANCE_BITS + LENGTH_BITS;
const HASH_SIZE = 1024;

function longestMatches(data: Uint8Array): { lengths: Uint8Array; distances: Uint16Array } {
  const lengths = new Uint8Array(data.length);
  const distances = new Uint16Array(data.length);
  const latest = new Int32Array(HASH_SIZE).fill(-WINDOW - 1);
  const earlier = new Int32Array(data.length);
  for (let at = 0; at < data.length - 1; at++) {
    const hash = (data[at] * 37 + data[at + 1]) % HASH_SIZE;
    const most = Math.min(LONGEST, data.length - at);
    for (let from = latest[hash]; at - from <= WINDOW && lengths[at] < most; from = earlier[from]) {
      if (data[from + lengths[at]] !== data[at + lengths[at]]) continue;
      let length = 0;
      while (length < most && data[from + length] === data[at + length]) length++;
      if (length <= lengths[at]) continue;
      lengths[at] = length;
      distances[at] = at - from;
    }
    earlier[at] = latest[hash];
    latest[hash] = at;
  }
  return { lengths, distances };
}

export function compress(data: Uint8Array): Uint8Array {
  const { lengths, distances } = longestMatches(data);
  // From the end backward, keep a copy only where it beats a literal.
  const bitsToEnd = new Int32Array(data.length + 1);
  for (let at = data.length - 1; at >= 0; at--) {
    const literal = LITERAL_COST + bitsToEnd[at + 1];
    const copy = lengths[at] > 1 ? COPY_COST + bitsToEnd[at + lengths[at]] : Infinity;
    bitsToEnd[at] = Math.min(literal, copy);
    if (literal < copy) lengths[at] = 0;
  }

  const packed = new Uint8Array(Math.ceil(bitsToEnd[0] / 8));
  let position = 0;
  const put = (value: number, bits: number): void => {
    for (let bit = bits - 1; bit >= 0; bit--, position++)
      packed[position >> 3] |= ((value >> bit) & 1) << (7 - (position & 7));
  };
  for (let at = 0; at < data.length; at += lengths[at] || 1)
    if (lengths[at]) put(((distances[at] - 1) << LENGTH_BITS) | (lengths[at] - 1), COPY_COST);
    else put(0x100 | data[at], LITERAL_COST);
  return packed;
}

export function decompress(packed: Uint8Array): Uint8Array {
  const data: number[] = [];
  const end = 8 * packed.length;
  let position = 0;
  const take = (bits: number): number => {
    let value = 0;
    for (let bit = 0; bit < bits; bit++, position++)
      value = (value << 1) | ((packed[position >> 3] >> (7 - (position & 7))) & 1);
    return value;
  };
  while (end - position >= LITERAL_COST) {
    if (take(1)) data.push(take(8));
    else if (end - position >= COPY_COST - 1) {
      const distance = take(DISTANCE_BITS) + 1;
      // The decoder's window starts as zeros.
      for (let left = take(LENGTH_BITS); left >= 0; left--) data.push(data[data.length - distance] ?? 0);
    } else break;
  }
  return Uint8Array.from(data);
}
