// Looks for the best route: it tunes many first guesses, and then keeps changing the best of them in larger ways.
import { type Random, wholeBetween } from "../../../random.ts";
import type { Lane } from "../../../search/searcher.ts";
import { isGroundMove, isRolling, MARIO_MOVES, Move, type MoveName } from "../mario/moves.ts";
import { type Player, Score } from "./player.ts";
import { FLIGHTS, GROUND_ROUTES, pick, Repertoire, SHAKES, TAKE_OFFS } from "./repertoire.ts";
import { Datum, type Route, stroke, withLeg } from "./route.ts";
import { attempt, retime, type Trial, tune, type Work } from "./tuning.ts";

enum Pool {
  size = 12,
  mostLegs = 60,
  /** Changes that gain nothing, before it starts afresh. It doubles each time. */
  patience = 150,
}

/** The best route with one sequence of moves. */
interface Entry extends Trial {
  moves: string;
  rank: number;
  /** Changes that have been tried on it. */
  changes: number;
}

/** Only a route with no foul reaches anything. */
function rankOf({ result: { score, foul }, merit }: Trial): number {
  return foul > 0 ? Math.min(merit, Score.miss - foul) : score;
}

export class Explorer {
  private pool: Entry[] = [];
  private readonly repertoire: Repertoire;
  private readonly allowed?: Move[];
  private readonly first: Move;

  constructor(
    readonly player: Player,
    private readonly random: Random,
  ) {
    const { goal, starts } = player;
    const { move, stage } = starts[0].mario;
    this.first = move;
    this.allowed = goal.moves?.map((name) => MARIO_MOVES.indexOf(name as MoveName));
    this.repertoire = new Repertoire(random, stage.onMoon, goal.shakes, !goal.moves);
  }

  get best(): Route | undefined {
    return this.pool[0]?.route;
  }

  /** Never ends. */
  *explore(lane: Lane): Work<never> {
    for (let patience: number = Pool.patience, share = lane; ; patience *= 2) {
      this.pool = [];
      yield* this.seed(share);
      for (let idle = 0; idle < patience; idle++) {
        const before = this.pool[0].rank;
        yield* this.change();
        if (this.pool[0].rank > before + 0.01) idle = 0;
      }
      share = { ...share, index: (share.index + 1) % share.count };
    }
  }

  /** Takes up another explorer's routes as they come, and makes them good for this one's player. Never ends. */
  *follow(leader: Explorer): Work<never> {
    for (let adopted: Route | undefined; ; ) {
      const offered = leader.best;
      if (offered && offered !== adopted) {
        adopted = offered;
        const rival = this.pool[0]?.rank;
        const trial = yield* tune(this.player, offered, { rounds: 3, rival });
        this.admit(trial);
      }
      if (this.pool.length > 0) yield* this.change();
      yield;
    }
  }

  private admit(trial: Trial): void {
    // What comes after the best frame stays only while it may still come to something.
    const route =
      this.allowed || trial.result.score < Score.miss ? trial.route : trial.route.slice(0, trial.result.leg + 1);
    const moves = route.map(({ move }) => move).join();
    const rank = rankOf(trial);
    const old = this.pool.find((entry) => entry.moves === moves);
    if (old && old.rank >= rank) return;
    const others = this.pool.filter((entry) => entry !== old);
    const entry = { ...trial, route, moves, rank, changes: old?.changes ?? 0 };
    this.pool = [...others, entry].sort((one, other) => other.rank - one.rank).slice(0, Pool.size);
  }

  private side(): number {
    return pick(this.random, this.player.gauge.place ? [0, 0, 1, -1] : [0, 1, -1, 1, -1]);
  }

  private guesses({ index, count }: Lane): Route[] {
    const { allowed, first, random, repertoire } = this;
    if (allowed) {
      const rest = allowed.slice(allowed.indexOf(first) + 1);
      const thinned = (): Move[] => rest.filter((_, at) => at === rest.length - 1 || random() < 0.75);
      const sides = index % 2 === 0 ? [1, -1, 1] : [-1, 1, -1];
      return [
        ...[...sides, 0].map((side) => repertoire.extend([], [first, ...rest], side)),
        ...sides.map((side) => repertoire.extend([], [first, ...thinned()], side)),
      ];
    }
    const flown = TAKE_OFFS.flatMap((takeOff) => FLIGHTS.map((flight) => [...takeOff, ...flight]));
    const continued = [...GROUND_ROUTES, ...flown].flatMap((moves) => {
      const at = moves.indexOf(first);
      return at < 0 ? [moves] : isGroundMove(first) ? [moves.slice(at)] : [moves, moves.slice(at)];
    });
    const all = [[], ...(isGroundMove(first) ? [] : FLIGHTS), ...continued];
    const distinct = [...new Map(all.map((moves) => [moves.join(), moves])).values()];
    return distinct
      .filter((_, at) => at === 0 || (at + Math.floor(at / FLIGHTS.length)) % count === index)
      .map((moves) => repertoire.extend([], [first, ...moves], this.side()));
  }

  /** A race, in which each heat tunes the better part of the one before. */
  private *seed(lane: Lane): Work<void> {
    const { player } = this;
    let trials: Trial[] = [];
    for (const route of this.guesses(lane)) {
      trials.push(attempt(player, route));
      yield;
    }
    for (const [rounds, runners] of this.allowed
      ? [
          [2, 5],
          [4, 2],
        ]
      : [
          [1, 40],
          [2, 10],
          [4, 3],
        ]) {
      const distinct = new Map(trials.reverse().map((trial) => [trial.merit, trial]));
      const heat = [...distinct.values()].sort((one, other) => other.merit - one.merit).slice(0, runners);
      trials = [];
      for (const { route } of heat) trials.push(yield* tune(player, route, { isRough: true, rounds }));
      for (const trial of trials) this.admit(trial);
    }
  }

  private *change(): Work<void> {
    const { player, random, pool, allowed } = this;
    const entry = pool[Math.floor(pool.length * random() ** (allowed ? 12 : 4))];
    const { route, rank } = entry;
    const luck = random();
    if (entry.changes++ === 0 || luck < 0.08) {
      const retimed = yield* retime(player, route, Math.min(20 + 2 * entry.changes, 150));
      for (const trial of retimed.slice(0, 3)) yield* this.settle(trial.route, 0, rank);
    } else if (luck < 0.16) this.admit(yield* tune(player, route, { isFine: true, rounds: 4 }));
    else if (luck < (allowed ? 0.95 : 0.55)) {
      const index = wholeBetween(random, 0, entry.result.leg);
      const changed = luck < 0.3 ? this.split(route, index) : this.vary(route, index);
      if (changed) yield* this.settle(changed, Math.max(0, index - 1), rank, luck < 0.3);
    } else {
      const changed = this.recompose(entry);
      if (changed.length > Pool.mostLegs) return;
      const rough = yield* tune(player, changed, { isRough: true, rounds: 4, rival: rank - 2 * Score.frame });
      this.admit(rough);
    }
  }

  /** Tunes what follows a change, and then all of it if that was worth it. */
  private *settle(route: Route, from: number, rival: number, isFine = false): Work<void> {
    const trial = yield* tune(this.player, route, { from, rounds: 4, rival, isFine });
    this.admit(
      trial.merit > rival - 0.3 && from > 0 ? yield* tune(this.player, trial.route, { rounds: 2, rival }) : trial,
    );
  }

  /** Gives a leg another stroke, which at first changes nothing. */
  private split(route: Route, index: number): Route | undefined {
    const { player, random } = this;
    const { strokes, frames, move } = route[index];
    player.play(route);
    const length = player.lengths[index];
    if (length < 2 || move === Move.poundStart) return undefined;
    const at = 1 + Math.floor((length - 1) * pick(random, [random(), random() ** 3, 1 - random() ** 3]) * 0.999);
    const startOf = (start: number): number => (start < 0 ? frames + start : start);
    const place = strokes.findLastIndex((each) => startOf(each.at) <= at);
    const old = strokes[place];
    if (!old || startOf(old.at) === at) return undefined;
    const isLate = (old.at < 0 || at > frames - 4) && at < frames;
    const angle = old.angle + old.sweep * (at - startOf(old.at));
    const added = stroke(isLate ? at - frames : at, old.datum, angle, old.sweep, old.tilt);
    return withLeg(route, index, { strokes: strokes.toSpliced(place + 1, 0, added) });
  }

  /** A change to one leg that tuning would not come upon. */
  private vary(route: Route, index: number): Route | undefined {
    const { random, repertoire, player } = this;
    if (route[index].move === Move.throwFall && index > 0) index--;
    const { move, strokes, frames, hold } = route[index];
    if (move === Move.poundStart) return undefined;
    const luck = random();
    const isAction = move === Move.throwAir || move === Move.throwGround || isRolling(move);
    if (luck < 0.15 && isAction && player.goal.shakes) return withLeg(route, index, { shake: pick(random, SHAKES) });
    if (luck < 0.25) return withLeg(route, index, { frames: Math.ceil(frames * 2 * random() + 4 * random()) });
    if (luck < 0.3) return withLeg(route, index, { hold: Math.floor(Math.min(hold, 60) * random()) });
    if (luck < 0.4) {
      const place = wholeBetween(random, 0, strokes.length - 1);
      const datum = pick(random, [Datum.axis, Datum.facing, Datum.goal]);
      const other = stroke(strokes[place].at, datum, 360 * (random() - 0.5), 0, pick(random, [1, 1, 1, 0.5, 0]));
      return withLeg(route, index, { strokes: strokes.with(place, other) });
    }
    const side = Math.sign(strokes[Math.min(1, strokes.length - 1)].angle);
    return repertoire.restyle(route, index, luck < 0.85 && side !== 0 ? side : this.side());
  }

  /** Another sequence of moves. */
  private recompose({ route, result }: Entry): Route {
    const { random, repertoire, allowed } = this;
    const index = wholeBetween(random, 0, Math.min(route.length - 1, result.leg + 1));
    if (allowed || random() < 0.15)
      return index === 0 || (allowed && index === route.length - 1)
        ? route
        : route.toSpliced(index, pick(random, [1, 1, 2]));
    const kept = route.slice(0, random() < 0.3 ? result.leg + 1 : index + 1);
    const last = kept[kept.length - 1].move;
    const flight = pick(random, FLIGHTS);
    if (!isGroundMove(last) && random() < 0.5) return repertoire.extend(kept, flight, this.side());
    const leap = random() < 0.7 ? [...pick(random, TAKE_OFFS), ...flight] : pick(random, GROUND_ROUTES);
    const at = isGroundMove(last) ? leap.indexOf(last) : -1;
    const longer = repertoire.extend(kept, leap.slice(at + 1), this.side());
    // Another approach may suit the flight that he has.
    const rest = route.slice(index + 1);
    const joint = rest.findIndex(({ move }) => move === longer[longer.length - 1].move);
    return joint >= 0 && random() < 0.5 ? [...longer.slice(0, -1), ...rest.slice(joint)] : longer;
  }
}
