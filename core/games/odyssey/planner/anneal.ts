// Dynamic programming cannot maximise the worst of many readings, so simulated annealing takes over from its result.
import type { Draft } from "./draft.ts";
import type { StickChoices } from "./stick-choices.ts";

export interface Candidate {
  choices: number[];
  /** Under the worst profile and phase. */
  area: number;
}

/** In units of area. */
const FIRST_TEMPERATURE = 0.1;
const LAST_TEMPERATURE = 0.001;

/** Park and Miller's generator, always from the same seed, so that a request always gives the same plan. */
function seededRandom(): () => number {
  let state = 1;
  return () => {
    state = (state * 48271) % 0x7fffffff;
    return state / 0x7fffffff;
  };
}

/** A copy with one random change among its first `changeable` choices. */
function varied(current: readonly number[], changeable: number, stick: StickChoices, random: () => number): number[] {
  const below = (limit: number): number => Math.floor(random() * limit);
  const angles = stick.degrees.length;
  const turned = (choice: number, by: number): number => {
    if (choice === angles) return choice;
    return stick.wraps ? (choice + by + 64 * angles) % angles : Math.max(0, Math.min(angles - 1, choice + by));
  };
  const next = [...current];
  const at = below(changeable);
  const turn = (random() < 0.5 ? -1 : 1) * (1 + below(random() < 0.7 ? 3 : 20));
  const kind = random();
  if (kind < 0.45) next[at] = turned(next[at], turn);
  else if (kind < 0.6) for (let index = 0; index <= at; index++) next[index] = turned(next[index], turn);
  else if (kind < 0.75) for (let index = at; index < changeable; index++) next[index] = turned(next[index], turn);
  else if (kind < 0.85) next[at] = below(angles + 1);
  else {
    // Take a frame from one place, and spend it in another on a repeat or on a new value.
    next.splice(at, 1);
    const place = below(changeable);
    next.splice(place, 0, random() < 0.5 ? (next[place] ?? current[at]) : below(angles + 1));
  }
  return next;
}

/** The best choices found in `tries` changes, or the first whose worst area is `enough`. */
export function anneal(draft: Draft, stick: StickChoices, tries: number, enough: number): Candidate {
  const random = seededRandom();
  const changeable = draft.initial.length - (draft.lastIsFixed ? 1 : 0);
  let current = { choices: draft.initial, area: draft.worstArea(draft.initial) };
  let best = current;
  for (let attempt = 0; attempt < tries && best.area < enough && changeable > 0; attempt++) {
    const temperature = FIRST_TEMPERATURE * (LAST_TEMPERATURE / FIRST_TEMPERATURE) ** (attempt / tries);
    const floor = current.area + temperature * Math.log(random());
    const choices = varied(current.choices, changeable, stick, random);
    // A window cannot end on neutral.
    if (choices.at(-1) === stick.degrees.length && choices.at(-1) !== draft.initial.at(-1)) continue;
    const area = draft.worstArea(choices, floor);
    if (area < floor) continue;
    current = { choices, area };
    if (area > best.area) best = current;
  }
  return best;
}
