// Plays a plan's frames to the model, and does to Mario what the plan's world events say.
import { SwitchButton } from "../../../consoles/switch/buttons.ts";
import type { SwitchFrames } from "../../../plan/frames.ts";
import type { Sliced } from "../../../plan/sliced.ts";
import { degreesOf } from "../angles.ts";
import { CapPhase, CapRule } from "../mario/cap.ts";
import { InputBit } from "../mario/controls.ts";
import { landGlide } from "../mario/gliding.ts";
import { landJump } from "../mario/jumping.ts";
import { Mario, Unmodelled } from "../mario/mario.ts";
import { isGroundMove, isJumping, isRolling, Move } from "../mario/moves.ts";
import { landRollJump, Roll } from "../mario/rolling.ts";
import { type MarioMotion, setMotion, startMario } from "../mario/start.ts";
import { beginFrame, endFrame, stepMario } from "../mario/step.ts";
import { beginAirMove, Foot, settle } from "../mario/transitions.ts";
import type { OdysseyPlan, WorldEvent } from "../plan.ts";
import type { SpinOptions } from "../spin.ts";
import { InputWindow, isCapEvent } from "./inputs.ts";
import { Knowledge } from "./knowledge.ts";

const { x, y, zl, zr } = SwitchButton;

/** An event that gives a state, and not how far into it he is. */
type Placement = "airborne" | "moon" | "dive" | "roll";

const PLACED_MOVES = { airborne: Move.fall, moon: Move.fall, dive: Move.dive, roll: Move.rollRolling };

export interface DirectorOptions extends SpinOptions {
  /** What the attempt before has left: always his controls, and all of him if he `goesOn` from where he was. */
  earlier?: { mario: Mario; goesOn: boolean };
}

export class Director {
  readonly mario: Mario;
  readonly knowledge = new Knowledge();
  /** What the plan holds him in, until an input or an event ends it. */
  placement?: Placement;
  /** The world event of the latest frame. */
  event?: WorldEvent;
  /** Whether he had contact before the latest frame. */
  hadContact = true;

  private readonly window: InputWindow;
  private readonly events: WorldEvent[];
  private nextEvent = 0;
  /** The frame on which he would land too soon for the next `land` event: -1 for none, undefined until it is sought. */
  private earlyLanding?: number;

  constructor(
    private readonly plan: OdysseyPlan,
    { fresh, earlier }: DirectorOptions,
    input: SwitchFrames | Sliced<SwitchFrames> = plan.frames,
  ) {
    this.window = new InputWindow(plan, input);
    this.events = plan.world.filter((event) => !isCapEvent(event)).sort((a, b) => a.frame - b.frame);
    this.mario = startMario(plan.stage ?? {});
    if (fresh) this.mario.controls.spin.skipAnchor();
    if (earlier?.goesOn) this.mario.copy(earlier.mario);
    else if (earlier) this.mario.controls.copy(earlier.mario.controls);
  }

  /** Whether Mario and what is known of him are all that the next frames depend on. */
  get isSettled(): boolean {
    return !this.placement && this.events[this.nextEvent]?.kind !== "land";
  }

  /** Passes over the events before a frame, to go on from a state that was saved there. */
  skipTo(frame: number): void {
    const next = this.events.findIndex((event) => event.frame >= frame);
    this.nextEvent = next < 0 ? this.events.length : next;
  }

  /** Carries out the events that stand before a frame. Frames must be prepared and played in order. */
  prepare(frame: number): void {
    const { events } = this;
    this.knowledge.frame = frame;
    this.event = undefined;
    while (this.nextEvent < events.length && events[this.nextEvent].frame <= frame)
      this.apply(events[this.nextEvent++]);
    if (this.plan.hasOtherPlayers) this.knowledge.assume("the script has a second player, which is not modelled");
  }

  play(frame: number): void {
    const { mario, knowledge, events, event, window } = this;
    const landsLater = this.nextEvent < events.length && events[this.nextEvent].kind === "land";
    if (landsLater) this.keepAloft(frame);
    const at = window.indexOf(frame);
    const { leftStick, rightStick, inputs } = window;
    if (this.placement) this.hold(inputs[at]);

    this.hadContact = mario.contact;
    if (event?.kind === "land") this.land(leftStick[2 * at], leftStick[2 * at + 1], inputs[at]);
    else stepMario(mario, leftStick[2 * at], leftStick[2 * at + 1], inputs[at]);

    if (mario.unmodelled === Unmodelled.homing && this.saysCapReturns(at)) {
      mario.cap.enter(CapPhase.gone);
      mario.unmodelled = Unmodelled.nothing;
    }
    knowledge.checkFrame(mario, rightStick[2 * at], rightStick[2 * at + 1]);
    if (this.placement) this.followPlacement(this.placement);
    if (knowledge.knowsSpeed && knowledge.knowsFacing && knowledge.knowsVerticalSpeed) return;
    if (knowledge.certainty !== "unknown") this.followUnknowns(landsLater);
  }

  /** Whether a `cap back` comes soon enough to be about the throw that is out. */
  private saysCapReturns(at: number): boolean {
    return this.window.inputs.subarray(at + 1, at + CapRule.longestReturn).some((input) => input & InputBit.capBack);
  }

  private apply(event: WorldEvent): void {
    const { mario, knowledge } = this;
    this.event = event;
    this.earlyLanding = undefined;
    this.placement = undefined;
    if (event.kind === "start") {
      const started = startMario(this.plan.stage ?? {}, event);
      // Held buttons and the stick's history carry over. An earlier press has had its effect.
      started.controls.copy(mario.controls);
      started.controls.jumpBuffer = started.controls.throwBuffer = 0;
      mario.copy(started);
      knowledge.restart();
      if (mario.move === Move.wallJump && mario.stage.onMoon)
        knowledge.assume("the wall jump in moon gravity is not documented");
      return;
    }
    if (knowledge.certainty === "unknown") {
      mario.cap.enter(CapPhase.worn);
      beginAirMove(mario, Move.fall);
    }
    knowledge.resume();
    knowledge.knowsCap = false;
    this.setMotion(event);
    const isGrounded = event.kind === "land" || event.kind === "roll";
    mario.cap.height -= mario.height;
    mario.height = mario.peak = 0;
    mario.floor = mario.ground = isGrounded ? 0 : -Infinity;
    mario.contact = isGrounded;
    mario.justLanded = event.kind === "land";
    mario.verticalSpeed = isGrounded ? -Foot.movingGravity : 0;
    knowledge.knowsHeight = knowledge.knowsVerticalSpeed = isGrounded;
    if (event.kind === "land") return;
    this.placement = event.kind as Placement;
    beginAirMove(mario, PLACED_MOVES[this.placement]);
  }

  /** A landing keeps what the model knows and the event leaves out. */
  private setMotion(event: WorldEvent): void {
    const { mario, knowledge } = this;
    const { velocity, facing, position } = mario;
    const keeps = event.kind === "land";
    const before: MarioMotion = keeps && knowledge.knowsSpeed ? { speed: velocity.length } : {};
    if (before.speed) before.headingDegrees = degreesOf(velocity.x, velocity.y);
    if (keeps && knowledge.knowsFacing) before.facingDegrees = degreesOf(facing.x, facing.y);
    const { facingDegrees = before.facingDegrees, speed = before.speed } = event;
    const headingDegrees = event.headingDegrees ?? event.facingDegrees ?? before.headingDegrees ?? facingDegrees;
    setMotion(mario, { facingDegrees, headingDegrees, speed });

    const unsaid = (what: string): string => `the ${event.kind} event gives no ${what}`;
    if (event.speed !== undefined) {
      mario.cap.position.add(position, -1);
      position.clear();
      knowledge.knowsPosition = true;
    }
    if (facingDegrees === undefined) knowledge.forgetFacing(unsaid("facing"));
    else knowledge.knowsFacing = true;
    if (speed === undefined) knowledge.forgetSpeed(unsaid("speed"));
    else if (speed > 0 && headingDegrees === undefined) knowledge.forgetSpeed(unsaid("heading"));
    else knowledge.knowsSpeed = true;
  }

  /** The frame of the landing particles, with the motion that the event gave in place of the move's physics. */
  private land(stickX: number, stickY: number, input: number): void {
    const { mario } = this;
    beginFrame(mario, stickX, stickY, input);
    const { move } = mario;
    if (isJumping(move)) landJump(mario);
    else if (move === Move.dive || move === Move.longJump) landGlide(mario);
    else if (move === Move.rollJump) landRollJump(mario);
    else if (move === Move.poundStart || move === Move.poundFall) mario.enter(Move.poundLand);
    else settle(mario);
    endFrame(mario);
  }

  /** A `land` event ends his last flight before it, so the floor is taken away if he would reach it sooner. */
  private keepAloft(frame: number): void {
    const { mario, window } = this;
    if (this.earlyLanding === undefined && !isGroundMove(mario.move) && !this.event) {
      const trial = new Mario(mario.stage);
      trial.copy(mario);
      let landing = -1;
      for (let next = frame; next < Math.min(this.events[this.nextEvent].frame, window.length); next++) {
        const at = window.indexOf(next);
        stepMario(trial, window.leftStick[2 * at], window.leftStick[2 * at + 1], window.inputs[at]);
        if (trial.justLanded && !isGroundMove(trial.ran)) landing = next;
      }
      this.earlyLanding = isGroundMove(trial.move) ? landing : -1;
    }
    if (frame === this.earlyLanding) mario.floor = -Infinity;
  }

  /** Before a step. */
  private hold(input: number): void {
    const { mario, placement } = this;
    if (placement !== "roll") return;
    // He neither slows nor stands up, and a throw without ZL or ZR is a roll cancel.
    mario.rollAge = 0;
    const throws = input & ~mario.controls.input & (x | y) || input & (InputBit.shakeMask << InputBit.shakeShift);
    if (throws && !(input & (zl | zr))) mario.controls.jumpBuffer = 2;
  }

  /** After a step. */
  private followPlacement(placement: Placement): void {
    const { mario, knowledge, event } = this;
    const { controls, velocity } = mario;
    if (mario.ran !== PLACED_MOVES[placement]) {
      this.placement = undefined;
      return;
    }
    if (placement === "moon") beginAirMove(mario, Move.fall);
    if (event) {
      // The event's own frame has the motion that it gives.
      mario.position.add(velocity, -1);
      this.setMotion(event);
      mario.position.add(velocity, 1);
    } else if (placement === "airborne") knowledge.forgetMotion("the plan does not say which move he is in");
    else if (placement === "moon") knowledge.forgetMotion("a moon grab is not modelled");
    else if (isRolling(mario.move))
      if (!controls.crouchHeld || controls.action || velocity.length <= Roll.slowSpeed)
        knowledge.forgetMotion("the plan does not say how far into the roll he is");
  }

  private followUnknowns(landsLater: boolean): void {
    const { mario, knowledge } = this;
    if (this.event) {
      knowledge.followEvent(mario);
      return;
    }
    knowledge.follow(mario, this.placement !== undefined);
    const dependsOnSpeed = mario.ran >= Move.jump && mario.ran <= Move.tripleJump;
    if (!dependsOnSpeed || knowledge.knowsSpeed) return;
    knowledge.forgetHeight();
    mario.floor = -Infinity;
    if (!landsLater) knowledge.lose("how high he jumps depends on a speed that is not known");
  }
}
