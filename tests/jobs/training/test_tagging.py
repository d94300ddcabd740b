import numpy as np

from tablemill.engine.pdf.tables.phrases import PHRASE
from tablemill.jobs.training.pages.labelled import CELL, NO_CELL
from tablemill.jobs.training.tables.tagging import invented_tags


def test_invented_tags_mostly_give_the_true_cells_but_not_always():
    cells = np.array([(0, row, col, 1, 1, row == 0) for row in range(4) for col in (0, 1)], CELL)
    phrases, cell_of = np.zeros(9, PHRASE), np.array([*range(8), NO_CELL])
    phrases["y"], phrases["size"], phrases["n_digits"] = 100 + 20 * (np.arange(9) // 2), 10, 1
    rng, n_true = np.random.default_rng(0), 0
    for _ in range(200):
        *inside, prose = invented_tags(phrases, cell_of, cells, 800, rng)["cell"]
        n_true += len(set(inside) - {0}) == len(cells) and prose == 0
    assert 100 < n_true < 160
