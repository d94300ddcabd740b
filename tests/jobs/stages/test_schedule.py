from threading import Barrier

import pytest

from tablemill.jobs.stages.schedule import Access, Schedule

STEPS = [
    Access({"given"}, {"a"}),
    Access({"a"}, {"b"}),
    Access({"a"}, {"c"}),
    Access({"a"}, {"a"}),  # changes what the two before it read
    Access({"a", "b"}, {"d"}),
]


def test_a_lone_thread_runs_the_steps_in_their_order():
    done = []
    Schedule(STEPS).run(done.append, [])
    assert done == [0, 1, 2, 3, 4]


def test_independent_steps_run_together_and_a_change_waits_for_the_earlier_readers():
    done, together = [], Barrier(2, timeout=30)

    def run(place):
        if place in (1, 2):
            together.wait()
        done.append(place)

    Schedule(STEPS).run(run, [run, run])
    assert done in ([0, 1, 2, 3, 4], [0, 2, 1, 3, 4])


@pytest.mark.parametrize("failing", [1, 2])
def test_an_error_in_either_thread_stops_both_and_is_raised(failing):
    done, together = [], Barrier(2, timeout=30)

    def run(place):
        if place in (1, 2):
            together.wait()
        if place == failing:
            raise ValueError(place)
        done.append(place)

    with pytest.raises(ValueError, match=str(failing)):
        Schedule(STEPS).run(run, [run])
    assert done == [0, 3 - failing]
