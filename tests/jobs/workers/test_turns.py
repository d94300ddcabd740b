"""How the clock cuts up the work never shows in the result."""

import random
from pathlib import Path
from queue import SimpleQueue

import pytest

from tablemill.jobs.options import Options
from tablemill.jobs.store.shards import SourceFile
from tablemill.jobs.workers import backlog, tasks
from tablemill.jobs.workers.backlog import Backlog
from tablemill.jobs.workers.job import Job
from tablemill.jobs.workers.tasks import ParsedBatch, ParseResult, ParseTask, TurnResult
from tests.jobs.pdfs import SAMPLE
from tests.jobs.sites import Site


def source_named(doc_id):
    return SourceFile(doc_id, "", "", "", 0, 0, b"", None, "", ())


def batch_named(name, n_rows=100):
    return ParsedBatch((Path(name),), n_rows, 0)


def test_documents_read_a_page_at_a_time_give_the_same_store(sample, tmp_path, monkeypatch):
    monkeypatch.setattr(tasks, "TURN_SECONDS", 0)
    paged = Site(SAMPLE, tmp_path / "store")
    paged.run()
    assert paged.contents() == sample.contents()


def test_a_file_that_changes_between_two_turns_fails_whole(site, monkeypatch):
    def parse_then_change(file, options, pages, **more):
        reply = parse(file, options, pages=pages, **more)
        turns.append(pages)
        site.add("a.pdf", "avocado", n_pages=5)
        return reply

    parse, turns = tasks.parse, []
    site.add("a.pdf", "apple", n_pages=5)
    monkeypatch.setattr(tasks, "TURN_SECONDS", 0)
    monkeypatch.setattr(tasks, "parse", parse_then_change)
    assert "the file changed while it was read" in site.run(status=3)
    assert (site.words(), turns) == ([], [None, range(2, 6)])


def take_turn(given, dice):
    """Reads the first task, in one piece or leaving pages, and hands back the others."""
    doc_id, pages = given[0].source.doc_id, given[0].pages or range(dice.randint(1, 6))
    n_read = dice.randint(1, len(pages))
    batch = ParsedBatch(tuple(Path(doc_id, str(page)) for page in pages[:n_read]), 100, 0)
    rest = ParseTask(given[0].source, pages[n_read:]) if pages[n_read:] else None
    if given[0].pages is None and not rest:
        return TurnResult(0, 1, batch, [], given[1:])
    return TurnResult(0, 0, None, [ParseResult(doc_id, batch, False, rest)], given[1:])


@pytest.mark.parametrize("seed", range(20))
def test_in_whatever_order_turns_end_each_document_lies_whole_in_one_shard(seed, monkeypatch):
    monkeypatch.setattr(backlog, "SHARD_ROWS", 700)
    dice, n_workers = random.Random(seed), 1 + seed % 4
    plan = [[source_named(f"{batch}-{place}") for place in range(3)] for batch in range(10)]
    pending, under_way, shards, read = Backlog(iter(plan), n_workers), [], [], []
    while True:
        shards += filter(None, [pending.full_shard()])
        while len(under_way) < n_workers and (given := pending.next_tasks()):
            under_way.append(given)
        if not pending.is_parsing:
            break
        turn = take_turn(under_way.pop(dice.randrange(len(under_way))), dice)
        read += (turn.whole or turn.results[0].batch).files
        pending.enter(turn)
    shards += pending.last_shards()
    assert sorted(file for shard in shards for file in shard.files) == sorted(read)
    assert sum(len({file.parent for file in shard.files}) for shard in shards) == 30
    assert pending.n_parsed == 30


@pytest.mark.parametrize(
    ("n_rows", "sizes"), [(100, [12]), (10_000, [4, 4, 4])], ids=["little work", "much work"]
)
def test_the_last_shards_are_even_and_as_many_as_is_worth_it(n_rows, sizes):
    pending = Backlog(iter([[source_named(str(number))] for number in range(12)]), n_workers=3)
    while given := pending.next_tasks():
        pending.enter(TurnResult(0, 1, batch_named(given[0].source.doc_id, n_rows), [], []))
    assert [len(shard.files) for shard in pending.last_shards()] == sizes


@pytest.mark.parametrize(
    ("n_documents", "n_rows", "threads"),
    [(1, 100, [4]), (1, 3_000_000, [4]), (2, 50_000, [2, 2]), (4, 50_000, [1] * 4)],
)
def test_the_last_shards_share_the_cores_of_idle_workers(n_documents, n_rows, threads):
    plan = [[source_named(str(number))] for number in range(n_documents)]
    pending, inbox, given = Backlog(iter(plan), n_workers=4), SimpleQueue(), []
    for call in backlog._calls(pending, inbox, Job(None, Options(), None), n_cores=4):
        if call.func is tasks.parse_turn:
            inbox.put(TurnResult(0, 1, batch_named("any", n_rows), [], []))
        else:
            given.append(call.args[1].n_threads)
    assert given == threads


def test_the_rest_of_a_long_document_is_divided_only_among_workers_with_no_task():
    def hand_back(pages):
        result = ParseResult("long", batch_named("any"), False, ParseTask(long, pages))
        pending.enter(TurnResult(0, 0, None, [result], []))
        return [task.pages for [task] in iter(pending.next_tasks, [])]

    long = source_named("long")
    pending = Backlog(iter([[long]]), n_workers=3)
    pending.next_tasks()
    assert hand_back(range(10, 100)) == [range(10, 40), range(40, 70), range(70, 100)]
    assert hand_back(range(20, 40)) == [range(20, 40)]
    pending.enter(
        TurnResult(0, 0, None, [ParseResult("long", batch_named("any"), False, None)], [])
    )
    assert hand_back(range(80, 100)) == [range(80, 90), range(90, 100)]
