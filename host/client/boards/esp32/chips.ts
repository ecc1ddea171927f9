import { Dac } from "../../../../core/boards/wiring.ts";

export interface Esp32Chip {
  title: string;
  /** GPIOs that may be driven. The others belong to the flash, the console or USB, or could keep it from starting. */
  outputs: readonly number[];
  /** Further GPIOs that VSYNC may use. */
  inputsOnly: readonly number[];
  /** The outputs that `analogWrite` gives to a DAC, or would; it makes PWM on the others. */
  dacs: readonly number[];
  /** Espruino never turns the DACs on in this build, so their pins can only be buttons. */
  dacsAreDead?: boolean;
  /** In the form that `--pins` takes. */
  defaultPins: string;
}

const range = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

const CLASSIC_BUTTONS = "a=4,b=5,x=13,y=14,l=18,r=19,zl=21,zr=22,plus=23,minus=27";

const CLASSIC: Esp32Chip = {
  title: "ESP32",
  outputs: [2, 4, 5, ...range(13, 19), 21, 22, 23, 25, 26, 27, 32, 33],
  inputsOnly: [34, 35, 36, 39],
  dacs: [Dac.firstPin, Dac.secondPin],
  defaultPins: `left-x=25,left-y=26,${CLASSIC_BUTTONS}`,
};

/** By Espruino's `process.env.BOARD`. */
export const ESP32_CHIPS: Readonly<Record<string, Esp32Chip>> = {
  ESP32: CLASSIC,
  ESP32_IDF4: { ...CLASSIC, dacsAreDead: true, defaultPins: `left-x=32,left-y=33,${CLASSIC_BUTTONS}` },
  ESP32C3_IDF4: {
    title: "ESP32-C3",
    outputs: [0, 1, ...range(3, 7), 10],
    inputsOnly: [],
    dacs: [],
    defaultPins: "left-x=0,left-y=1,a=3,b=4,y=5,zl=6,zr=7",
  },
  ESP32S3_IDF4: {
    title: "ESP32-S3",
    // Espruino refuses GPIOs from 40 up.
    outputs: [1, 2, ...range(4, 18), 21, 38, 39],
    inputsOnly: [],
    dacs: [],
    defaultPins: "left-x=1,left-y=2,a=4,b=5,x=6,y=7,l=8,r=9,zl=10,zr=11,plus=12,minus=13",
  },
};
