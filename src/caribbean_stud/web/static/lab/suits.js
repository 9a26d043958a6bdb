// The exact play for one square of the ace-king chart, given which cards share the upcard's suit.
import { cardRow } from "../lib/cards.js";
import { openDialog } from "../lib/dialog.js";
import { el, fill } from "../lib/dom.js";
import { capital } from "../lib/format.js";
import { follow } from "./follow.js";
import { Form } from "./form.js";
import { line, pending } from "./pieces.js";

/**
 * @param {string[]} ranks
 * @param {string} upcard
 * @param {Api.TableQuestion} table
 */
export function askSuits(ranks, upcard, table) {
  const form = new Form("suits", {});
  form.set(Object.fromEntries(ranks.map((rank) => [rank, false])));
  // The upcard is a spade. Which other suit a card has makes no difference.
  const hand = () => ranks.map((rank, index) => rank + (form.isOn(rank) ? "s" : "hdc"[index % 3])).join(" ");
  const answer = pending("stack-of");
  const switches = ranks.filter((rank) => rank !== upcard).map((rank) => form.toggle(rank, rank));
  const part = el(
    ".stack-of.by-suits",
    el("header", "Which of your cards are in the upcard's suit?"),
    line(switches),
    answer,
  );
  openDialog(`${ranks.join("-")} against ${upcard}`, part, "narrow");
  follow({
    part,
    form,
    path: "/lab/hand",
    /** @returns {Api.HandQuestion} */
    question: () => ({ ...table, hand: hand(), dealer: `${upcard}s` }),
    show({ advice }) {
      const play = advice ? `${capital(advice.best)}, by ${advice.cost.antes.toFixed(4)} antes.` : "";
      fill(answer, el("h3", play), el(".row", cardRow(hand(), "tiny"), "against", cardRow(`${upcard}s`, "tiny")));
      return play;
    },
  })();
}
