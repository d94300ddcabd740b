"""Make the flags that several commands share from the options' declarations."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from tablemill.jobs.options import (
    OPTIONS,
    REMEMBERED,
    Kind,
    Option,
    Options,
    format_list,
    options_for,
    page_ranges,
)

Function = TypeVar("Function", bound=Callable[..., Any])

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
PATH = click.Path(readable=False, path_type=Path)
SIZE = re.compile(r"(\d+(?:\.\d+)?) ?(?:([kmgt])(?:i?b)?)?", re.IGNORECASE)
MARKDOWN = re.compile(r"[`[]|\]\(.*?\)")

force_flag = click.option(
    "--force", is_flag=True, help="Overwrite a file that is edited or not tablemill's."
)


def memory_size(text: str) -> int:
    """Parse a size such as 512M or 4G into bytes. A bare number is in MiB."""
    if not (match := SIZE.fullmatch(text)):
        raise click.BadParameter(f"{text!r} is not a size such as 512M or 4G.")
    return int(float(match[1]) * 1024 ** "_kmgt".index((match[2] or "m").lower()))


TYPES: dict[Kind, Any] = {
    Kind.FILE: FILE,
    Kind.DIR: FOLDER,
    Kind.TEMPLATE: FILE,
    Kind.LIST: format_list,
    Kind.PAGES: page_ranges,
    Kind.SECONDS: float,
    Kind.SIZE: memory_size,
    Kind.CM: float,
    Kind.N: int,
    Kind.ADDRESS: str,
    Kind.NAME: str,
}


def option_flags(command: str) -> Callable[[Function], Function]:
    """Give a command the flag of each option that is declared for it."""

    def add_flags(function: Function) -> Function:
        for name, option in reversed(options_for(command).items()):
            function = click.option(*flag_names(name), name, **_settings(option))(function)
        return function

    return add_flags


def unset_flags(function: Function) -> Function:
    """Give `run` a flag such as --no-ocr for each setting that is off by default."""
    for name in reversed(REMEMBERED):
        if not OPTIONS[name].default:
            flag = flag_names(name)[0]
            text = f"Drop the store's {flag}."
            function = click.option(f"--no{flag[1:]}", is_flag=True, help=text)(function)
    return function


def given_flags(flags: dict[str, Any]) -> dict[str, Any]:
    """Keep the options that the user typed, with the default for each that was unset."""
    source = click.get_current_context().get_parameter_source
    typed = {name: flags[name] for name in flags if source(name) is not ParameterSource.DEFAULT}
    for name in REMEMBERED:
        if typed.pop(f"no_{name}", False):
            if name in typed:
                flag = flag_names(name)[0]
                raise click.UsageError(f"Give either {flag} or --no{flag[1:]}.")
            typed[name] = OPTIONS[name].default
    return typed


def flag_names(name: str) -> tuple[str, ...]:
    return OPTIONS[name].flags or ("--" + name.replace("_", "-"),)


def default_text(option: Option) -> str | None:
    """Spell the default as a user would type it, if there is one."""
    if not option.default:
        return None
    if option.kind is Kind.SIZE:
        return f"{option.default >> 30}G"
    if option.kind is Kind.LIST:
        return ",".join(option.default)
    return f"{option.default:g}" if isinstance(option.default, float) else str(option.default)


def _settings(option: Option) -> dict[str, Any]:
    settings = {"help": MARKDOWN.sub("", option.help) + ".", "show_default": True}
    if option.kind is Kind.SWITCH:
        return settings | {"is_flag": True}
    if option.kind is Kind.CHOICE:
        return settings | {"type": click.Choice(option.choices), "default": option.default}
    return settings | {
        "type": TYPES[option.kind],
        "metavar": option.kind.name,
        "default": default_text(option),
        "multiple": option.kind is Kind.TEMPLATE,
    }


def options_from(**flags: Any) -> Options:
    try:
        return Options(**flags)
    except ValueError as error:
        raise click.UsageError(str(error)) from error


def check_some_format(formats: tuple[str, ...]) -> None:
    if not formats:
        raise click.UsageError("--format none would write nothing. Name a format.")
