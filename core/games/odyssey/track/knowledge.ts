// How far the model's figures can be trusted on the current frame.
import { SwitchButton } from "../../../consoles/switch/buttons.ts";
import { CapPhase, Throw } from "../mario/cap.ts";
import { Chain } from "../mario/jump-chain.ts";
import { type Mario, Unmodelled } from "../mario/mario.ts";
import { isRolling, isRunning, Move } from "../mario/moves.ts";
import { isHeld } from "../spin-speed.ts";
import type { Certainty } from "./columns.ts";
import { PlanBit } from "./inputs.ts";

/** A quantity that the model stops knowing on a frame. What is said of the state holds for everything. */
export interface ModelGap {
  frame: number;
  quantity: "state" | "speed" | "facing";
  certainty: Exclude<Certainty, "known">;
  reason: string;
}

const { l, r, plus, minus, home, rstick, up, down, left, right } = SwitchButton;

const LEAVES_PLAY = plus | minus | home | rstick | down;
const GUESS = "what he does next depends on a speed or a facing that is not known";
const CAMERA = "the camera moves, and the stick's directions with it";

const UNMODELLED: Record<Exclude<Unmodelled, Unmodelled.nothing>, string> = {
  [Unmodelled.homing]: "a shake while the cap is out sends it homing, which is not modelled",
  [Unmodelled.poundOntoCap]: "a pound onto the cap is not modelled",
  [Unmodelled.upThrow]: "the flight of an upward throw is not modelled",
  [Unmodelled.poundThrow]: "a downward throw out of a pound is not modelled",
  [Unmodelled.skew]: "a throw out of a flip can shift him (skew), which is not modelled",
  [Unmodelled.throwJump]: "it is not known whether he can jump out of a throw that has left the ground",
  [Unmodelled.stiffLanding]: "the stiff landing after a fall of 3000 is not modelled",
};

/** A cap whose place is only a guess is surely back this many frames after the model's catch. */
const CATCH_DOUBT_FRAMES = 60;

/** Moves that stop him, whatever his motion was. */
const STOPS = [
  Move.idle,
  Move.spinPoundLand,
  Move.poundLand,
  Move.crouchStill,
  Move.crouchStandUp,
  Move.poundStart,
  Move.poundFall,
  Move.spinPound,
];

/** A glide has ended with ZL or ZR held, so his speed decided whether he rolls. */
function mayRoll({ ran, move, controls }: Mario): boolean {
  return (ran === Move.dive || ran === Move.longJump) && move !== ran && controls.crouchHeld;
}

export class Knowledge {
  readonly gaps: ModelGap[] = [];
  frame = 0;
  certainty: Certainty = "known";
  /** What a world event left out is unknown, and so is all that follows from it. */
  knowsSpeed = true;
  knowsFacing = true;
  knowsVerticalSpeed = true;
  knowsPosition = true;
  knowsHeight = true;
  /** Where the thrown cap is, beside him. */
  knowsCap = true;
  /** The next move was chosen by something unknown. */
  private choiceIsGuess = false;
  private capMayBeOutUntil = -1;
  /** He last landed, or landed the jump before, with an unknown motion, which decides whether a triple jump can follow. */
  private chainIsGuess = false;
  private mayTripleUntil = -1;

  /** The figures carry on, as if this made no difference. */
  assume(reason: string): void {
    if (this.certainty !== "known") return;
    this.certainty = "assumed";
    this.gaps.push({ frame: this.frame, quantity: "state", certainty: "assumed", reason });
  }

  /** Nothing is known from here to the next world event. */
  lose(reason: string): void {
    if (this.certainty === "unknown") return;
    this.certainty = "unknown";
    this.gaps.push({ frame: this.frame, quantity: "state", certainty: "unknown", reason });
  }

  forgetSpeed(reason: string): void {
    if (this.knowsSpeed) this.gaps.push({ frame: this.frame, quantity: "speed", certainty: "unknown", reason });
    this.knowsSpeed = this.knowsPosition = false;
  }

  forgetFacing(reason: string): void {
    if (this.knowsFacing) this.gaps.push({ frame: this.frame, quantity: "facing", certainty: "unknown", reason });
    this.knowsFacing = false;
  }

  forgetMotion(reason: string): void {
    this.forgetSpeed(reason);
    this.forgetFacing(reason);
  }

  forgetHeight(): void {
    this.knowsVerticalSpeed = this.knowsHeight = false;
  }

  /** A world event ends any doubt. What was in doubt is unknown, unless the event gives it. */
  resume(): void {
    if (this.certainty !== "known") this.knowsSpeed = this.knowsFacing = this.knowsPosition = false;
    this.certainty = "known";
    this.choiceIsGuess = false;
  }

  /** `start` gives everything. */
  restart(): void {
    this.resume();
    this.knowsSpeed = this.knowsFacing = this.knowsVerticalSpeed = true;
    this.knowsPosition = this.knowsHeight = this.knowsCap = true;
    this.capMayBeOutUntil = this.mayTripleUntil = -1;
    this.chainIsGuess = false;
  }

  /** After a step: what the script or the move did that the model leaves out. */
  checkFrame(mario: Mario, cameraX: number, cameraY: number): void {
    const { input, previousInput } = mario.controls;
    const pressed = input & ~previousInput;
    if (pressed & LEAVES_PLAY) this.lose("a button opens a menu or another view");
    if (this.choiceIsGuess) this.lose(GUESS);
    if (this.chainIsGuess) this.checkChain(mario);
    if (pressed & (l | r) || ((cameraX !== 0 || cameraY !== 0) && isHeld(cameraX, cameraY))) this.assume(CAMERA);
    if (pressed & (up | left | right)) this.assume("the d-pad is not modelled, and a script may mean a shake by it");
    if (input & PlanBit.rawMotion) this.assume("whether the game takes this motion for a shake is not modelled");
    if (mario.unmodelled !== Unmodelled.nothing) this.assume(UNMODELLED[mario.unmodelled]);
    this.checkCap(mario);
  }

  private checkChain({ ran }: Mario): void {
    if (ran === Move.doubleJump) this.mayTripleUntil = this.frame + Chain.frames;
    if (ran !== Move.jump && ran !== Move.tripleJump) return;
    if (this.frame <= this.mayTripleUntil)
      this.lose("whether this is a triple jump depends on a speed that is not known");
    this.chainIsGuess = false;
  }

  /** A cap that cannot be followed matters only once he tries to use it. */
  private checkCap({ cap, controls, move, step }: Mario): void {
    const { phase, kind } = cap;
    if (phase === CapPhase.worn || phase === CapPhase.gone) this.knowsCap = true;
    else if (!this.knowsPosition || kind === Throw.spin) this.knowsCap = false;
    // No source says how long a downward throw hovers.
    else if (kind === Throw.down && phase !== CapPhase.flying) this.knowsCap = false;
    if (!this.knowsCap) this.capMayBeOutUntil = this.frame + CATCH_DOUBT_FRAMES;
    if (this.frame > this.capMayBeOutUntil) return;
    const mayBeBack =
      phase === CapPhase.worn || phase === CapPhase.returning || (kind === Throw.down && phase === CapPhase.hovering);
    const mayTouch = !this.knowsCap && (phase === CapPhase.hovering || phase === CapPhase.bounced) && controls.capHeld;
    // A throw that was chosen on this frame has emptied its buffer.
    const throws = step < 0 && (move === Move.throwGround || move === Move.throwAir);
    const needsCatch = mayBeBack && (throws || controls.action || controls.throwBuffer > 0 || controls.jumpPressed);
    if (mayTouch || needsCatch) this.assume("what this press does depends on where the cap is, which is not known");
  }

  /** After a step with something unknown: follows what that move makes of it. A placed roll never ends by itself. */
  follow(mario: Mario, isPlaced: boolean): void {
    const { ran, move, facing, controls } = mario;
    // Whether he turns round shows in this frame's state already.
    const runs = controls.held && (ran === Move.run || (ran === Move.idle && move === Move.run));
    if (runs && (!this.knowsFacing || (ran === Move.run && facing.opposes(controls.direction)))) {
      this.lose(GUESS);
      return;
    }
    if (STOPS.includes(ran)) this.knowsSpeed = this.knowsVerticalSpeed = true;
    if (ran === Move.throwAir) this.knowsVerticalSpeed = true;
    if (ran === Move.spin && this.knowsSpeed) this.knowsFacing ||= mario.velocity.length > 0;
    if ((this.knowsSpeed && this.knowsFacing) || STOPS.includes(ran) || (ran === Move.spin && this.knowsSpeed)) return;
    this.forgetMotion("it follows from a speed or a facing that is not known");
    const isOnFoot = (isRunning(ran) && ran !== Move.spin) || ran === Move.crouchSlide;
    this.choiceIsGuess = mayRoll(mario) || isOnFoot || (isRolling(ran) && !isPlaced);
  }

  /** In place of `follow` on the frame of a world event, which has settled what is known of his motion. */
  followEvent(mario: Mario): void {
    this.choiceIsGuess = !this.knowsSpeed && mayRoll(mario);
    this.chainIsGuess = true;
    if (mario.ran === Move.doubleJump) this.checkChain(mario);
  }

  /** Takes on what another knows now. The list of gaps is emptied. */
  copy(other: Knowledge): void {
    if (this.gaps.length > 0) this.gaps.length = 0;
    this.frame = other.frame;
    this.certainty = other.certainty;
    this.knowsSpeed = other.knowsSpeed;
    this.knowsFacing = other.knowsFacing;
    this.knowsVerticalSpeed = other.knowsVerticalSpeed;
    this.knowsPosition = other.knowsPosition;
    this.knowsHeight = other.knowsHeight;
    this.knowsCap = other.knowsCap;
    this.choiceIsGuess = other.choiceIsGuess;
    this.capMayBeOutUntil = other.capMayBeOutUntil;
    this.chainIsGuess = other.chainIsGuess;
    this.mayTripleUntil = other.mayTripleUntil;
  }
}
