// A beam search, a frame at a time. It merges states that are nearly equal, and holds a crowd of like states against
// each of them, so that a move whose reward comes late, such as a wall kick, is still there when it does.

import { N64Button } from "../../../consoles/n64/buttons.ts";
import type { Random } from "../../../random.ts";
import { isAirborne, isSwimming } from "../mario/action.ts";
import type { Mario } from "../mario/mario.ts";
import type { World } from "../world.ts";
import { buttonsIn, Choices, MOST_CHOICES, stickXIn, stickYIn } from "./choices.ts";
import type { Guide, Weights } from "./guide.ts";
import { DEAD_END, type Judge, NO_MOVE_YET } from "./judge.ts";

/** How one pass searches. */
export interface Style extends Weights {
  /** The states that are kept after each frame. */
  width: number;
  /** States are merged that are within about this many units of each other, and alike in all else. */
  grain: number;
  /** The frames that each doubling of the better states costs a state: of those in its action at its speed, and in its niche. */
  actionCrowding: number;
  nicheCrowding: number;
  /** A niche's size across the ground. */
  nicheSize: number;
  /** What each frame costs that a state comes later to a place than the first one did. It drives him out of dead ends. */
  staleness: number;
  /** It gives up after so many frames in which no state was the best yet. */
  patience: number;
}

/** A route that a pass follows up to a frame, and then tries to better. It stays in the beam to its end. */
export interface Incumbent {
  inputs: Int32Array;
  branchFrame: number;
}

const TRIES_A_STEP = 8192;
const TABLE_BITS = 16;
const PLACE_BITS = 8;
/** A run-up or a jump may take this long in one place. */
const FRESH_FRAMES = 30;
/** Scores are sorted to this fraction of a frame, up to so many of them behind the best. */
const TICKS_A_FRAME = 16;
const TICKS = 4096;

const mix = (hash: number, part: number): number => Math.imul(hash ^ (hash >>> 15) ^ part, 0x9e3779b1);
const slotOf = (hash: number): number => hash >>> (32 - TABLE_BITS);
const log2 = (count: number): number => 31 - Math.clz32(count);

/** Bands of speed, which widen beyond any that he can run at. */
function speedBand({ speed }: Mario): number {
  const whole = Math.min(Math.abs(speed), 2 ** 30) | 0;
  const band = whole < 64 ? whole >> 3 : 2 + log2(whole);
  return speed < 0 ? ~band : band;
}

/** The states after one frame, a column for each of their parts. */
class Layer {
  count = 0;
  readonly states: Float32Array;
  readonly scores: Float64Array;
  readonly keys: Int32Array;
  readonly kinds: Uint16Array;
  readonly niches: Uint16Array;
  readonly places: Uint16Array;
  readonly stages: Int16Array;
  readonly inputs: Int32Array;
  /** Indexes among those that were kept of the layer before. */
  readonly parents: Uint16Array;

  constructor(room: number, saveLength: number) {
    this.states = new Float32Array(room * saveLength);
    this.scores = new Float64Array(room);
    this.keys = new Int32Array(room);
    this.kinds = new Uint16Array(room);
    this.niches = new Uint16Array(room);
    this.places = new Uint16Array(room);
    this.stages = new Int16Array(room);
    this.inputs = new Int32Array(room);
    this.parents = new Uint16Array(room);
  }
}

export class Beam {
  private tries = 0;
  /** The state with the best score: where it was, and how it came about. */
  readonly furthest = { x: NaN, y: NaN, z: NaN, frame: 0, parent: 0, input: 0 };
  private bestScore = Infinity;
  private bestFrame = 0;
  private readonly choices: Choices;
  private current: Layer;
  private next: Layer;
  /** Indexes into `current`. */
  private kept: Int32Array = Int32Array.of(0);
  /** For each frame so far, how each kept state came about. */
  private readonly history: { inputs: Int32Array; parents: Uint16Array }[] = [];
  /** An open-addressed table of `next` by key. It holds indexes from 1. */
  private readonly merged: Int32Array;
  private readonly kindCounts = new Uint32Array(2 ** TABLE_BITS);
  private readonly nicheCounts = new Uint32Array(2 ** TABLE_BITS);
  /** For each place, the frame after that on which a kept state first came there. */
  private readonly arrivals = new Uint16Array(2 ** TABLE_BITS);
  private readonly tickCounts = new Int32Array(TICKS + 1);
  private readonly orders: Int32Array[];

  constructor(
    private readonly world: World,
    private readonly judge: Judge,
    private readonly guide: Guide,
    random: Random,
    private readonly style: Style,
  ) {
    this.choices = new Choices(guide, random);
    const room = style.width * MOST_CHOICES + 1;
    this.current = new Layer(room, world.saveLength);
    this.next = new Layer(room, world.saveLength);
    this.merged = new Int32Array(4 << log2(room));
    this.orders = [new Int32Array(room), new Int32Array(room)];
  }

  /** Searches from a saved state for as many frames as the judge has a use for. Yields after each slice of the work. */
  *run(start: Float32Array, incumbent?: Incumbent): Generator<undefined, void> {
    const { judge, history, world } = this;
    this.current.states.set(start);
    this.current.stages[0] = NO_MOVE_YET;
    let pauseAt = TRIES_A_STEP;
    let follows = incumbent !== undefined;
    this.bestFrame = incumbent?.branchFrame ?? 0;
    while (
      this.kept.length > 0 &&
      history.length < Math.min(judge.usefulFrames, this.bestFrame + this.style.patience)
    ) {
      const frame = history.length;
      this.next.count = 0;
      this.merged.fill(0);
      follows &&= frame < (incumbent?.inputs.length ?? 0);
      if (incumbent && follows) {
        world.restore(this.current.states, this.kept[0] * world.saveLength);
        this.tryInput(0, incumbent.inputs[frame]);
        follows = this.next.count > 0;
        // Nothing may be merged into it.
        this.merged.fill(0);
      }
      for (let parent = 0; parent < this.kept.length && frame >= (incumbent?.branchFrame ?? 0); parent++) {
        this.expand(parent);
        if (this.tries < pauseAt) continue;
        pauseAt += TRIES_A_STEP;
        yield;
      }
      this.select(follows);
    }
  }

  get furthestRoute(): Int32Array {
    const { frame, parent, input } = this.furthest;
    return this.routeTo(frame, parent, input);
  }

  private expand(parent: number): void {
    const { world, choices, current } = this;
    const index = this.kept[parent];
    const at = index * world.saveLength;
    world.restore(current.states, at);
    choices.list(world.mario, world.cameraYaw, current.inputs[index]);
    for (let choice = 0; choice < choices.count; choice++) {
      if (choice > 0) world.restore(current.states, at);
      this.tryInput(parent, choices.inputs[choice]);
    }
  }

  private tryInput(parent: number, input: number): void {
    const { world, judge, guide, next, merged, style } = this;
    const { mario } = world;
    this.tries++;
    world.advance(buttonsIn(input), stickXIn(input), stickYIn(input));
    const stage = judge.consider(this.current.stages[this.kept[parent]], this.history.length + 1);
    if (judge.isRecord) judge.keep(this.routeTo(this.history.length, parent, input));
    if (stage === DEAD_END) return;
    guide.estimate(mario, style);
    const score = guide.frames;
    if (score < this.bestScore - 1) {
      this.bestScore = score;
      Object.assign(this.furthest, { x: mario.x, y: mario.y, z: mario.z, frame: this.history.length, parent, input });
      this.bestFrame = Math.max(this.bestFrame, this.history.length);
    }

    const { x, y, z, action } = mario;
    const swims = isSwimming(action);
    const kind = mix(mix(action, stage), swims ? 0 : mario.pad.down & N64Button.a);
    const fine = guide.closeness / style.grain;
    let key = mix(mix(mix(kind, x * fine), y * fine), z * fine);
    key = mix(mix(mix(key, 16 * fine * mario.speed), mario.velY / 2), (mario.yaw + 0x200) >> 10);
    key = mix(mix(key, (mario.pad.down & N64Button.a) | mario.phase), swims ? mario.pitch >> 8 : 0);
    key = mix(mix(key, mario.animationFrame), mario.timer);
    let slot = key >>> Math.clz32(merged.length - 1);
    while (merged[slot] !== 0 && next.keys[merged[slot] - 1] !== key) slot = (slot + 1) & (merged.length - 1);
    if (merged[slot] === 0) merged[slot] = ++next.count;
    else if (next.scores[merged[slot] - 1] <= score) return;

    const index = merged[slot] - 1;
    const band = speedBand(mario);
    const coarse = 1 / style.nicheSize;
    let niche = mix(mix(mix(kind, band), y >> 6), isAirborne(action) ? mario.velY >> 4 : swims ? mario.pitch >> 11 : 0);
    niche = mix(mix(mix(niche, Math.floor(x * coarse)), Math.floor(z * coarse)), (mario.yaw + 0x1000) >> 13);
    world.save(next.states, index * world.saveLength);
    next.scores[index] = score;
    next.keys[index] = key;
    next.kinds[index] = slotOf(mix(kind, band));
    next.niches[index] = slotOf(niche);
    next.places[index] = slotOf(mix(mix(mix(mix(1, x >> PLACE_BITS), y >> PLACE_BITS), z >> PLACE_BITS), stage));
    next.stages[index] = stage;
    next.inputs[index] = input;
    next.parents[index] = parent;
  }

  /** Makes the best of `next` the beam. */
  private select(keepsFirst: boolean): void {
    const { next, style, kindCounts, nicheCounts, arrivals, history } = this;
    const { scores, kinds, niches, places, count } = next;
    const frame = history.length + 1;
    for (let index = 0; index < count; index++)
      scores[index] += style.staleness * Math.max(0, frame - (arrivals[places[index]] || frame) - FRESH_FRAMES);
    const byScore = this.sorted(this.orders[0]);
    for (let rank = 0; rank < count; rank++) {
      const index = byScore[rank];
      scores[index] +=
        style.actionCrowding * log2(++kindCounts[kinds[index]]) +
        style.nicheCrowding * log2(++nicheCounts[niches[index]]);
    }
    for (let index = 0; index < count; index++) kindCounts[kinds[index]] = nicheCounts[niches[index]] = 0;
    const kept = this.sorted(this.orders[1], byScore).subarray(0, Math.min(count, style.width));
    if (keepsFirst) {
      const place = kept.indexOf(0);
      kept.copyWithin(1, 0, place < 0 ? kept.length : place)[0] = 0;
    }
    const [inputs, parents] = [new Int32Array(kept.length), new Uint16Array(kept.length)];
    for (let rank = 0; rank < kept.length; rank++) {
      const index = kept[rank];
      inputs[rank] = next.inputs[index];
      parents[rank] = next.parents[index];
      arrivals[places[index]] ||= frame;
    }
    history.push({ inputs, parents });
    [this.kept, this.current, this.next] = [kept, next, this.current];
  }

  /** A counting sort of `next` by score. Ties stay in the order given. */
  private sorted(into: Int32Array, given?: Int32Array): Int32Array {
    const { tickCounts } = this;
    const { scores, count } = this.next;
    let best = Infinity;
    for (let index = 0; index < count; index++) best = Math.min(best, scores[index]);
    const tickOf = (index: number): number => Math.min(TICKS - 1, (scores[index] - best) * TICKS_A_FRAME) | 0;
    tickCounts.fill(0);
    for (let index = 0; index < count; index++) tickCounts[tickOf(index) + 1]++;
    for (let tick = 1; tick < TICKS; tick++) tickCounts[tick] += tickCounts[tick - 1];
    for (let rank = 0; rank < count; rank++) {
      const index = given === undefined ? rank : given[rank];
      into[tickCounts[tickOf(index)]++] = index;
    }
    return into;
  }

  private routeTo(lastFrame: number, parent: number, last: number): Int32Array {
    const { history } = this;
    const route = new Int32Array(lastFrame + 1);
    route[lastFrame] = last;
    for (let frame = lastFrame - 1, rank = parent; frame >= 0; rank = history[frame--].parents[rank])
      route[frame] = history[frame].inputs[rank];
    return route;
  }
}
