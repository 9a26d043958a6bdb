import { attempt, get, post } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { button, el, fill } from "../lib/dom.js";
import { minutes } from "../table/sitting.js";
import { nameField } from "./settings.js";

/** @import { Game } from "../table/game.js" */

const CLOCKS = [60, 120, 300, 600];

/** @param {Api.Link} link @param {string} title */
function linkBox({ url, qr }, title) {
  const field = el("input", { readonly: true, value: url, "aria-label": title });
  field.onfocus = () => field.select();
  // A plain-HTTP address has no navigator.clipboard.
  const copy = button("Copy", () => {
    field.select();
    if (document.execCommand("copy")) fill(copy, "Copied");
  });
  const howToShare = ["Only this computer can open this link. For phones and other computers, start the table with "];
  return [
    el(".row", field, copy),
    qr
      ? el("img.qr", { src: qr, alt: `${title}, as a QR code` })
      : el("p.notice", howToShare, el("code", "caribbean-stud serve --lan"), "."),
  ];
}

/** @param {Game} game */
function tableSettings(game) {
  const node = el("div");
  /** @param {() => Promise<Api.Scene>} request */
  const change = (request) => () =>
    attempt(async () => {
      await game.receive(await request());
      draw();
    });
  function draw() {
    const { table, you } = game.latest;
    const out = table.chairs.find((chair) => chair.seat === you.seat)?.sitting_out;
    const longer = CLOCKS.filter((seconds) => table.host === you.seat && seconds > table.clock_seconds);
    fill(
      node,
      el("p", `With company, each bet and decision has ${minutes(table.clock_seconds)} on the clock.`),
      el(
        ".row",
        longer.map((seconds) =>
          button(
            `Allow ${minutes(seconds)}`,
            change(() => post("/table/clock", { seconds })),
            "small",
          ),
        ),
        table.chairs.length > 1 &&
          button(
            out ? "Deal me in" : "Sit out",
            change(() => post("/table/sit-out", { out: !out })),
            "small",
          ),
      ),
    );
  }
  draw();
  return node;
}

/** @param {Game} game */
export async function open(game) {
  const device = el("div");
  const makeLink = () => attempt(async () => fill(device, linkBox(await post("/me/link"), "One-use link")));
  fill(device, button("Make a one-use link", makeLink));
  openDialog("Friends", [
    nameField(game.scene.you.name),
    el("h3", "Invite up to six others"),
    linkBox(await get("/table/invitation"), "Invitation link"),
    el("h3", "Clocks"),
    tableSettings(game),
    el("h3", "Play on another device"),
    el("p", "This link carries your bankroll and history. It works once, for ten minutes. Keep it to yourself."),
    device,
  ]);
}
