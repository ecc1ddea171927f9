// Pads for a page in Chromium, which has no way to emulate one.

import { answerPro } from "../../../core/consoles/switch/pads/pro-protocol.ts";

/** Replaces the Gamepad API. In the page, `movePad({ axes, pressed })` moves it, and `movePad(null)` pulls it. */
export function installFakeGamepad(page, { mapping = "standard", id = "Test pad (STANDARD GAMEPAD)" } = {}) {
  return page.addInitScript(
    ({ mapping, id }) => {
      let pad = null;
      navigator.getGamepads = () => [null, pad];
      window.movePad = (state) => {
        const buttons = Array.from({ length: 18 }, (_, index) => ({ pressed: state?.pressed?.includes(index) }));
        const axes = [0, 1, 2, 3].map((axis) => state?.axes?.[axis] ?? 0);
        pad = state && { id, mapping, index: 1, connected: true, timestamp: performance.now(), axes, buttons };
      };
    },
    { mapping, id },
  );
}

/**
 * Replaces WebHID with a wired Pro Controller that answers as our own pad does. In the page, `reportPro(controls)`
 * sends a full report that begins with those bytes, and `pullPro()` unplugs it.
 */
export async function installFakeProController(page) {
  await page.exposeFunction("answerPro", (packet) => answerPro(packet, [1, 2, 3, 4, 5, 6]));
  await page.addInitScript(() => {
    const hid = new EventTarget();
    const receive = ([reportId, ...bytes]) => {
      const data = new Uint8Array(63);
      data.set(bytes.map((byte) => (byte > 255 ? 0 : byte)));
      device.oninputreport?.({ reportId, data: new DataView(data.buffer), timeStamp: performance.now() });
    };
    const device = {
      productName: "Pro Controller",
      opened: false,
      collections: [{ outputReports: [{ items: [{ reportSize: 8, reportCount: 63 }] }] }],
      open: async () => (device.opened = true),
      close: async () => (device.opened = false),
      async sendReport(id, data) {
        if (!device.opened || data.length !== 63) throw new Error("Failed to write the report.");
        const reply = await window.answerPro([id, ...data]);
        if (reply) receive(reply);
      },
    };
    hid.requestDevice = async () => [device];
    Object.defineProperty(navigator, "hid", { value: hid });
    window.reportPro = (controls) => receive([0x30, 0, 0x91, ...controls]);
    window.pullPro = () => hid.dispatchEvent(Object.assign(new Event("disconnect"), { device }));
  });
}
