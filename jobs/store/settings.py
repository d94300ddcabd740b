"""Remember the options that shape a store's results, so that a run need not repeat them."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tablemill.jobs.errors import JobError
from tablemill.jobs.options import OPTIONS, REMEMBERED, Options
from tablemill.jobs.outputs.files import write_if_changed
from tablemill.jobs.store.layout import Store


def read_settings(store: Store) -> dict[str, Any]:
    """Return the settings that are not at their defaults, as `Options` takes them."""
    if not store.settings.is_file():
        return {}
    try:
        saved = json.loads(store.settings.read_bytes())
        known = [name for name in REMEMBERED if name in saved.keys()]  # noqa: SIM118 - not a list
        settings = {name: OPTIONS[name].from_python(saved[name]) for name in known}
    except (ValueError, TypeError, AttributeError) as error:
        raise JobError(
            f"{store.settings} is damaged. Delete it, and run with all the store's flags."
        ) from error
    return settings


def with_settings(folder: Path, given: Mapping[str, Any]) -> dict[str, Any]:
    """Add the settings of the store in `folder`, if there is one, to the options of a run."""
    kept = {
        name: value for name, value in read_settings(Store(folder)).items() if name not in given
    }
    if given.get("ocr") is False:
        kept.pop("ocr_model", None)  # which would imply OCR
    for name, value in kept.items():
        for path in value if isinstance(value, tuple) else [value]:
            if isinstance(path, Path) and not path.exists():
                flag = name.replace("_", "-")
                raise JobError(
                    f"The store's --{flag} is {path}, which is gone. "
                    f"Restore it, name another, or run with --no-{flag}."
                )
    return kept | dict(given)


def save_settings(store: Store, options: Options) -> None:
    """Save a run's settings. Of the passwords, they hold only the file's path."""
    chosen = {name: getattr(options, name) for name in REMEMBERED}
    changed = {name: value for name, value in chosen.items() if value != OPTIONS[name].default}
    if changed or store.settings.exists():
        write_if_changed(store.settings, json.dumps(changed, indent=2, default=str).encode())
