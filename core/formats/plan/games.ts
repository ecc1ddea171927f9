import { N64Button, SwitchButton } from "../../consoles/switch/buttons.ts";
import { ODYSSEY_SUBJECTS, type OdysseySubject } from "../../games/odyssey/subjects.ts";
import { SM64_SUBJECTS } from "../../games/sm64/subjects.ts";
import { STICK_MAX, type StickName } from "../../plan/frames.ts";
import type { Plan } from "../../plan/plan.ts";

/** The words of a plan that depend on its game. */
export interface GameWords {
  game: Plan["game"];
  buttons: ReadonlyMap<string, number>;
  sticks: ReadonlyMap<string, StickName>;
  stickMin: number;
  stickMax: number;
  subjects: Readonly<Record<string, OdysseySubject>>;
}

export const GAME_WORDS: Record<Plan["game"], GameWords> = {
  odyssey: {
    game: "odyssey",
    buttons: new Map(Object.entries(SwitchButton)),
    sticks: new Map([
      ["stick", "leftStick"],
      ["camera", "rightStick"],
    ]),
    stickMin: -STICK_MAX,
    stickMax: STICK_MAX,
    subjects: ODYSSEY_SUBJECTS,
  },
  sm64: {
    game: "sm64",
    // Real movies set the two bits that no button has.
    buttons: new Map(Object.entries({ ...N64Button, "spare-1": 0x80, "spare-2": 0x40 })),
    sticks: new Map([["stick", "leftStick"]]),
    stickMin: -128,
    stickMax: 127,
    subjects: SM64_SUBJECTS,
  },
};
