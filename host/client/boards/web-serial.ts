import type { Transport, TransportOptions, TransportPort } from "./connection.ts";

/** What is used of the browser's `SerialPort`. */
export interface WebSerialPort {
  /** A framing error or an overrun ends this stream, and a new one takes its place. Null once the device is lost. */
  readonly readable: ReadableStream<Uint8Array> | null;
  readonly writable: WritableStream<Uint8Array> | null;
  open(options: { baudRate: number; bufferSize: number }): Promise<void>;
  close(): Promise<void>;
}

/** The default of 255 bytes fills in 3 ms at the fastest rate. */
const BUFFER_BYTES = 65536;

/** The port from one `open` to its `close`. */
async function openOnce(
  port: WebSerialPort,
  { baudRate, onData, onDisconnect }: TransportOptions,
): Promise<Omit<TransportPort, "setBaudRate">> {
  await port.open({ baudRate, bufferSize: BUFFER_BYTES });
  const writer = port.writable?.getWriter();
  let reader: ReadableStreamDefaultReader<Uint8Array> | undefined;
  let isClosing = false;
  const read = async (): Promise<void> => {
    for (let ended: unknown; !isClosing && port.readable && port.readable !== ended; ) {
      ended = port.readable;
      reader = port.readable.getReader();
      try {
        for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) onData(chunk.value);
      } catch {
        // The link notices what was lost, and asks again.
      }
      reader.releaseLock();
    }
    if (!isClosing) onDisconnect();
  };
  const reading = read();
  return {
    write: async (bytes) => writer?.write(bytes),
    async close(): Promise<void> {
      isClosing = true;
      // A port refuses to close while a stream is locked. Closing the writer first sends what it still holds.
      await Promise.allSettled([writer?.close(), reader?.cancel(), reading]);
      writer?.releaseLock();
      // A lost device has closed already.
      await port.close().catch(() => undefined);
    },
  };
}

/** Web Serial changes rate only by closing and opening again. That loses the bytes between, and may reset an ESP32. */
export function webSerialTransport(port: WebSerialPort): Transport {
  return {
    async open(options: TransportOptions): Promise<TransportPort> {
      let rate: number | undefined = options.baudRate;
      let opened: Awaited<ReturnType<typeof openOnce>> | undefined = await openOnce(port, options).catch(() => {
        throw new Error(
          "another tab or program has it open, it was unplugged, or you may not use it (on Linux, join the `dialout` group)",
        );
      });
      const close = async (): Promise<void> => {
        const closing = opened;
        opened = rate = undefined;
        await closing?.close();
      };
      let changing = Promise.resolve();
      return {
        write: async (bytes) => opened?.write(bytes),
        setBaudRate(baudRate: number): Promise<void> {
          const change = async (): Promise<void> => {
            await close();
            opened = await openOnce(port, { ...options, baudRate }).catch((error) => {
              // It has opened at that rate before, so it was unplugged, or taken, while it was closed.
              if (baudRate === options.baudRate) options.onDisconnect();
              throw error;
            });
            rate = baudRate;
          };
          if (baudRate !== rate) changing = change();
          return changing;
        },
        close: () => changing.then(close, close),
      };
    },
  };
}
