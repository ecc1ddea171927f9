import { InputError } from "../../errors.ts";

/**
 * Tells a second player from a mistyped frame number. Player 2 either follows player 1, with the numbering
 * started again, or has every second line, as the TSV-TAS compiler writes it.
 */
export class PlayerSplitter {
  private layout: "alone" | "restarted" | "paired" = "alone";
  private count = 0;
  private first = -1;
  private last = -1;
  private lastLine = 0;
  private secondLine?: number;

  constructor(private readonly file: string) {}

  playerOf(frame: number, line: number): 1 | 2 {
    const previous = this.last;
    const index = this.count++;
    this.last = frame;
    this.lastLine = line;
    if (index === 0) this.first = frame;
    if (this.layout === "paired" && index % 2 === 1) {
      if (frame !== previous) this.refuseUnpaired();
      return 2;
    }
    if (frame > previous) return this.layout === "restarted" ? 2 : 1;
    const restarts = frame <= Math.max(this.first, 1) && frame < previous;
    if (this.layout !== "alone" || !(restarts || (index === 1 && frame === previous)))
      throw new InputError({ file: this.file, line }, `frame ${frame} follows frame ${previous}: numbers must rise`);
    this.layout = restarts ? "restarted" : "paired";
    this.secondLine = line;
    return 2;
  }

  /** The line on which player 2 starts, if there is one. */
  finish(): number | undefined {
    if (this.layout === "paired" && this.count % 2 === 1) this.refuseUnpaired();
    return this.secondLine;
  }

  private refuseUnpaired(): never {
    const reason = `frame ${this.first} is given twice, as for two players, but by line ${this.lastLine} a frame is given once`;
    throw new InputError({ file: this.file, line: this.secondLine }, reason);
  }
}
