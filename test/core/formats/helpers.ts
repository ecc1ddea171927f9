import { parseScript } from "../../../core/formats/read.ts";
import { writeScript } from "../../../core/formats/write.ts";

export const planOf = async (text, options = {}) => (await parseScript(text, "script", options)).plan;

/** Each frame as nx-TAS spells it, without its number, `KEY_` or sticks at rest on the right. */
async function framesOf(text, options = {}) {
  const { data } = await writeScript(await planOf(text, options), "nx-tas");
  return data
    .split("\n")
    .slice(0, -1)
    .map((line) => line.replace(/^\d+ |KEY_|( 0;0)+$/g, "").replace("NONE", "-"));
}

export const spelled = async (text, options = {}) => (await framesOf(text, options)).join(", ");

/** Frame 1 has B, ZL and a stick; frame 3 has a downward shake. */
export function lunaKitScript() {
  const bytes = Buffer.alloc(284 + 2 * 148);
  bytes.write("BOOB");
  for (const [at, value] of Object.entries({ 4: 2, 284: 1, 292: 0b110, 432: 3 })) bytes.writeUInt32LE(value, +at);
  for (const [at, value] of Object.entries({ 296: 23169 / 32767, 300: -1, 464: 3, 520: 3 }))
    bytes.writeFloatLE(value, +at);
  return bytes;
}
