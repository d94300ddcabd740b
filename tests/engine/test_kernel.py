"""These also test what engine/kernel.py assumes of numba's private parts."""

import runpy
import sys

import numpy as np
import pytest
from numba.core.runtime import rtsys

from tablemill.engine.kernel import ranking, with_room

MODULE = """
from tablemill.engine.kernel import kernel

STEP = {step}

@kernel
def inner(x):
    return x {operator} STEP

@kernel
def outer():
    return inner(10) + inner(20)

@kernel
def other():
    return 1
"""


@pytest.fixture
def load(tmp_path):
    def load(step=1, operator="+"):
        file = tmp_path / "module.py"
        file.write_text(MODULE.format(step=step, operator=operator))
        names = runpy.run_path(file, run_name=__name__)
        result = names["outer"]() + names["other"]()
        cached = {name for name in ("outer", "other") if names[name].entry.stats.cache_hits}
        return result, cached, names

    return load


def test_an_unchanged_kernel_comes_from_the_cache(load):
    assert [load()[:2], load()[:2]] == [(33, set()), (33, {"outer", "other"})]


@pytest.mark.parametrize(("edit", "result"), [({"step": 2}, 35), ({"operator": "-"}, 29)])
def test_an_edit_compiles_only_the_kernels_that_reach_it(load, edit, result):
    load()
    assert load(**edit)[:2] == (result, {"other"})


def test_a_kernel_is_compiled_once_for_all_integer_constants(load):
    assert len(load()[2]["inner"].inner.signatures) == 1


def test_a_kernel_that_only_kernels_call_gets_no_machine_code_of_its_own(load):
    inner = load()[2]["inner"]
    (compiled,) = inner.inner.overloads.values()
    assert not inner.entry.signatures
    assert compiled.library._final_module not in compiled.library.codegen._engine._ee._modules
    assert inner(10) == 11


def test_references_are_counted_without_locks_and_arrays_are_let_go():
    array = np.zeros(3)
    before = sys.getrefcount(array)
    assert len(with_room(array, 4)) == 8
    assert sys.getrefcount(array) == before
    assert "atomicrmw" not in rtsys.library.get_llvm_str()


def test_ranking_agrees_with_a_stable_argsort():
    rng = np.random.default_rng(0)
    for length in range(200):
        keys = rng.choice([*range(length // 3), np.inf], length)
        assert ranking(keys).tolist() == np.argsort(keys, kind="stable").tolist()
