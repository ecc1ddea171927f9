export type Stick = readonly [x: number, y: number];

/**
 * A guess at how the console turns a pad's stick into game values; the true mapping is unpublished.
 * Pad values are steps from the centre, x to the right and y upward, and always fit a report of that many bits.
 */
export interface StickProfile {
  name: string;
  description: string;
  bits: 8 | 12;
  /**
   * No value that comes through is longer than this share of full tilt, or crosses an axis.
   * It lets the planner prove that a shorter plan cannot exist.
   */
  maxTilt?: number;
  toPad(x: number, y: number): Stick;
  toGame(x: number, y: number): Stick;
}
