// An answer is one line of text, as in the terminal, whether it is typed or put together with buttons.
import { typedAmount } from "../lib/format.js";

/** The seats that a line names, in order. @param {string} line @returns {string[]} */
export const seatsIn = (line) => line.match(/\d/g) ?? [];

/** The line with a seat added, or taken out if it is there. @param {string} line @param {string} seat */
export function toggleSeat(line, seat) {
  const seats = seatsIn(line);
  return (seats.includes(seat) ? seats.filter((each) => each !== seat) : [...seats, seat]).join(" ");
}

/** A payment as the server reads it: "pay 10,50" is "10.50". @param {string} line */
export const payment = (line) => typedAmount(line.replace(/^\s*pay\s*(?=\S)/i, ""));
