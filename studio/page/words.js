// Numbers as the page writes them.

export const thousands = new Intl.NumberFormat("en", { maximumFractionDigits: 0 }).format;

/**
 * @param {number} number
 * @param {string} noun
 */
export const count = (number, noun) => `${thousands(number)} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number} bytes */
export function size(bytes) {
  const [amount, unit] = bytes < 2 ** 20 ? [bytes / 2 ** 10, "KiB"] : [bytes / 2 ** 20, "MiB"];
  return `${amount < 100 ? amount.toFixed(1) : thousands(amount)} ${unit}`;
}
