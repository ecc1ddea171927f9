// A Web Serial port whose far end is a virtual board, in Node or in a page.

import { createRig } from "../../../host/virtual/rig.ts";

/**
 * Keeps the rules of the real one: it refuses a second `open`, and a `close` while a stream is locked. It uses nothing
 * around it, so that it can be sent to a page. `far` opens, writes and closes the wire.
 */
export function fakeSerialPort(far) {
  let isOpen = false;
  let isUnplugged = false;
  let readable = null;
  let writable = null;
  let source = null;
  const endStream = (name) => {
    source?.error(new DOMException("The stream ended.", name));
    readable = source = null;
  };
  return {
    get readable() {
      if (!isOpen || isUnplugged) return null;
      readable ??= new ReadableStream({
        start: (controller) => {
          source = controller;
        },
        cancel: () => {
          readable = source = null;
        },
      });
      return readable;
    },
    get writable() {
      if (!isOpen || isUnplugged) return null;
      writable ??= new WritableStream({
        write: (bytes) => (isUnplugged ? Promise.reject() : void far.write([...bytes])),
      });
      return writable;
    },
    async open({ baudRate, bufferSize = 255 }) {
      if (isOpen) throw new DOMException("The port is already open.", "InvalidStateError");
      if (isUnplugged || !(await far.open(baudRate))) throw new DOMException("Failed to open.", "NetworkError");
      [isOpen, this.bufferSize] = [true, bufferSize];
    },
    async close() {
      if (readable?.locked || writable?.locked) throw new TypeError("Cannot cancel a locked stream");
      isOpen = false;
      readable = writable = source = null;
      await far.close();
    },

    // What the far end and the test do to it.
    receive(bytes) {
      if (bytes.length > this.bufferSize) endStream("BufferOverrunError");
      else source?.enqueue(Uint8Array.from(bytes));
    },
    framingError: () => endStream("FramingError"),
    unplug() {
      isUnplugged = true;
      endStream("NetworkError");
    },
  };
}

/** The far end of a fake port. What the board sends while the port is closed is lost. */
export function farEnd(rig, receive, { reopen = async () => undefined } = {}) {
  let port = null;
  return {
    /** The rate of each `open`. */
    rates: [],
    isOpen: () => port !== null,
    async open(baudRate) {
      if (port) return false;
      if (this.rates.length > 0) await reopen();
      this.rates.push(baudRate);
      port = await rig.connection.transport.open({ baudRate, onData: receive });
      return true;
    },
    write: (bytes) => port?.write(Uint8Array.from(bytes)),
    async close() {
      await port?.close();
      port = null;
    },
  };
}

/**
 * A virtual board that keeps to the wall clock, as the page's link does. `prepare(page)` makes it the one port of that
 * page's `navigator.serial`, and of its global `fakePort`. It runs until `stop`.
 */
export function serialBoard(options = {}) {
  const rig = createRig(options);
  let page = null;
  const receive = (bytes) => page.evaluate((values) => fakePort.receive(values), [...bytes]).catch(() => undefined);
  const far = farEnd(rig, receive);
  let last = performance.now();
  const timer = setInterval(() => {
    const now = performance.now();
    rig.simulation.runFor(now - last);
    last = now;
  }, 2);
  const prepare = async (given) => {
    page = given;
    await page.exposeFunction("farEnd", (name, value) => far[name](value));
    await page.addInitScript(`{
      const __name = (value) => value;
      const call = (name) => (value) => farEnd(name, value);
      globalThis.fakePort = (${fakeSerialPort})({ open: call("open"), write: call("write"), close: call("close") });
      Object.defineProperty(navigator, "serial", { value: { requestPort: async () => fakePort } });
    }`);
  };
  return { rig, far, prepare, stop: () => clearInterval(timer) };
}
