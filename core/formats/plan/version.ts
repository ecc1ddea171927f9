export const PLAN_VERSION = 1;
export const PLAN_HEADER = `framestick ${PLAN_VERSION}`;
