import { ADVICE } from "../../../advice.ts";
import { N64Button } from "../../../consoles/n64/buttons.ts";
import { InputError } from "../../../errors.ts";
import { expectationTable } from "../../../plan/expectations.ts";
import { decimal, namesOfBits, paragraphs, point } from "../../../wording.ts";
import type { Answer, Question } from "../../game.ts";
import { eventsOf, type FoundSurface, type FrameDetail } from "../events.ts";
import { explainSm64Frames, type Sm64FrameExplanation } from "../explain.ts";
import type { Sm64Outcome } from "../outcome.ts";
import { FULL_HEALTH } from "../scene.ts";
import type { Sm64State } from "../simulate.ts";
import type { Sm64Simulation } from "../simulate-plan.ts";
import type { TriangleId } from "../surface.ts";
import { firstEvents } from "../timeline.ts";
import { commonJson, findingLines, headline, studied } from "./findings.ts";

const MAX_FAILURES_SHOWN = 3;

const triangleText = ({ triangle, platform, type }: TriangleId): string =>
  `${platform === undefined ? "" : `platform ${platform}'s `}${type ? `${type} ` : ""}triangle ${triangle}`;

const surfaceText = (kind: string, found: FoundSurface | undefined): string =>
  found ? `${kind} at ${decimal(found.height)} (${triangleText(found)})` : `no ${kind}`;

function stateText({ action, pos, forwardVel, velY, faceYaw, pitch, health }: Sm64State): string {
  const unusual = `${pitch === 0 ? "" : `, pitch ${pitch}`}${health < FULL_HEALTH ? `, health ${health}` : ""}`;
  return `${action} at ${point(pos)}, speed ${decimal(forwardVel)}, vertical ${decimal(velY)}, yaw ${faceYaw}${unusual}`;
}

function detailText(detail: FrameDetail): string {
  switch (detail.kind) {
    case "action":
      return `  enters ${detail.action}`;
    case "step":
      return `  ${detail.name}: tries ${point(detail.to)}`;
    case "walls": {
      const walls = detail.walls.map((wall) => `${triangleText(wall)} at ${decimal(wall.distance)}`).join(" and ");
      const result = walls ? `${walls}, pushed to ${point(detail.to)}` : "none";
      return `    walls within ${detail.radius}, ${detail.lift} up: ${result}`;
    }
    case "outcome": {
      const { floor, ceiling, outcome, position } = detail;
      const found = floor ? `${surfaceText("floor", floor)}, ${surfaceText("ceiling", ceiling)}` : "out of bounds";
      return `    ${found}\n    ${outcome}: now at ${point(position)}`;
    }
  }
}

function frameText({ frame, input, before, details, after }: Sm64FrameExplanation): string {
  const events = eventsOf(after?.flags ?? 0).join(", ");
  const buttons = namesOfBits(input.buttons, N64Button);
  const aim =
    input.strength > 0 && !Number.isNaN(input.cameraYaw)
      ? `strength ${decimal(input.strength)} toward yaw ${input.intendedYaw} (camera ${input.cameraYaw})`
      : input.strength > 0
        ? "with no camera yaw"
        : "neutral";
  return [
    `Frame ${frame}${events && `: ${events}`}`,
    `  input: ${buttons.join(" ") || "no buttons"}, stick (${input.stick.join(", ")}), ${aim}`,
    `  before: ${stateText(before)}`,
    ...details.map(detailText),
    after ? `  after: ${stateText(after)}` : "  the simulation stops here",
  ].join("\n");
}

/** The first frame of each event, the first failed expectations, and the stop; failing those, the last frame. */
function notableFrames(simulation: Sm64Simulation): number[] {
  const { length, stop, expectations } = simulation;
  const failures = expectations.filter(({ outcome }) => outcome === "failed").slice(0, MAX_FAILURES_SHOWN);
  const frames = [...Object.values(firstEvents(simulation)), ...failures.map(({ frame }) => frame)];
  if (stop) frames.push(stop.frame);
  return frames.length > 0 ? frames : [length - 1];
}

export function sm64ExplanationAnswer(outcome: Sm64Outcome, question: Question): Answer {
  const { plan, scene, predicted, range } = outcome;
  const { file, frame } = question;
  if (!scene || !predicted.simulation)
    throw new InputError({ file }, `there is no scene to explain it in. ${ADVICE.giveScene}`);
  const simulation = studied(predicted.simulation, range);
  const { expectations } = simulation;
  const wanted = frame === undefined ? notableFrames(simulation) : [frame];
  const explained = explainSm64Frames(plan.frames, scene, wanted, plan.start);
  return {
    json: () => ({ ...commonJson(outcome, simulation, question), explained }),
    text: () =>
      paragraphs([
        headline(outcome, question),
        ...explained.map(frameText),
        findingLines(simulation).join("\n"),
        expectations.length > 0 && expectationTable(expectations, plan.frames.length),
        frame === undefined && ADVICE.explainFrame,
      ]),
  };
}
