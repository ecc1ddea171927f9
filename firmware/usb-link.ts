import { type Handlers, Link } from "./link.ts";

/** A host that has gone leaves the board at Espruino's prompt, where the next one expects it. */
const IDLE_MS = 3000;
const TICK_MS = 100;

/** Serves the link on Espruino's own USB serial port, in place of its prompt, for as long as a host talks. */
export function serveOverUsb(handlers: Handlers): void {
  const link = new Link({ send: (line) => USB.write(line), setBaudRate: () => undefined }, handlers);
  const timer = setInterval(() => {
    link.tick(TICK_MS);
    if (link.silentMs > IDLE_MS) leave();
  }, TICK_MS);
  const leave = (): void => {
    clearInterval(timer);
    USB.removeAllListeners("data");
    E.setConsole(USB, { force: false });
  };
  link.onOtherLine = (line) => {
    if (line.trim().endsWith("//repl")) leave();
  };
  // With no console, no byte can be taken for Ctrl-C.
  E.setConsole(null, { force: true });
  USB.on("data", (data) => link.receive(data));
}
