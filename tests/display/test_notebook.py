from pathlib import Path

import nbformat
import pytest
from nbclient import execute

NOTEBOOK = Path(__file__).parents[2] / "examples" / "hand_to_table.ipynb"


def test_the_example_is_stored_without_outputs():
    assert [cell for cell in nbformat.read(NOTEBOOK, 4).cells if cell.get("outputs")] == []


@pytest.mark.slow
def test_the_example_runs_and_every_cell_shows_something(tmp_path):
    *cells, last = (cell for cell in execute(nbformat.read(NOTEBOOK, 4), tmp_path).cells if cell.cell_type == "code")
    shown = [cell.outputs[-1].data for cell in cells]
    assert all({"text/html", "image/png"} & set(each) for each in shown)
    assert sum("image/png" in each for each in shown) == 4
    assert not any("Fraction(" in each["text/plain"] for each in shown)
    assert 'three_of_a_kind = "4 to 1"' in last.outputs[0].text
