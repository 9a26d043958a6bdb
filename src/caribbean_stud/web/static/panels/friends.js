import { attempt, get, post } from "../lib/api.js";
import { ask, closeUnless, following, openDialog } from "../lib/dialog.js";
import { button, el, fill } from "../lib/dom.js";
import { signed } from "../lib/format.js";
import { chairOf, hasFriends } from "../table/company.js";
import { nameAmong } from "../table/seat.js";
import { askName, hasInvited, mayLeave, NAMELESS, noteInvitation, sitAlone } from "../table/seating.js";
import { minutes } from "../table/sitting.js";

/** @import { Game } from "../table/game.js" */

const CLOCKS = [10, 20, 30, 60, 120, 300, 600];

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

/** @param {Game} game @param {() => Promise<Api.Scene>} request */
const change = (game, request) => attempt(async () => game.receive(await request()));

/** @param {Game} game @param {Api.ChairView} chair */
function seatRow(game, chair) {
  const { table, you } = game.latest;
  const { seat, computer } = chair;
  const notes = [
    computer && `computer, plays ${computer.strategy}, ${computer.habit}, net ${signed(computer.net)}`,
    !computer && seat === you.seat && "you",
    !computer && seat === table.host && "host",
    chair.sitting_out && "sitting out",
    table.waiting_for.includes(seat) && table.phase,
  ];
  async function free() {
    const text = el("p", el("bdi", nameAmong(table.chairs, chair)), " keeps their balance, and any undealt bet.");
    const agreed = await ask(`Free seat ${seat}?`, text, [
      ["Free the seat", true],
      ["Not now", false],
    ]);
    // Not on the socket: sent again later, it might unseat a newcomer.
    if (agreed) await change(game, () => post("/table/free-seat", { seat }));
  }
  return el(
    "li.row",
    el("p", `Seat ${seat}: `, el("b", el("bdi", chair.name)), el("small", ` ${notes.filter(Boolean).join(", ")}`)),
    table.host === you.seat && !computer && seat !== you.seat && button(`Free seat ${seat}`, free, "small"),
  );
}

/** @param {Game} game */
function company(game) {
  const { table } = game.latest;
  const { chairs, tournament } = table;
  if (chairs.length === 1 && !tournament) return el("p.muted", "Nobody else is here yet.");
  const out = !chairOf(game.latest)?.sitting_out;
  const sitOut = () => change(game, () => game.connection.post("/table/sit-out", { out }));
  const leave = async () => (await mayLeave(game.latest)) && change(game, sitAlone);
  const rows = chairs.toSorted((a, b) => a.seat - b.seat).map((chair) => seatRow(game, chair));
  return [
    el("ol.company", rows),
    tournament?.watching.map((name) => el("p", "Watching: ", el("b", el("bdi", name)))),
    hasFriends(table) &&
      el(
        ".row",
        !tournament && button(out ? "Sit out" : "Deal me in", sitOut, "small"),
        button("Leave this table", leave, "small"),
      ),
  ];
}

/** @param {Game} game */
function clocks(game) {
  const { table, you } = game.latest;
  /** @param {number} seconds */
  function choice(seconds) {
    const set = () => change(game, () => game.connection.post("/table/clock", { seconds }));
    return Object.assign(button(minutes(seconds), set, "small"), { ariaPressed: seconds === table.clock_seconds });
  }
  return [
    el("p", `With company, each bet and decision has ${minutes(table.clock_seconds)} on the clock.`),
    table.host === you.seat && el(".row", { role: "group", "aria-label": "Clock" }, CLOCKS.map(choice)),
  ];
}

/** @param {Game} game */
export async function open(game) {
  const { table, you } = game.latest;
  const invitation = await get("/table/invitation");
  if (you.name === NAMELESS && !hasInvited(table)) await askName(game, "What do your friends call you?", "Go on");
  noteInvitation(table);
  const [device, closed] = [el("div"), new AbortController()];
  const makeLink = () => attempt(async () => fill(device, linkBox(await post("/me/link"), "One-use link")));
  fill(device, button("Make a one-use link", makeLink));
  const dialog = openDialog("Friends", [
    el("h3", "At this table"),
    following(game, company, closed.signal),
    el("h3", "Invite up to six others"),
    linkBox(invitation, "Invitation link"),
    el("h3", "Clocks"),
    following(game, clocks, closed.signal),
    el("h3", "Play on another device"),
    el("p", "This link carries your bankroll and history. It works once, for ten minutes. Keep it to yourself."),
    device,
  ]);
  dialog.addEventListener("close", () => closed.abort());
  closeUnless(() => game.scene.table.id === table.id, dialog, game);
}
