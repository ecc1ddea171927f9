/** Without that setting, a Switch enumerates a wired pad and then ignores it. */
export const WIRED_SETTING = 'turn on "Pro Controller Wired Communication" in System Settings, Controllers and Sensors';
