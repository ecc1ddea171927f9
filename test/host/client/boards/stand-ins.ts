import { Dac } from "../../../../core/boards/wiring.ts";

/** What each board's build of Espruino has, written in Espruino's JavaScript for a build that lacks it. */
export const STAND_INS = {
  esp32: [
    "Serial1=USB;levels={};buttons=-1;global.pinMode=function(){}",
    // As in the ESP32's port, where 1.0 wraps to 0.
    "global.analogWrite=function(pin,share){levels[pin]=share*256&255}",
    `global.peek32=function(address){return levels[address==${Dac.firstRegister}?${Dac.firstPin}:${Dac.secondPin}]<<${Dac.shift}}`,
    "global.digitalWrite=function(pins,bits){buttons=pins.length?bits:-1};global.digitalRead=function(){return buttons}",
  ],
  "espruino-pico": [
    "global.peek32=function(){return Math.floor(getTime()*1000000%4294967296)};global.poke32=function(){}",
    'sent="";last="";E.setUSBHID=function(){}',
    "E.sendUSBHID=function(report){var text=btoa(report);if(text!=last)sent+=text+',';last=text;return true}",
  ],
};
