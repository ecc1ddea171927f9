/** What Mario does on a frame: the decompilation's `ACT_*`. Each family stands together, as the tests below need. */
export enum Action {
  // Standing.
  idle,
  panting,
  coughing,
  in_quicksand,
  start_sleeping,
  sleeping,
  waking_up,
  shivering,
  standing_against_wall,
  start_crouching,
  crouching,
  stop_crouching,
  start_crawling,
  stop_crawling,
  braking_stop,
  butt_slide_stop,
  stomach_slide_stop,
  slide_kick_slide_stop,
  jump_land_stop,
  double_jump_land_stop,
  triple_jump_land_stop,
  backflip_land_stop,
  side_flip_land_stop,
  long_jump_land_stop,
  freefall_land_stop,
  ground_pound_land,
  lava_boost_land,
  punching,
  // Moving on the ground.
  walking,
  turning_around,
  finish_turning_around,
  braking,
  decelerating,
  crawling,
  move_punching,
  crouch_slide,
  butt_slide,
  stomach_slide,
  dive_slide,
  slide_kick_slide,
  jump_land,
  double_jump_land,
  triple_jump_land,
  backflip_land,
  side_flip_land,
  long_jump_land,
  freefall_land,
  quicksand_jump_land,
  // Knocked down, which counts as moving.
  backward_ground_kb,
  forward_ground_kb,
  hard_backward_ground_kb,
  hard_forward_ground_kb,
  ground_bonk,
  // In the air.
  jump,
  double_jump,
  triple_jump,
  backflip,
  side_flip,
  long_jump,
  steep_jump,
  water_jump,
  wall_kick_air,
  freefall,
  dive,
  jump_kick,
  slide_kick,
  forward_rollout,
  backward_rollout,
  butt_slide_air,
  soft_bonk,
  backward_air_kb,
  forward_air_kb,
  lava_boost,
  air_hit_wall,
  ground_pound,
  vertical_wind,
  // Holding on to a ledge or a ceiling.
  ledge_grab,
  ledge_climb_slow_1,
  ledge_climb_slow_2,
  ledge_climb_fast,
  ledge_climb_down,
  start_hanging,
  hanging,
  hang_moving,
  // In water.
  water_plunge,
  water_idle,
  water_action_end,
  breaststroke,
  swimming_end,
  flutter_kick,
  water_punch,
  drowning,
  // Helpless: stuck, then dying.
  head_stuck_in_ground,
  butt_stuck_in_ground,
  feet_stuck_in_ground,
  standing_death,
  suffocation,
  death_on_back,
  death_on_stomach,
  quicksand_death,
  /** Our name for being out of bounds, where the game runs no action. */
  dead,
}

export type Sm64Action = keyof typeof Action;

/** An action's index here is its code. */
export const SM64_ACTIONS = Object.values(Action).filter((name) => typeof name === "string") as readonly Sm64Action[];

export const isOnFoot = (action: Action): boolean => action < Action.jump;
export const isMoving = (action: Action): boolean => action >= Action.walking && action < Action.jump;
export const isKnockedDown = (action: Action): boolean => action >= Action.backward_ground_kb && action < Action.jump;
export const isAirborne = (action: Action): boolean => action >= Action.jump && action < Action.ledge_grab;
export const isSwimming = (action: Action): boolean => action >= Action.water_plunge && action <= Action.drowning;
export const isHelpless = (action: Action): boolean => action >= Action.head_stuck_in_ground;
/** `ACT_FLAG_INTANGIBLE`. */
export const isDying = (action: Action): boolean => action >= Action.standing_death || action === Action.drowning;

/** `ACT_FLAG_DIVING`. */
export const isHeadFirst = (action: Action): boolean =>
  action === Action.dive ||
  action === Action.dive_slide ||
  action === Action.stomach_slide ||
  action === Action.vertical_wind;
