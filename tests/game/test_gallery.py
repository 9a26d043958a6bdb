import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

from caribbean_stud import InputError, Money, Rules, analyze, jackpot_value
from caribbean_stud.game.rules.gallery import gallery

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "gallery.md").read_text(encoding="utf-8")
each_table = pytest.mark.parametrize("posted", gallery(), ids=lambda posted: posted.name)


@each_table
def test_a_table_is_named_wherever_a_preset_is(posted):
    rules = posted.rules
    assert Rules.load(posted.name.upper()) == Rules.from_dict({"extends": posted.name}) == eval(repr(rules)) == rules
    assert (rules.name, rules.warnings) == (posted.name, ())
    assert Rules.from_dict({"extends": posted.name, "max_ante": 99}).name == "custom"


def test_a_users_own_file_and_its_name_come_before_the_gallery(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("netent").write_text('extends = "online"\nname = "netent"')
    assert (Rules.load("netent").name, Rules.load("netent").jackpot) == ("netent", None)
    with pytest.raises(InputError, match="did you mean 'new-jersey'"):
        Rules.load("new jersy")


@pytest.mark.parametrize(
    ("name", "published"),
    [("netent", "5.2075%"), ("cyberstud", "5.0055%"), ("evolution", "3.70%"), ("prague", "1.04%")],
)
def test_published_edges(name, published):
    assert f"{float(analyze(name).house_edge):.{len(published) - 3}%}" == published


@pytest.mark.parametrize(("ante", "edge"), [(100, "11431884341/216665549100"), (500, "7757384057/127777118700")])
def test_new_jerseys_limit_raises_the_edge_with_the_ante(ante, edge):
    assert analyze("new-jersey", ante=ante).house_edge == Fraction(edge)


def test_a_bound_on_the_straight_flush_raises_the_jackpot_bets_break_even():
    assert jackpot_value("usvegas").break_even_meter == Money("369290.00")


@each_table
def test_the_manual_has_each_tables_edges_and_source(posted):
    rules = posted.rules
    edges = [f"{float(analyze(rules, ante=ante).house_edge):.3%}" for ante in (rules.min_ante, rules.max_ante)]
    row = re.search(rf"^\| `{posted.name}` \|.*", PAGE, re.MULTILINE)[0]
    jackpot = f"{float(jackpot_value(rules).return_to_player):.2%}" if rules.jackpot else "none"
    antes = f"{rules.min_ante.cents // 100} to {rules.max_ante.cents // 100}"
    assert row == f"| `{posted.name}` | {posted.title} | {' | '.join([antes, *edges, jackpot])} |"
    assert f"| {posted.source} | {posted.chosen} |" in PAGE


def test_the_manuals_placard_is_read_as_it_stands():
    placard = re.findall(r"```toml\n(.*?)```", (DOCS / "rules.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    assert list(Rules.from_toml(placard).raise_pays) == [1, 1, 2, 3, 5, 5, 7, 20, 50, 200]


def test_the_rules_command_lists_the_gallery(run):
    listed = json.loads(run("rules", "--gallery", "--json").out)
    assert [Rules.from_dict(posted["rules"]) for posted in listed] == [posted.rules for posted in gallery()]
    for words in (["rules"], ["rules", "--gallery"]):
        shown = run(*words).out
        assert all(posted["name"] in shown for posted in listed)
