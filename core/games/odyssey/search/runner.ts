// Mario as one stick profile leaves him, with all that the goal's subjects and the model's certainty need.
import { planThroughProfile } from "../../../consoles/switch/profiles.ts";
import type { StickProfile } from "../../../consoles/switch/stick-profile.ts";
import { FramestickError } from "../../../errors.ts";
import { Mario } from "../mario/mario.ts";
import type { Stage } from "../mario/stage.ts";
import { stepMario } from "../mario/step.ts";
import type { OdysseyPlan } from "../plan.ts";
import type { SpinOptions } from "../spin.ts";
import { Crossings } from "../track/crossings.ts";
import { Director } from "../track/director.ts";
import { Knowledge } from "../track/knowledge.ts";

export class Runner {
  readonly mario: Mario;
  readonly knowledge = new Knowledge();
  readonly crossings = new Crossings();
  /** Whether he had contact before the latest frame. */
  hadContact = true;
  /** The platform that he last stood on; 0 for the floor or none. */
  footing = 0;
  /** The latest spin was counter-clockwise. */
  spunLeft = true;
  /** The model has lost sight of the cap at some time, after which presses are in doubt for a while. */
  lostCap = false;

  constructor(stage: Stage) {
    this.mario = new Mario(stage);
  }

  /** Says whether the model still knows what he does. */
  step(stickX: number, stickY: number, input: number): boolean {
    const { mario, knowledge } = this;
    this.hadContact = mario.contact;
    stepMario(mario, stickX, stickY, input);
    knowledge.checkFrame(mario, 0, 0);
    if (mario.stage.platforms.length > 0) this.crossings.note(mario, knowledge);
    if (mario.contact) this.footing = mario.platform;
    if (mario.controls.spin.validated) this.spunLeft = mario.controls.spin.validated === "ccw";
    if (!knowledge.knowsCap) this.lostCap = true;
    knowledge.frame++;
    return knowledge.certainty === "known";
  }

  copy(other: Runner): void {
    this.mario.copy(other.mario);
    this.knowledge.copy(other.knowledge);
    if (this.mario.stage.platforms.length > 0) this.crossings.copy(other.crossings);
    this.hadContact = other.hadContact;
    this.footing = other.footing;
    this.spunLeft = other.spunLeft;
    this.lostCap = other.lostCap;
  }
}

function doubtOf({ knowledge, placement, event }: Director): string | undefined {
  const isKnown =
    knowledge.certainty === "known" && knowledge.knowsSpeed && knowledge.knowsFacing && knowledge.knowsVerticalSpeed;
  const gap = knowledge.gaps.at(-1);
  if (!isKnown && gap) return `on frame ${gap.frame}, ${gap.reason}`;
  const placed = placement ?? (event?.kind === "land" ? event.kind : undefined);
  return isKnown && !placed ? undefined : `the ${placed ?? "latest"} event does not say all that he is doing`;
}

/** Where the plan's own frames leave him. */
export function runnerAfter(plan: OdysseyPlan, options: SpinOptions, profile?: StickProfile): Runner {
  const director = new Director(profile ? planThroughProfile(plan, profile) : plan, options);
  const { mario, knowledge } = director;
  const runner = new Runner(mario.stage);
  for (let frame = 0; frame <= plan.frames.length; frame++) {
    director.prepare(frame);
    if (frame === 0 || director.event) runner.crossings.restart(mario);
    if (frame === plan.frames.length) break;
    director.play(frame);
    runner.crossings.note(mario, knowledge);
  }
  const doubt = doubtOf(director);
  if (doubt) {
    const pad = profile ? ` under the ${profile.name} profile` : "";
    throw new FramestickError(
      `the search cannot go on from the plan's end${pad}: ${doubt}. A "start" line there can say how he stands`,
    );
  }
  runner.mario.copy(mario);
  runner.knowledge.copy(knowledge);
  runner.footing = mario.platform;
  return runner;
}
