"""Write the options' tables in docs/commands.md: `python -m tests.jobs.cli.manual`."""

import re
from collections import defaultdict
from pathlib import Path

from tablemill.jobs.cli.flags import default_text, flag_names
from tablemill.jobs.options import OPTIONS, Kind, Option

PAGE = Path(__file__).parents[3] / "docs/commands.md"
SECTIONS = re.compile(r"^## Flags of .*?(?=^## tablemill )", re.DOTALL | re.MULTILINE)


def with_current_options(page: str) -> str:
    rows = defaultdict(list)
    for name, option in OPTIONS.items():
        *others, last = (command for command in option.commands if command != "read")
        rows[f"{', '.join(others)} and {last}" if others else last].append(_row(name, option))
    sections = "".join(
        f"## Flags of {commands}\n\n| Flag | Default | Does |\n|---|---|---|\n{''.join(own)}\n"
        for commands, own in rows.items()
    )
    return SECTIONS.sub(lambda _: sections, page)


def _row(name: str, option: Option) -> str:
    is_switch = option.kind is Kind.SWITCH
    value = "" if is_switch else " " + (r"\|".join(option.choices) or option.kind.name)
    default = "off" if is_switch else default_text(option) or ""
    return f"| `{'`, `'.join(flag_names(name))}{value}` | {default} | {option.help} |\n"


if __name__ == "__main__":
    PAGE.write_text(with_current_options(PAGE.read_text("utf-8")), "utf-8")
