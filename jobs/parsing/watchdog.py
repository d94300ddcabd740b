"""Wait for a child's reply, and hold it to the limits of time and memory meanwhile."""

from dataclasses import dataclass

from tablemill.jobs.options import Options
from tablemill.jobs.parsing.messages import Cause, Copied, Drawn, Failure, Heartbeat, Reply, Signal
from tablemill.jobs.parsing.process import Child

POLL_SECONDS = 0.05
STOPPED_FROM_OUTSIDE = (-9, -15)  # SIGKILL, as from a system that is out of memory, and SIGTERM
MIB = 1 << 20
BEFORE_ANY_PAGE = Heartbeat(None)


@dataclass
class Vigil:
    """What is known of the child's work on one request."""

    options: Options
    last: Heartbeat = BEFORE_ANY_PAGE
    silence: float = 0.0  # counted in polls, so a machine that was asleep blames no document
    has_scanned: bool = False  # the model then stays in memory

    def hear(self, beat: Heartbeat) -> None:
        self.last, self.silence = beat, 0.0
        self.has_scanned |= beat.is_scan

    def broken_limit(self, memory: int) -> Failure | None:
        options = self.options
        room = options.max_memory + self.has_scanned * options.ocr_memory
        if memory > room:
            flag = "--ocr-memory" if self.last.is_scan else "--max-memory"
            return self._failure(Cause.MEMORY, f"took over {room // MIB:,} MiB", f"raise {flag}")
        if self.last.is_scan and self.silence > (limit := options.ocr_timeout):
            return self._failure(Cause.TIME, f"took over {limit:g} s", "raise --ocr-timeout")
        if not self.last.is_scan and self.silence > (limit := options.timeout):
            return self._failure(Cause.TIME, f"made no progress for {limit:g} s", "raise --timeout")
        return None

    def death(self, status: int | None) -> Failure:
        if status in STOPPED_FROM_OUTSIDE:
            remedy = "memory may have run out, so use fewer --jobs"
            return self._failure(Cause.MEMORY, "was killed", remedy)
        return self._failure(Cause.CRASH, f"crashed (exit status {status})", "save the file anew")

    def _failure(self, cause: Cause, what: str, remedy: str) -> Failure:
        page, is_scan = self.last
        if is_scan:
            return Failure(cause, f"recognition {what}; {remedy}", scan=page)
        place = f" at or after page {page}" if page else ""
        return Failure(cause, f"parsing {what}{place}; {remedy}")


def await_reply(child: Child, options: Options) -> Reply | Drawn | Copied:
    vigil = Vigil(options)
    while True:
        match child.receive(POLL_SECONDS):
            case None:
                vigil.silence += POLL_SECONDS
            case Heartbeat() as beat:
                vigil.hear(beat)
            case Signal():
                return vigil.death(child.stop())
            case reply:
                return reply
        if failure := vigil.broken_limit(child.memory()):
            child.stop()
            return failure
