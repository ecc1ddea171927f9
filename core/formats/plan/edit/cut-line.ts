import { clamp } from "../../../numbers.ts";
import type { StickName } from "../../../plan/frames.ts";
import type { Dialect } from "../dialect.ts";
import { type LineInputs, type MovingStick, rampPath } from "../inputs.ts";
import type { InputSpeller } from "../spell-frames.ts";
import type { HeldInputs } from "../timeline.ts";
import { type InputText, inputTexts, partOfCount } from "./line-text.ts";
import type { OwnSticks } from "./new-frames.ts";

/** Enough for any stick value, yet short where a ramp's share is a round number. */
const rounded = (value: number): number => Number(value.toFixed(6));

interface Piece {
  count: number;
  inputs: string;
}

/** A line that plays frames, from which stretches are taken as lines of their own. */
export class CutLine {
  /** Whether a moving stick had to be written frame by frame. */
  isSpelledOut = false;
  readonly sticks: OwnSticks = {};
  private readonly countText: string;
  private readonly texts: InputText[];

  constructor(
    code: string,
    private readonly inputs: LineInputs,
    private readonly count: number,
    private readonly dialect: Dialect,
    private readonly speller: InputSpeller,
    private readonly held: HeldInputs,
  ) {
    const { lead, inputs: texts } = inputTexts(code, dialect);
    const waits = texts[0]?.word === "wait";
    this.countText = waits ? lead || texts[0].text.slice("wait".length).trim() : lead;
    this.texts = waits ? [] : texts;
    for (const { stick, text } of this.texts) if (stick) this.sticks[stick] = { path: inputs[stick], text };
  }

  /** The line's own frames from `from` up to `to`, which now start on `frame`. One stretch can keep the count's variable. */
  stretch(from: number, to: number, frame: number, keepsVariable: boolean): string[] {
    const pieces: Piece[] = [];
    this.addPieces(from, to, frame, pieces);
    const isWhole = keepsVariable && pieces.length === 1;
    return pieces.map(
      ({ count, inputs }) => `${isWhole ? partOfCount(this.countText, this.count, count) : count} ${inputs || "wait"}`,
    );
  }

  /** Halves the frames until each part can be one line. */
  private addPieces(from: number, to: number, frame: number, pieces: Piece[]): void {
    const count = to - from;
    const spelled = this.texts.map(({ stick, text }) => {
      const path = stick && this.inputs[stick];
      if (!stick || typeof path !== "function") return text;
      return count === 1 ? this.single(stick, path, frame) : this.ramp(text, path, from, count);
    });
    const inputs = spelled.filter(Boolean).join(" ");
    const last = pieces.at(-1);
    if (spelled.includes(undefined)) {
      const half = count >> 1;
      this.addPieces(from, from + half, frame, pieces);
      this.addPieces(from + half, to, frame + half, pieces);
    } else if (count === 1 && last?.inputs === inputs) last.count++;
    else pieces.push({ count, inputs });
  }

  private single(stick: StickName, path: MovingStick, frame: number): string {
    this.isSpelledOut ||= !path.ramp;
    return this.speller.stick(stick, frame, this.held[stick] !== undefined).trim();
  }

  /** Undefined unless one input gives exactly these frames of the path. */
  private ramp(text: string, path: MovingStick, from: number, count: number): string | undefined {
    const { ramp } = path;
    const fits = (part: MovingStick): boolean => {
      for (let index = 0; index < count; index++) {
        const [got, due] = [part(index, count), path(from + index, this.count)];
        if (got[0] !== due[0] || got[1] !== due[1]) return false;
      }
      return true;
    };
    if (!ramp) return undefined;
    const [, word, angle, rest] = /^([a-z]+)\s*(.*?)\s*((?<![$\w])(?:radius|step|to)\b.*)$/is.exec(text) ?? [];
    for (const round of [rounded, Number])
      if ("step" in ramp) {
        const turned = round(from * ramp.step);
        const isComputed = angle.includes("$") || from === 0;
        const first = isComputed ? ramp.first + turned : round((ramp.first + turned) % 360);
        const start = isComputed ? `${angle}${turned > 0 ? "+" : ""}${turned || ""}` : first;
        if (fits(rampPath({ ...ramp, first }, this.dialect))) return `${word} ${start} ${rest}`;
      } else {
        const at = (index: number, start: number, end: number): number =>
          round(start + ((end - start) * index) / (this.count - 1));
        const [first, last] = [from, from + count - 1].map((index) => at(index, ramp.first, ramp.last));
        const [radius, lastRadius] = [from, from + count - 1].map((index) =>
          clamp(at(index, ramp.radius, ramp.lastRadius), 0, 1),
        );
        if (fits(rampPath({ first, radius, last, lastRadius }, this.dialect)))
          return `${word} ${first}${radius === 1 ? "" : ` radius ${radius}`} to ${last}${lastRadius === radius ? "" : ` radius ${lastRadius}`}`;
      }
    return undefined;
  }
}
