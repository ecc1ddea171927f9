/** Whether a number reads as a thousand or more where a point groups the digits, as `1.200` does in German. */
export function looksGrouped(number: string): boolean {
  return /^[-+]?[1-9]\d{0,2}\.\d{3}$/.test(number);
}
