// Looks for the best route: it tunes many first guesses, and then keeps changing the best of them in larger ways.
import { type Random, wholeBetween } from "../../../random.ts";
import type { Lane } from "../../../search/searcher.ts";
import { isGroundMove, isRolling, MARIO_MOVES, Move, type MoveName } from "../mario/moves.ts";
import { Gap } from "./gauge.ts";
import { type Player, Score } from "./player.ts";
import {
  FLIGHTS,
  flightsAfter,
  GROUND_ROUTES,
  pick,
  Repertoire,
  SHAKES,
  sideOf,
  TAKE_OFFS,
  vectoredThrows,
} from "./repertoire.ts";
import { Datum, isBounce, isThrow, mirrored, nextBounce, type Route, stroke, withLeg } from "./route.ts";
import { attempt, retime, scan, scanFlight, type Trial, tune, type Work } from "./tuning.ts";

enum Pool {
  size = 12,
  mostLegs = 100,
  /** Changes that gain nothing, before it starts afresh. */
  patience = 60,
}

/** The rounds of tuning in each heat of a race, and how many routes get them. */
const HEATS = [
  [1, 30],
  [2, 8],
  [3, 3],
];
const FEW_HEATS = [[2, 2]];
/** Units of score that tuning other legs may yet make up. */
const NEAR = 2;
/** Frames after which a cap that flew into a platform is surely back. Tuning shortens the wait. */
const CAP_WAIT = 110;
/** A foul of more than a few units is seldom fixed, so it must not stand above an honest miss. */
const FOUL_RANK = 300;

/** The best route with one sequence of moves. */
interface Entry extends Trial {
  moves: string;
  rank: number;
  /** Changes that have been tried on it. */
  changes: number;
}

/** Only a route with no foul reaches anything. */
function rankOf({ result: { score, foul } }: Trial): number {
  return foul > 0 ? Math.min(score, Score.miss) - FOUL_RANK * foul : score;
}

/** Routes with the same moves, and their bounces vectored the same way, compete for one place. */
function movesOf(route: Route): string {
  return route.map((leg) => (isBounce(leg.move) ? `${leg.move}:${sideOf(leg) * sideOf(route[0])}` : leg.move)).join();
}

function bestFirst(trials: readonly Trial[]): Trial[] {
  const distinct = new Map(trials.toReversed().map((trial) => [trial.merit, trial]));
  return [...distinct.values()].sort((one, other) => other.merit - one.merit);
}

export class Explorer {
  private pool: Entry[] = [];
  /** The most promising miss: quicker than any success, and nearly there. */
  private nearMiss?: Entry;
  /** The quickest way to the farthest platform short of the goal's, and the hops that were left at the last such start. */
  private foothold?: { route: Route; hopsLeft: number; frame: number };
  private racedHops = Infinity;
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
    for (let epoch = 0; ; epoch++) {
      const share = { ...lane, index: (lane.index + epoch) % lane.count };
      const patience = Pool.patience * (1 + epoch / 2);
      // New guesses get time to grow before they must face the old.
      const elders = this.pool;
      this.pool = [];
      this.nearMiss = this.foothold = undefined;
      this.racedHops = Infinity;
      yield* this.race(this.guesses([], share), 0);
      yield* this.improve(patience, share);
      for (const elder of elders) this.admit(elder);
      yield* this.improve(patience, share);
    }
  }

  /** Goes on until that many changes in a row have gained next to nothing. */
  private *improve(patience: number, lane: Lane): Work<void> {
    for (let idle = 0, mark = this.pool[0].rank; idle < patience; idle++) {
      const { foothold } = this;
      // A platform on the way is a new start.
      if (foothold && foothold.hopsLeft < this.racedHops) {
        this.racedHops = foothold.hopsLeft;
        yield* this.race(this.guesses(foothold.route, lane), foothold.route.length);
      } else yield* this.change();
      if (this.pool[0].rank > mark + NEAR) [idle, mark] = [0, this.pool[0].rank];
    }
  }

  /** Takes up another explorer's routes as they come, and makes them good for this one's player. Never ends. */
  *follow(leader: Explorer): Work<never> {
    for (let adopted: Route | undefined; ; ) {
      const offered = leader.best;
      if (offered && offered !== adopted) {
        const isNew = !adopted || movesOf(offered) !== movesOf(adopted);
        adopted = offered;
        const trial = yield* tune(this.player, offered, {
          rounds: 3,
          rival: isNew ? undefined : this.pool[0].rank - NEAR,
        });
        this.admit(trial);
        // Some ways to steer need finer angles than a pad has.
        if (isNew && offered === leader.best) yield* this.restyleThrows(trial.route, 0);
      }
      if (this.pool.length > 0) yield* this.change();
      yield;
    }
  }

  private admit(trial: Trial): void {
    this.noteFoothold(trial);
    const { peakLeg, leg } = trial.result;
    if (peakLeg < leg) this.admit(attempt(this.player, trial.route.slice(0, peakLeg + 1)));
    const route = this.allowed ? trial.route : trial.route.slice(0, trial.result.leg + 1);
    const moves = movesOf(route);
    const rank = rankOf(trial);
    if (
      rank < Score.miss &&
      trial.result.foul === 0 &&
      trial.result.smooth > (this.nearMiss?.result.smooth ?? Score.miss)
    )
      this.nearMiss = { ...trial, route, moves, rank, changes: 0 };
    const old = this.pool.find((entry) => entry.moves === moves);
    const twin = this.pool.find((entry) => Math.abs(entry.rank - rank) < 1e-6);
    if ((old && old.rank >= rank) || (twin && twin.route.length <= route.length)) return;
    const others = this.pool.filter((entry) => entry !== old && entry !== twin);
    const entry = { ...trial, route, moves, rank, changes: old?.changes ?? 0 };
    this.pool = [...others, entry].sort((one, other) => other.rank - one.rank).slice(0, Pool.size);
  }

  private noteFoothold({ route, result: { score, foul, landingLeg, landingFrame, lostCap } }: Trial): void {
    if (this.allowed || score > Score.miss || score === Score.none || foul > 0 || landingLeg < 0) return;
    const hopsLeft = Math.floor((Score.miss - score) / Gap.hop);
    const frame = landingFrame + (lostCap ? CAP_WAIT : 0);
    const old = this.foothold;
    if (old && (hopsLeft > old.hopsLeft || (hopsLeft === old.hopsLeft && frame >= old.frame))) return;
    const landed = route.slice(0, landingLeg + 1);
    const rested = this.repertoire.extend(landed, [Move.idle], 0);
    this.foothold = {
      route: lostCap ? withLeg(rested, rested.length - 1, { frames: CAP_WAIT }) : landed,
      hopsLeft,
      frame,
    };
  }

  private side(): number {
    return pick(this.random, this.player.gauge.placeFor(this.player.starts[0]) ? [0, 0, 1, -1] : [0, 1, -1, 1, -1]);
  }

  /** A lane's share of the routes that might follow `start`. */
  private guesses(start: Route, { index, count }: Lane): Route[] {
    const { allowed, random, repertoire } = this;
    const first = start.at(-1)?.move ?? this.first;
    if (allowed) {
      const rest = allowed.slice(allowed.indexOf(first) + 1);
      const thinned = (): Move[] => rest.filter((_, at) => at === rest.length - 1 || random() < 0.75);
      const side = index % 2 === 0 ? 1 : -1;
      return [
        ...[side, side, -side, 0].map((each) => repertoire.extend(start, [first, ...rest], each)),
        ...Array.from({ length: 2 * rest.length }, () => repertoire.extend(start, [first, ...thinned()], side)),
      ];
    }
    const flown = TAKE_OFFS.flatMap((takeOff) => flightsAfter(takeOff).map((flight) => [...takeOff, ...flight]));
    const continued = (moves: readonly Move[]): (readonly Move[])[] => {
      const at = start.length > 0 || first === Move.idle ? -1 : moves.indexOf(first);
      return at < 0 ? [moves] : isGroundMove(first) ? [moves.slice(at)] : [moves, moves.slice(at)];
    };
    const shared = flown.filter((_, at) => at % count === index);
    const inFlight = isGroundMove(first) || start.length > 0 ? [] : FLIGHTS;
    const all = [[], ...inFlight, ...[...GROUND_ROUTES, ...shared].flatMap(continued)];
    return [...new Map(all.map((moves) => [moves.join(), moves])).values()].map((moves) =>
      repertoire.extend(start, [first, ...moves], this.side()),
    );
  }

  /** With the run-up and the length of flight that suit it, from leg `from` on. */
  private placed(route: Route, from: number): Trial {
    const { player } = this;
    const find = (wanted: Move): number => route.findIndex(({ move }, index) => index >= from && move === wanted);
    const index = [find(Move.rollRolling), find(Move.run)].find((at) => at >= 0 && at < route.length - 1);
    const flown = scanFlight(player, index === undefined ? route : scan(player, route, index).route, from);
    return index === undefined || flown.route.every((leg, at) => at === index || leg === route[at])
      ? flown
      : scan(player, flown.route, index);
  }

  /** Each heat tunes the better part of the one before. */
  private *race(routes: readonly Route[], from: number): Work<void> {
    let trials: Trial[] = [];
    for (const route of routes) {
      const trial = this.placed(route, from);
      this.noteFoothold(trial);
      trials.push(trial);
      yield;
    }
    for (const [rounds, runners] of this.allowed ? FEW_HEATS : HEATS) {
      // A quick near miss and a slow success both deserve a place.
      const nearest = bestFirst(trials.map((trial) => ({ ...trial, merit: rankOf(trial) })));
      const mixed = bestFirst(trials).flatMap(({ route }, place) => [route, nearest[place]?.route ?? route]);
      const heat = [...new Set(mixed)].slice(0, runners);
      trials = [];
      for (const route of heat) trials.push(yield* tune(this.player, route, { isRough: true, rounds, from }));
      for (const trial of trials) this.admit(trial);
    }
    yield* this.restyleThrows((this.allowed ? bestFirst(trials) : this.pool)[0].route, from);
  }

  /** Tries every way to vector each throw, the last first, and finds the best durations for the best of them. */
  private *restyleThrows(route: Route, from: number): Work<void> {
    const { player } = this;
    let trials = [yield* tune(player, route, { isRough: true, rounds: 1, from })];
    for (let index = trials[0].result.leg; index >= from; index--) {
      if (route[index].move !== Move.throwAir) continue;
      const [base] = trials;
      const side = sideOf(base.route[index]) || -sideOf(base.route[Math.max(0, index - 1)]) || 1;
      const tuning = { isRough: true, from: index, to: Math.max(index + 1, nextBounce(route, index) - 1) };
      trials = [base];
      for (const styled of vectoredThrows(base.route, index, side))
        trials.push(yield* tune(player, styled, { ...tuning, rounds: 3, rival: bestFirst(trials)[0].merit - NEAR }));
      trials = bestFirst(trials);
    }
    for (const { route: styled } of trials.slice(0, 2)) {
      const rough = yield* tune(player, styled, { isRough: true, rounds: 2, from });
      this.admit(rough);
      yield* this.retimed(rough.route, 30, 0);
    }
  }

  /** Tunes a few of the best durations near a route's, passing over up to `skips` that may have been tried. */
  private *retimed(route: Route, visits: number, skips: number): Work<void> {
    const skipped = Math.floor(skips * this.random() ** 2);
    const trials = (yield* retime(this.player, route, visits)).slice(skipped, skipped + 3);
    for (const trial of trials)
      this.admit(
        yield* tune(this.player, trial.route, {
          rounds: 3,
          rival: trial.result.score < Score.miss ? undefined : this.pool[0].rank,
        }),
      );
  }

  /** What a new sequence of moves gets before it is compared with the old. */
  private *polish({ route }: Entry): Work<void> {
    const trial = yield* tune(this.player, route, { isRough: true, rounds: 3 });
    this.admit(trial);
    yield* this.retimed(trial.route, 6, 0);
  }

  private *change(): Work<void> {
    const { player, random, pool, allowed } = this;
    const { nearMiss } = this;
    const isTempted = nearMiss && nearMiss.result.smooth > pool[0].rank && random() * (10 + nearMiss.changes) < 5;
    const entry = isTempted ? nearMiss : pool[Math.floor(pool.length * random() ** (allowed ? 10 : 4))];
    const { route, rank } = entry;
    const luck = random();
    if (entry.changes++ === 0 && !allowed) yield* this.polish(entry);
    else if (entry.result.foul > 0 && luck < 0.3) this.admit(yield* tune(player, route, { rounds: 4 }));
    else if (luck < 0.08) yield* this.retimed(route, Math.min(20 + entry.changes, 100), 10);
    else if (luck < 0.1) yield* this.restyleThrows(route, 0);
    else if (luck < 0.18) this.admit(yield* tune(player, route, { isFine: true, rounds: 4 }));
    else if (luck < (allowed ? 0.95 : 0.5)) {
      const index = wholeBetween(random, 0, entry.result.leg);
      const splits = luck < (allowed ? 0.45 : 0.25);
      const changed = splits ? this.split(route, index) : this.vary(route, index);
      if (changed) yield* this.settle(changed, index, rank, splits);
    } else {
      const changed = this.recompose(entry);
      if (changed.length > Pool.mostLegs) return;
      const from = Math.max(0, changed.findIndex((leg, index) => leg.strokes !== route[index]?.strokes) - 1);
      const tuning = { isRough: true, rounds: 4, rival: rank - 2 * Score.frame };
      this.admit(yield* tune(player, this.placed(changed, from).route, tuning));
    }
  }

  /** Tunes the legs about a change, and then all of them if that was worth it. */
  private *settle(route: Route, index: number, rival: number, isFine: boolean): Work<void> {
    const { player } = this;
    const near = { from: isFine ? index : Math.max(0, index - 1), to: index + (isFine ? 1 : 4) };
    const trial = yield* tune(player, route, { ...near, rounds: 4, rival, isFine });
    const isWorthIt = Math.abs(trial.merit - rival) > 0.05 && trial.merit > rival - NEAR / 2;
    this.admit(isWorthIt ? yield* tune(player, trial.route, { rounds: 2, rival }) : trial);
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
    const isAction = isThrow(move) || isRolling(move);
    if (luck < 0.15 && isAction && player.goal.shakes) return withLeg(route, index, { shake: pick(random, SHAKES) });
    if (luck < 0.25) return withLeg(route, index, { frames: Math.ceil(frames * 2 * random() + 4 * random()) });
    if (luck < 0.3) return withLeg(route, index, { hold: Math.floor(Math.min(hold, 60) * random()) });
    if (luck < 0.4) {
      const place = wholeBetween(random, 0, strokes.length - 1);
      const datum = pick(random, [Datum.axis, Datum.facing, Datum.goal]);
      const other = stroke(strokes[place].at, datum, 360 * (random() - 0.5), 0, pick(random, [1, 1, 1, 0.5, 0]));
      return withLeg(route, index, { strokes: strokes.with(place, other) });
    }
    if (luck < 0.5) return mirrored(route, index);
    const side = sideOf(route[index]);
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
    const kept = route.slice(0, random() < (result.score < Score.miss ? 0.6 : 0.2) ? result.leg + 1 : index + 1);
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
