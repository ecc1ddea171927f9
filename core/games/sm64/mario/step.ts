/** What comes of a step, on the ground, in the air, in water or along a ceiling. */
export enum Step {
  moved,
  pushedAgainstAWall,
  blocked,
  leftTheGround,
  hit,
  stoppedByTheCeiling,
  landed,
  grabbedALedge,
  grabbedTheCeiling,
  hitLava,
  touchedAWall,
  heldUnderTheCeiling,
  heldAboveTheFloor,
  lostTheCeiling,
  died,
  putBackWhereHeWasDrawn,
  placed,
}

/** As `explain` words it. */
export const stepText = (outcome: Step): string =>
  Step[outcome].replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
