import { concatBytes } from "../../bytes.ts";

export interface Gzip {
  compress(bytes: Uint8Array): Promise<Uint8Array>;
  /** Rejects when the stream is damaged, or holds more than `maxBytes`. */
  decompress(bytes: Uint8Array, maxBytes: number): Promise<Uint8Array>;
}

async function transform(bytes: Uint8Array, stream: CompressionStream, maxBytes = Infinity): Promise<Uint8Array> {
  const reader = new Blob([bytes as Uint8Array<ArrayBuffer>]).stream().pipeThrough<Uint8Array>(stream).getReader();
  const chunks: Uint8Array[] = [];
  for (let length = 0; length <= maxBytes; ) {
    const { done, value } = await reader.read();
    if (done) return concatBytes(chunks);
    chunks.push(value);
    length += value.length;
  }
  await reader.cancel();
  throw new RangeError(`it unpacks to more than ${maxBytes} bytes`);
}

export const webGzip: Gzip = {
  compress: (bytes) => transform(bytes, new CompressionStream("gzip")),
  decompress: (bytes, maxBytes) => transform(bytes, new DecompressionStream("gzip"), maxBytes),
};
