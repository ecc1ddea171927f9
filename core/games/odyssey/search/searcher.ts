// Odyssey's searcher. One explorer plays with exact sticks; for a real pad, another follows it under every profile.
import { GESTURES } from "../../../consoles/switch/gestures.ts";
import { restingMotion } from "../../../consoles/switch/motion.ts";
import { MOTION_AXES, neutralSwitchFrames, type SwitchFrames } from "../../../plan/frames.ts";
import type { Shake } from "../../../plan/plan.ts";
import { seededRandom } from "../../../random.ts";
import type { Condition } from "../../../search/goal.ts";
import type { Attempt, Searcher } from "../../../search/searcher.ts";
import { counted, decimal } from "../../../wording.ts";
import { InputBit } from "../mario/controls.ts";
import type { OdysseyPlan } from "../plan.ts";
import type { SpinOptions } from "../spin.ts";
import { Explorer } from "./explorer.ts";
import { Player, type Recording, Score } from "./player.ts";
import { Runner, runnerAfter } from "./runner.ts";

/** Frames that are simulated in a step: a few milliseconds. */
const STEP_WORK = 20_000;

function attemptOf({ sticks, inputs }: Recording): Attempt<SwitchFrames> {
  const frames = { ...neutralSwitchFrames(inputs.length), leftStick: sticks.slice() };
  const shakes: Shake[] = [];
  for (const [frame, input] of inputs.entries()) {
    frames.buttons[frame] = input & ((1 << InputBit.shakeShift) - 1);
    const gesture = GESTURES[(input >> InputBit.shakeShift) - 1];
    if (!gesture) continue;
    shakes.push({ frame, gesture: gesture.name });
    frames.motion ??= restingMotion(inputs.length);
    frames.motion.set(gesture.sample, MOTION_AXES * frame);
  }
  return { frames, shakes };
}

/** The fewest frames, or the most of the subject, of all that reached the goal. */
function bestOf(players: readonly Player[]): number | undefined {
  const records = players.flatMap(({ record }) => (record && record.score > Score.miss ? [record] : []));
  if (records.length === 0) return undefined;
  const [{ goal, gauge }] = players;
  if (goal.maximize === undefined) return Math.min(...records.map(({ inputs }) => inputs.length));
  return Math.max(...records.map(({ score, inputs }) => score + Score.spareFrame * inputs.length)) / gauge.units;
}

/** How near a miss comes to the goal's platform, which the replay cannot tell from its number. */
function platformMiss(
  { goal, gauge, starts: [start] }: Player,
  { score, sticks, inputs }: Recording,
): Partial<Attempt<SwitchFrames>> {
  const { length } = start.mario.stage.platforms;
  const isAbsent = ({ subject, negated, test }: Condition): boolean =>
    subject === "platform" && !negated && test?.comparison === "=" && Number(test.value) > length;
  if (goal.conditions.some(isAbsent)) return { notes: [`The plan has ${counted(length, "platform")}.`] };
  if (gauge.platform === 0) return {};
  const shortfall = Math.max(0, Score.miss - score);
  const runner = new Runner(start.mario.stage);
  runner.copy(start);
  for (const [frame, input] of inputs.entries()) runner.step(sticks[2 * frame], sticks[2 * frame + 1], input);
  const { position, height, stage, contact, platform: footing } = runner.mario;
  if (contact && footing === gauge.platform) return { shortfall };
  const platform = stage.platforms[gauge.platform - 1];
  const level = `${decimal(Math.abs(height - platform.height))} ${height < platform.height ? "below" : "above"} its top`;
  return {
    shortfall,
    notes: [`He ends ${decimal(platform.distanceTo(position))} units from platform ${gauge.platform}, and ${level}.`],
  };
}

export const odysseySearcher: Searcher<OdysseyPlan, SpinOptions> = {
  *search(plan, goal, options, lane): Generator<Attempt<SwitchFrames> | undefined, void> {
    const random = seededRandom(Math.imul(lane.seed, 0x10001) + 0x5bd1e995 * lane.index);
    const starts = [undefined, ...goal.profiles].map((profile) => runnerAfter(plan, options, profile));
    const exact = new Explorer(new Player(goal, starts.slice(0, 1), []), random);
    const tasks = [{ player: exact.player, work: exact.explore(lane) }];
    if (goal.profiles.length > 0) {
      const padded = new Explorer(new Player(goal, starts, goal.profiles), random);
      tasks.push({ player: padded.player, work: padded.follow(exact) });
    }
    const players = tasks.map(({ player }) => player);
    let told: [Recording?, number?] = [];
    for (;;) {
      // Each slice counts for a frame, so a step ends even while nothing is played.
      for (const { player, work } of tasks)
        for (const end = player.work + STEP_WORK / tasks.length; player.work++ < end; ) work.next();
      const record = players[players.length - 1].record ?? exact.player.record;
      const exactBest = players.length > 1 ? bestOf(players) : undefined;
      const isNews = record && (record !== told[0] || exactBest !== told[1]);
      told = [record, exactBest];
      yield isNews ? { ...attemptOf(record), ...platformMiss(exact.player, record), exactBest } : undefined;
      if (goal.maximize === undefined && bestOf(players.slice(-1)) === 1) return;
    }
  },
};
