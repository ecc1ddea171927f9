import type { Board } from "../board.ts";
import type { Serial } from "../serial.ts";
import { RestartError, SwiccLink } from "./link.ts";
import { SWICC, TWICC } from "./models.ts";
import { SwiccBoard } from "./swicc-board.ts";

async function answersId(link: SwiccLink): Promise<boolean> {
  try {
    await link.serial.setBaudRate(link.model.baudRate);
  } catch {
    // The adapter does not offer this model's rate.
    return false;
  }
  // The command's "+" discards whatever junk came before it, where a line end would have it carried out.
  link.send("ID");
  try {
    return (await link.listen((line) => line.trimEnd().endsWith(`+${link.model.title}`) || undefined)) ?? false;
  } catch (error) {
    if (error instanceof RestartError) return false;
    throw error;
  }
}

/** Asks at each model's baud rate, twice. When neither answers, the port is left at the rate that it had. */
export async function detectSwicc(serial: Serial): Promise<Board | undefined> {
  const { baudRate } = serial;
  for (const model of [SWICC, TWICC, SWICC, TWICC]) {
    const link = new SwiccLink(serial, model);
    if (await answersId(link)) return new SwiccBoard(link);
  }
  await serial.setBaudRate(baudRate);
  return undefined;
}
