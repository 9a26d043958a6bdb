// The exact play for one square of the chart, given which cards share the upcard's suit.
import { cardRow } from "../lib/cards.js";
import { openDialog } from "../lib/dialog.js";
import { el, fill } from "../lib/dom.js";
import { capital } from "../lib/format.js";
import { follow } from "./follow.js";
import { Form } from "./form.js";
import { line, pending } from "./pieces.js";

/**
 * @param {string} spelt Five ranks, such as "8-8-4-3-2", with " suited" after them for a flush.
 * @param {string} upcard
 * @param {Api.TableQuestion} table
 */
export function askSuits(spelt, upcard, table) {
  const [five, suited] = spelt.split(" ");
  const ranks = five.split("-");
  const choices = suited ? ["All five"] : [...new Set(ranks)].filter((rank) => rank !== upcard);
  const form = new Form("suits", {});
  form.set(Object.fromEntries([...choices, upcard].map((choice) => [choice, false])));
  /** The upcard is a spade. Which other suit a card has makes no difference. @param {string} rank @param {number} at */
  function suit(rank, at) {
    if (suited) return form.isOn(choices[0]) ? "s" : "h";
    return form.isOn(rank) && ranks.indexOf(rank) === at ? "s" : "hdc"[at % 3];
  }
  const hand = () => ranks.map((rank, at) => rank + suit(rank, at)).join(" ");
  const answer = pending("stack-of");
  const switches = choices.map((choice) => form.toggle(choice, choice));
  const part = el(
    ".stack-of.by-suits",
    el("header", "Which of your cards are in the upcard's suit?"),
    line(switches),
    answer,
  );
  openDialog(`${spelt} against ${upcard}`, part, "narrow");
  follow({
    part,
    form,
    path: "/lab/hand",
    /** @returns {Api.HandQuestion} */
    question: () => ({ ...table, hand: hand(), dealer: `${upcard}s` }),
    show({ advice }) {
      // Like the chart, this is for a hand that stands pat.
      const [best, other] = advice?.plays.filter(({ discard }) => !discard) ?? [];
      const play = `${capital(best.action)}, by ${(best.worth.antes - other.worth.antes).toFixed(4)} antes.`;
      fill(answer, el("h3", play), el(".row", cardRow(hand(), "tiny"), "against", cardRow(`${upcard}s`, "tiny")));
      return play;
    },
  })();
}
