import re
import shutil
import subprocess
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from caribbean_stud import Rules, analyze
from caribbean_stud.odds.report.workbook import workbook

NAME = "=SUM(1,1) & <b>"
PRIZES = {"flush": "50 for 1", "straight_flush": "10% up to 5,000", "royal_flush": "100%, at least 90,000"}
RULES = Rules.load().with_changes(
    name=NAME,
    max_payout=1500,
    raise_pays={"two_pair": "7 to 3", "full_house": 8123},
    bonus_pays={
        "trips": "20 to 3",
        "straight": 10,
        "flush": 15,
        "full_house": 20,
        "quads": 97,
        "straight_flush": 200,
        "royal": 1000,
    },
    jackpot={"pays": PRIZES, "envy": {"royal_flush": 1000}},
)
TERMS = {"ante": 10, "meter": 77_777, "seats": 5}


def formulas(book):
    """The stored value of each formula."""
    with ZipFile(BytesIO(book)) as parts:
        return {
            (name, cell.get("r")): cell.findtext("{*}v")
            for name in parts.namelist()
            if name.startswith("xl/worksheets/sheet")
            for cell in ElementTree.fromstring(parts.read(name)).iterfind(".//{*}c")
            if cell.find("{*}f") is not None
        }


def recalculated(book, folder, typed):
    """By LibreOffice, with no stored results to go on, and with some numbers typed over others."""
    with ZipFile(BytesIO(book)) as parts, ZipFile(folder / "par.xlsx", "w") as bare:
        for name in parts.namelist():
            text = re.sub(r"</f><v>[^<]*</v>", "</f>", parts.read(name).decode())
            for old, new in typed.items():
                text = text.replace(f"<v>{old}</v>", f"<v>{new}</v>") if "worksheets" in name else text
            bare.writestr(name, text)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "out", "par.xlsx"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return (folder / "out" / "par.xlsx").read_bytes()


def test_the_returns_are_formulas_and_a_name_is_text(run, tmp_path):
    (tmp_path / "odd.toml").write_text(RULES.to_toml())
    assert run("analyze", "--rules", tmp_path / "odd.toml", "--report", tmp_path / "par.XLSX").code == 0
    book = (tmp_path / "par.XLSX").read_bytes()
    found, summary = formulas(book), "xl/worksheets/sheet1.xml"
    assert float(found[summary, "B7"]) == pytest.approx(float(analyze(RULES).house_edge))
    assert (summary, "A1") not in found
    assert NAME in ElementTree.fromstring(ZipFile(BytesIO(book)).read("xl/sharedStrings.xml")).itertext()


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.parametrize(
    ("rules", "typed", "changes"),
    [
        (RULES, {}, {}),
        (
            RULES,
            {8123: 9, 90000: 95000},
            {"raise_pays": {"full_house": 9}, "jackpot": {"pays": {"royal": "100%, at least 95,000"}}},
        ),
        (RULES.with_changes(exchange_fee="0.75", max_payout=False, raise_pays={"full_house": 7}), {}, {}),
    ],
)
def test_libreoffice_agrees_with_the_engine(tmp_path, rules, typed, changes):
    theirs = formulas(recalculated(workbook(analyze(rules, **TERMS)), tmp_path, typed))
    ours = formulas(workbook(analyze(rules.with_changes(**changes), **TERMS)))
    assert len(ours) > 150
    assert {at: float(theirs[at]) for at in ours} == pytest.approx({at: float(ours[at]) for at in ours}, rel=1e-9)
