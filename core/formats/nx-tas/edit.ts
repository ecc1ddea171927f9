import { SYSTEM_BUTTONS } from "../../consoles/switch/buttons.ts";
import type { Plan } from "../../games/index.ts";
import type { StickName } from "../../plan/frames.ts";
import type { SwitchPlan } from "../../plan/plan.ts";
import type { EditJob, Editor, LinePatch, PlayerEdit, Splice, TextEdit } from "../edit/editor.ts";
import { buttonsWithShakeKeys, dropMotion, dropStickBytes } from "../edit/fit.ts";
import type { ScriptOptions } from "../format.ts";
import { TextLines } from "../lines.ts";
import { framesWhere, gesturesByFrame, lossOn } from "../losses.ts";
import { buttonSpeller } from "../spans.ts";
import { NX_KEYS, YUZU_KEYS } from "./keys.ts";
import { NO_RAW_MOTION, SHAKES_AS_KEYS } from "./write.ts";

type Edited = Plan & SwitchPlan;

/** The keys, or else the frame's number or a stick. */
const FIELD = /[a-z]\w*(?:\s*;\s*[a-z]\w*)*;?|[^\s;]+(?:\s*;\s*[^\s;]+)?/gi;
/** yuzu records these, but they are no part of a frame. */
const RAIL_KEYS = /KEY_S[LR]\b/gi;

const spellKeys = buttonSpeller([...NX_KEYS, ...YUZU_KEYS], ";");

/** One player's frames, as the three fields that follow a line's number. */
class Fields {
  private readonly buttons: Uint32Array;

  /** `keysEnd` is the `;` with which a recording ends its keys. */
  constructor(
    private readonly plan: SwitchPlan,
    private readonly keysEnd: string,
  ) {
    this.buttons = buttonsWithShakeKeys(plan);
  }

  on(frame: number): string[] {
    const keys = spellKeys(this.buttons[frame] ?? 0);
    return [keys ? keys + this.keysEnd : "NONE", this.stick("leftStick", frame), this.stick("rightStick", frame)];
  }

  private stick(name: StickName, frame: number): string {
    const values = this.plan.frames[name];
    return `${values[2 * frame] ?? 0};${values[2 * frame + 1] ?? 0}`;
  }
}

/** The line with only those fields changed that differ, so that its spacing and spelling stay. */
function withFields(line: string, before: string[], after: string[]): string {
  if (line === `${line.slice(0, line.indexOf(" "))} ${before.join(" ")}`)
    return `${line.slice(0, line.indexOf(" "))} ${after.join(" ")}`;
  const rails =
    line
      .match(RAIL_KEYS)
      ?.map((key) => `${key};`)
      .join("") ?? "";
  const fields = rails ? after.with(0, rails + after[0].replace("NONE", "")) : after;
  let field = -2;
  return line.replace(FIELD, (written) => (++field < 0 || before[field] === after[field] ? written : fields[field]));
}

const [KEPT, DELETED] = [-1, -2];

/** What becomes of each line, by its number. New numbers can change millions, so those are spelled only when asked for. */
class Lines {
  readonly keysEnd: string;
  readonly written: TextLines;
  /** The line's new frame number, `KEPT` or `DELETED`. */
  readonly frames: Int32Array;
  /** Lines with new fields. */
  readonly texts: (string | undefined)[] = [];
  /** The lines that follow one. Entry 0 holds those before the first. */
  private readonly added = new Map<number, string[]>();

  constructor(text: string) {
    this.written = new TextLines(text);
    this.frames = new Int32Array(this.written.count + 1).fill(KEPT);
    this.keysEnd = /[a-z];\s+[-+\d]/i.test(text) ? ";" : "";
  }

  addAfter(line: number, text: string): void {
    if (!this.added.get(line)?.push(text)) this.added.set(line, [text]);
  }

  /** Lines that change one after another share a patch. */
  patches(): LinePatch[] {
    const { frames, texts, added } = this;
    const patches: LinePatch[] = [];
    let open: { line: number; remove: number; insert: { length: number; at(index: number): string } } | undefined;
    for (let line = 0; line < frames.length; line++) {
      if (frames[line] === KEPT && texts[line] === undefined) open = undefined;
      else {
        const isDeleted = frames[line] === DELETED;
        if (!open || (!isDeleted && open.remove > open.insert.length)) {
          open = { line, remove: 0, insert: { length: 0, at: (index) => this.textOf(line + index) } };
          patches.push(open);
        }
        open.remove++;
        if (!isDeleted) open.insert.length++;
      }
      const insert = added.get(line);
      if (!insert) continue;
      patches.push({ line: line + 1, remove: 0, insert });
      open = undefined;
    }
    return patches;
  }

  private textOf(line: number): string {
    const text = this.texts[line] ?? this.written.at(line);
    return this.frames[line] === KEPT ? text : renumbered(text, this.frames[line]);
  }
}

function renumbered(line: string, frame: number): string {
  let end = 0;
  while (line[end] >= "0" && line[end] <= "9") end++;
  return end > 0 ? frame + line.slice(end) : line.replace(/\d+/, String(frame));
}

/** One player's lines. */
class Player {
  /** By new frame numbers: the line that gave the frame, or 0. */
  readonly lineOf: Uint32Array;
  readonly fields: Fields;

  /** Deletes and renumbers its lines for the change in length. */
  constructor(
    readonly edit: PlayerEdit<Edited>,
    { from, to, newTo }: Splice,
    lines: Lines,
  ) {
    this.fields = new Fields(edit.after, lines.keysEnd);
    const { frameLines } = edit;
    const shift = edit.after === edit.before ? 0 : newTo - to;
    this.lineOf = new Uint32Array(edit.after.frames.length);
    for (let frame = 0; frame < frameLines.length; frame++) {
      const line = frameLines[frame];
      if (line === 0) continue;
      if (shift === 0 || frame < from) this.lineOf[frame] = line;
      else if (frame < to) lines.frames[line] = DELETED;
      else {
        this.lineOf[frame + shift] = line;
        lines.frames[line] = frame + shift;
      }
    }
  }

  get firstLine(): number {
    return this.edit.frameLines.find((line) => line > 0) as number;
  }

  newLine(frame: number): string {
    return `${frame} ${this.fields.on(frame).join(" ")}`;
  }
}

/** Adds a line of each of `players` for each of `frames`, which rise, where the first player has none. */
function addLines(players: Player[], frames: Iterable<number>, lines: Lines): void {
  const { lineOf } = players.at(-1) as Player;
  let [passed, previous] = [0, players[0].firstLine - 1];
  for (const frame of frames) {
    for (; passed < frame; passed++) previous = lineOf[passed] || previous;
    if (!lineOf[frame]) for (const player of players) lines.addAfter(previous, player.newLine(frame));
  }
}

function patchesFor(job: EditJob<Edited>): LinePatch[] {
  const { splices, after, frameLines } = job;
  const lines = new Lines(job.text);
  const shift = splices.at(-1) as Splice;
  const edited = new Player(job, shift, lines);
  const other = job.other && new Player(job.other, shift, lines);
  const [one, two] = other && other.firstLine < edited.firstLine ? [other, edited] : [edited, other];

  const before = new Fields(job.before, lines.keysEnd);
  const omitsNeutral = frameLines.includes(0, frameLines.findIndex(Boolean));
  const wanted = new Uint8Array(Math.max(1, after.frames.length));
  for (const { from, newTo } of splices)
    for (let frame = from; frame < newTo; frame++) {
      const [line, fields] = [edited.lineOf[frame], edited.fields.on(frame)];
      if (line) lines.texts[line] = withFields(lines.written.at(line), before.on(frame), fields);
      else wanted[frame] = Number(!omitsNeutral || fields.join(" ") !== "NONE 0;0 0;0");
    }
  // Only a line makes the script last until its frame.
  wanted[wanted.length - 1] = 1;
  const frames = framesWhere(wanted.length, (frame) => wanted[frame]);

  if (!two) addLines([one], frames, lines);
  else if (isPaired(one, two)) addLines([one, two], frames, lines);
  else {
    const added = (player: Player): number[] => (player === edited ? frames : []);
    const firstOf = (player: Player): number =>
      Math.min(...[player.lineOf.findIndex(Boolean), added(player)[0]].filter((frame) => frame >= 0));
    // Player 2 is known by starting on frame 0 or 1, or with player 1, and before player 1's last line.
    const restarts = firstOf(two) <= Math.max(1, Math.min(firstOf(one), one.lineOf.length));
    const start = restarts ? firstOf(two) : 0;
    addLines([one], one !== edited && one.lineOf.findLastIndex(Boolean) <= start ? [start + 1] : added(one), lines);
    addLines([two], new Set([start, ...added(two)]), lines);
  }
  return lines.patches();
}

/** Whether the players take turns. Otherwise all of the second's lines follow the first's. */
function isPaired(one: Player, two: Player): boolean {
  const { frameLines } = one.edit;
  const [last, { firstLine }] = [frameLines.length - 1, two];
  return frameLines[last] > firstLine || two.edit.frameLines[last] === firstLine;
}

export const nxTasEditor: Editor<ScriptOptions, Edited> = {
  fit(after, _from, _to, { shakeKeys }): string[] {
    const losses = [...lossOn(dropMotion(after, true), NO_RAW_MOTION), ...dropStickBytes(after, "nx-TAS")];
    if (shakeKeys === "motion") return losses;
    const shaken = [...gesturesByFrame(after).keys()];
    after.frames.buttons = buttonsWithShakeKeys(after);
    after.frames.motion = undefined;
    return [...lossOn(shaken, SHAKES_AS_KEYS), ...losses];
  },
  *edit(job): Generator<TextEdit> {
    const [had, has] = [job.before, job.after].map(({ frames }) =>
      frames.buttons.some((each) => each & SYSTEM_BUTTONS),
    );
    const notices =
      has && !had ? [`${job.file}: Home and Capture are written as yuzu's keys, which nx-TAS itself lacks.`] : [];
    yield { patches: patchesFor(job), notices };
  },
};
