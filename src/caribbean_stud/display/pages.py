"""Sentences, tables and rows of cards, as plain text or as HTML for a notebook."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from itertools import groupby
from textwrap import fill
from unicodedata import combining, east_asian_width

from caribbean_stud.display.sheets import GAP, Sheet

_WIDTH = 100
# Text keeps the notebook's own colours, so that it suits a dark theme too. Jupyter would align every cell right.
_STYLE = """
.stud { max-width: 56em; font-variant-numeric: tabular-nums; }
div.stud p { margin: 0.3em 0; text-align: left; }
div.stud .title { margin-top: 1em; font-weight: 600; }
div.stud .note { font-size: 0.9em; opacity: 0.75; }
div.stud table { margin: 0.3em 0 0.8em; table-layout: auto; border-collapse: collapse; }
div.stud table :is(th, td) { padding: 0.25em 0.7em; text-align: left !important; }
div.stud table .figure { text-align: right !important; white-space: nowrap; }
div.stud tfoot td { border-top: 1px solid; font-weight: 600; }
"""
_CARD = (
    "display:inline-block;width:2.3em;margin:2px;border:1px solid #8a9694;border-radius:0.3em;"
    "font:600 1.15em/3.1em sans-serif;text-align:center;vertical-align:middle;"
)


class Title(str):
    __slots__ = ()


@dataclass(frozen=True)
class CardRow:
    label: str
    cards: Sequence[object]
    """Each is a card, a rank alone as text, or None if it is face down."""
    caption: str = ""


type Block = str | Sheet | CardRow


def as_text(blocks: Iterable[Block]) -> str:
    paragraphs = []
    for kind, run in groupby(blocks, lambda block: str if isinstance(block, str) else type(block)):
        paragraphs.append(("\n\n" if kind is Sheet else "\n").join(map(_text, run)))
    return "\n\n".join(paragraphs)


def _text(block: Block) -> str:
    if isinstance(block, str):
        return "\n".join(fill(line, _WIDTH) for line in block.splitlines())
    if isinstance(block, CardRow):
        cards = " ".join("??" if card is None else str(card) for card in block.cards)
        return f"{block.label:8}" + "  ".join(filter(None, (cards, block.caption)))
    widths = [max(map(_width, cells)) for cells in block.columns()]

    def line(cells: Sequence[str]) -> str:
        spaces = (" " * (width - _width(cell)) for cell, width in zip(cells, widths, strict=True))
        padded = (s + cell if right else cell + s for cell, s, right in zip(cells, spaces, block.numeric, strict=True))
        return (" " * GAP).join(padded).rstrip()

    head = [line(block.headings), line(["-" * width for width in widths])] * any(block.headings)
    rows = map(line, filter(None, [*block.rows, block.total]))
    return "\n".join(filter(None, [block.title, *head, *rows, _text(block.note)]))


def _width(text: str) -> int:
    return sum(1 + (east_asian_width(letter) in "WF") for letter in text if not combining(letter))


def as_html(blocks: Iterable[Block]) -> str:
    body = "\n".join(map(_html, blocks))  # MathJax would take a name between dollar signs for a formula.
    return f'<div class="stud tex2jax_ignore mathjax_ignore"><style>{_STYLE}</style>{body}</div>'


def _html(block: Block) -> str:
    if isinstance(block, str):
        kind = "title" * isinstance(block, Title)
        return "".join(tag("p", line, kind) for line in block.splitlines())
    if isinstance(block, CardRow):
        label = f'<b style="display:inline-block;width:6em">{escape(block.label)}</b>' * bool(block.label)
        return f"<div>{label}{''.join(map(_card, block.cards))}&ensp;{escape(block.caption)}</div>"
    notes = (tag("p", line, "note") for line in block.note.splitlines())
    return "".join([_html(Title(block.title)), table_html(block), *notes])


def _card(card: object) -> str:
    if card is None:
        return f'<span role="img" aria-label="face down" style="{_CARD}background:#27477a">&nbsp;</span>'
    face = card if isinstance(card, str) else format(card, "symbols")
    color = "#b3261e" if face[-1] in "♦♥" else "#1c2b2a"
    return f'<span style="{_CARD}background:white;color:{color}">{escape(face)}</span>'


def tag(name: str, text: str, kind: str = "") -> str:
    return f"<{name}{f' class={kind!r}' if kind else ''}>{escape(text)}</{name}>"


def table_html(sheet: Sheet) -> str:
    def row(cells: Sequence[str], name: str = "td") -> str:
        kinds = ("figure" * numeric for numeric in sheet.numeric)
        return f"<tr>{''.join(tag(name, cell, kind) for cell, kind in zip(cells, kinds, strict=True))}</tr>"

    head = f"<thead>{row(sheet.headings, 'th')}</thead>" if any(sheet.headings) else ""
    foot = f"<tfoot>{row(sheet.total)}</tfoot>" if sheet.total else ""
    return "\n".join(filter(None, ["<table>", head, *map(row, sheet.rows), foot, "</table>"]))
