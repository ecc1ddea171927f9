// npm run upload:ram -- PORT [BUNDLE]: sends a bundle to a board's RAM with the Espruino CLI, and starts it.

import { execFile, execSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { crc32 } from "node:zlib";

const CHUNK_BYTES = 1024;
const SUCCESS = "framestick: CRC holds";
/** Time for the host to get the verdict before the firmware takes USB over. */
const START_DELAY_MS = 1000;
const TIMEOUT_MS = 120_000;

const CLI_VERSION = "0.1.67";

/**
 * Installs the CLI on first use. As a devDependency it would bring its optional Bluetooth and WebRTC packages, which
 * need a compiler. From inside our node_modules it finds our serialport.
 */
function espruinoCli(): string {
  const prefix = `node_modules/.cache/espruino-${CLI_VERSION}`;
  const cli = `${prefix}/node_modules/espruino/bin/espruino-cli.js`;
  if (!existsSync(cli))
    execSync(`npm install --prefix ${prefix} --omit=optional --ignore-scripts espruino@${CLI_VERSION}`);
  return cli;
}

/** The CLI exits with 0 whatever happens, so the board itself checks the text, and runs it only if it is whole. */
function checkedUpload(code: Buffer): string {
  const lines = ['var bundle="";'];
  for (let offset = 0; offset < code.length; offset += CHUNK_BYTES)
    lines.push(`bundle+=atob("${code.toString("base64", offset, offset + CHUNK_BYTES)}");`);
  const start = `print(atob("${btoa(SUCCESS)}"));setTimeout(bundle,${START_DELAY_MS});`;
  return [...lines, `if(E.CRC32(bundle)===${crc32(code)}){${start}}`, "bundle=undefined;", ""].join("\n");
}

const [port, bundle = "dist/firmware/pico.js"] = process.argv.slice(2);
if (!port) {
  console.error("Usage: npm run upload:ram -- PORT [BUNDLE]");
  process.exit(2);
}

const folder = mkdtempSync(join(tmpdir(), "framestick-"));
const script = join(folder, "upload.js");
// The two URLs keep it off the web. A reset would run `.boot0`, and start the firmware that is in flash.
const settings = { BOARD_JSON_URL: folder, MODULE_URL: folder, RESET_BEFORE_SEND: false, SET_TIME_ON_WRITE: false };
try {
  writeFileSync(script, checkedUpload(readFileSync(bundle)));
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [
      espruinoCli(),
      ...["--no-ble", "--board", "build/firmware/espruino-cli-board.json", "--port", port],
      ...Object.entries(settings).flatMap(([name, value]) => ["--config", `${name}=${JSON.stringify(value)}`]),
      script,
    ],
    { timeout: TIMEOUT_MS },
  );
  if (stdout.includes(SUCCESS)) console.log(`Uploaded ${bundle} to ${port}, and its CRC holds.`);
  else {
    console.error(`${stdout}\nThe board did not confirm the bundle's CRC, and has not started it.`);
    process.exitCode = 1;
  }
} finally {
  rmSync(folder, { recursive: true });
}
