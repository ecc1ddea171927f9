import { NEXT_PIECE, PIECE_FOLLOWS, USB_PIECE_CHARS } from "../core/link/packet.ts";
import { type Handlers, Link } from "./link.ts";

/** A host that has gone leaves the board at Espruino's prompt, where the next one expects it. */
const IDLE_MS = 3000;
const TICK_MS = 100;

/** Serves the link on Espruino's own USB serial port, in place of its prompt, for as long as a host talks. */
export function serveOverUsb(handlers: Handlers): void {
  let reply = "";
  let sent = 0;
  const sendPiece = (): void => {
    const piece = reply.substr(sent, USB_PIECE_CHARS);
    sent += piece.length;
    // A host that read a piece of an abandoned reply asks once too often. Any write moves on what is held back.
    USB.write(sent < reply.length ? `${piece}${PIECE_FOLLOWS}\n` : piece || "\n");
  };
  const send = (line: string): void => {
    // USB loses nothing, so a host that asks again has yet to read the answer, and a second would pile up behind it.
    if (line === reply) return;
    reply = line;
    sent = 0;
    sendPiece();
  };
  const link = new Link({ send, setBaudRate: () => undefined }, handlers);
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
    if (line.endsWith(NEXT_PIECE)) {
      link.silentMs = 0;
      sendPiece();
    } else if (line.trim().endsWith("//repl")) leave();
  };
  // With no console, no byte can be taken for Ctrl-C.
  E.setConsole(null, { force: true });
  USB.on("data", (data) => link.receive(data));
}
