"""Saving open databases where Python would never collect them."""

from __future__ import annotations

import atexit
import os
import sys
import weakref
from typing import TYPE_CHECKING

from ._errors import FivefoldError

if TYPE_CHECKING:
    from ._core import Database

_open: weakref.WeakValueDictionary[int, Database] = weakref.WeakValueDictionary()
_is_past_last_save = False


def watch(database: Database) -> None:
    _open[id(database)] = database


def may_end_unnoticed() -> bool:
    """Whether this process may end with no more saves. A pool kills its workers, and a fork ends by `os._exit`."""
    processes = sys.modules.get("multiprocessing.process")
    return _is_past_last_save or (processes is not None and processes.parent_process() is not None)


def _save_all() -> None:
    for reference in _open.valuerefs():
        try:
            if (database := reference()) is not None:
                database.save()
        except (FivefoldError, OSError) as error:
            print(f"fivefold: {error}", file=sys.stderr)


def _expect_no_more_saves() -> None:
    global _is_past_last_save
    _is_past_last_save = True


# The last runs first.
atexit.register(_save_all)
atexit.register(_expect_no_more_saves)
if sys.platform != "win32":
    # A child that inherited unsaved changes would make them again, over its parent's later ones.
    os.register_at_fork(before=_save_all, after_in_child=_expect_no_more_saves)
