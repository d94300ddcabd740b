import pytest

from tablemill import sql
from tablemill.jobs.stages import derive, interpret
from tablemill.jobs.stages.relations import RULED_BREAKS, to_arrow
from tablemill.jobs.stages.steps import StepRunner, access, needed_for


@pytest.fixture(scope="module")
def runner():
    """It has run every step in full, on a shard with no documents."""
    relations = to_arrow([]) | {"ruled_breaks": RULED_BREAKS.empty_table()}
    ids = derive.IntegerIds(relations.values())
    with StepRunner({name: ids.encode(rows) for name, rows in relations.items()}) as runner:
        runner.build([*derive.pdf_steps(None), *derive.LATER_STEPS])
        yield runner


def test_a_step_reads_only_the_tables_that_it_is_scheduled_after(runner):
    tables = {name for (name,) in runner.db.execute("show tables").fetchall()}
    for step in (*derive.pdf_steps(None), *derive.LATER_STEPS):
        if isinstance(step, str):
            drops = "".join(f"drop table {name};" for name in tables - access(step).reads)
            assert runner.db.execute(f"begin; {drops} describe {sql.text(step)}").fetchall()
            runner.db.execute("rollback")


def test_without_pages_the_steps_for_pdfs_give_no_rows(runner):
    names = [name for step in derive.pdf_steps(None) for name in access(step).writes]
    assert [name for name in names if runner.read(name)] == []


def test_the_steps_for_facts_are_left_out_where_only_tables_are_wanted():
    needed = needed_for(["tables"], interpret.STEPS)
    assert "interpret/wrong_totals" in needed
    assert not {"interpret/run_periods", "interpret/row_labels"} & {*needed}
