import re

import click
import pytest

from tablemill.jobs.cli import main
from tests.jobs.cli.manual import PAGE, with_current_options

MANUAL = PAGE.read_text(encoding="utf-8")
SECTIONS = dict(section.split("\n", 1) for section in MANUAL.split("\n## ")[1:])


def commands(group, prefix=""):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from commands(command, f"{prefix}{name} ")
        else:
            yield pytest.param(prefix + name, command, id=prefix + name)


@pytest.mark.parametrize(("name", "command"), list(commands(main)))
def test_the_manual_lists_each_command_with_exactly_its_flags(name, command):
    assert f"tablemill {name}" in SECTIONS
    text = "".join(text for title, text in SECTIONS.items() if re.search(rf"\b{name}\b", title))
    flags = {flag for option in command.params for flag in option.opts if flag.startswith("-")}
    assert flags <= set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", text))
    assert set(re.findall(r"^\| `(--?[a-z-]+)", text, re.MULTILINE)) <= flags


def test_the_manual_gives_each_option_as_it_is_declared():
    assert "## Flags of " in MANUAL
    assert with_current_options(MANUAL) == MANUAL, "run: python -m tests.jobs.cli.manual"
