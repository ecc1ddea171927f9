import { decimal, degrees, frameRange, table } from "../../../wording.ts";
import { degreesApart } from "../angles.ts";
import type { ModelGap, Reversal, SidewaysRoll } from "../mario/mario.ts";
import { PIVOT_DEGREES } from "../mario/pivot.ts";
import type { StateSpan } from "../mario/timeline.ts";
import { type MarioColumns, type MarioTrack, marioAt } from "../mario/track.ts";

function change(first: string, last: string): string {
  return first === last ? first : `${first} to ${last}`;
}

export function timelineTable(mario: MarioColumns, spans: readonly StateSpan[]): string {
  const rows = spans.map(({ state, frame, lastFrame }) => {
    const [first, last] = [marioAt(mario, frame), marioAt(mario, lastFrame)];
    const vertical = state === "spin-jump" || state === "spin-pound";
    return [
      frameRange(frame, lastFrame),
      state,
      change(decimal(first.speed), decimal(last.speed)),
      last.speed === 0 ? "-" : degrees(last.heading),
      change(degrees(first.facing), degrees(last.facing)),
      Number.isNaN(last.x) ? "?" : `${decimal(last.x)}, ${decimal(last.y)}`,
      vertical ? `vertical speed ${change(decimal(first.verticalSpeed), decimal(last.verticalSpeed))}` : "",
    ];
  });
  return table([["Frames", "Mario", "Speed", "Heading", "Facing", "Displacement"], ...rows]);
}

export function reversalText(reversal: Reversal): string {
  const { frame, speed, movingPivot, facingToHeadingDegrees, facingToStickDegrees } = reversal;
  const [kept, left] = [decimal(reversal.speedWithPivot), decimal(reversal.speedWithoutPivot)];
  if (movingPivot)
    return `Frame ${frame}: a moving pivot keeps ${kept} of his speed of ${decimal(speed)}, where turning round leaves ${left}.`;
  const short = Object.entries({ "his motion": facingToHeadingDegrees, "the stick": facingToStickDegrees })
    .filter(([, angle]) => angle < PIVOT_DEGREES)
    .map(([name, angle]) => `${degrees(angle)} from ${name}`);
  return `Frame ${frame}: no moving pivot, as he faces only ${short.join(" and ")}; it takes over 95°. It would have kept ${kept}.`;
}

export function sidewaysRollText({ frame, facingDegrees, headingDegrees, speed }: SidewaysRoll): string {
  const apart = degrees(degreesApart(facingDegrees, headingDegrees));
  return `Frame ${frame}: a sideways roll. He faces ${degrees(facingDegrees)}, which is ${apart} from the motion that he crouched with (${decimal(speed)} toward ${degrees(headingDegrees)}).`;
}

export function movesText({ reversals, sidewaysRolls }: MarioTrack): string {
  return [...reversals.map(reversalText), ...sidewaysRolls.map(sidewaysRollText)].join("\n");
}

type GapRow = [frame: string, quantities: string, reason: string];

/** One row for the gaps that share a frame and a reason. */
export function gapRows(gaps: readonly ModelGap[]): GapRow[] {
  const rows: GapRow[] = [];
  for (const { frame, quantity, reason } of gaps) {
    const previous = rows.at(-1);
    if (previous?.[0] === `${frame}` && previous[2] === reason) previous[1] += `, ${quantity}`;
    else rows.push([`${frame}`, quantity, reason]);
  }
  return rows;
}

export function gapTable(gaps: readonly ModelGap[]): string {
  return table([["From frame", "Unknown", "Because"], ...gapRows(gaps)]);
}

export function frameText(mario: MarioColumns, frame: number): string {
  const now = marioAt(mario, frame);
  return table([
    [`Frame ${frame}`, now.state],
    ["Speed", decimal(now.speed)],
    ["Velocity", `${decimal(now.velocityX)}, ${decimal(now.velocityY)}`],
    ["Vertical speed", decimal(now.verticalSpeed)],
    ["Facing", degrees(now.facing)],
    ["Displacement", `${decimal(now.x)}, ${decimal(now.y)}`],
  ]);
}
