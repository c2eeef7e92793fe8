"""Comparing the ranks of a torch.distributed job through its key-value store."""

from __future__ import annotations

import json
import os
import sys
import tempfile
from datetime import timedelta
from itertools import count
from typing import Any, Protocol

from ._checks import Facts, session, warn_or_raise
from ._report import CommguardError, InputError, Report

# Every rank calls check_ranks equally often, so this tells the rounds apart.
_rounds = count()
# A store that rank 0 serves must outlive the call, or slower ranks would lose the answer.
_own_stores: list[Any] = []
# How long rank 0 may take to compare the snapshots.
_ALLOWANCE_SECONDS = 60.0


class Store(Protocol):
    """The part of torch.distributed.Store that is used."""

    def set(self, key: str, value: Any, /) -> None: ...
    def get(self, key: str, /) -> bytes: ...
    def check(self, keys: list[str], /) -> bool: ...
    def wait(self, keys: list[str], timeout: timedelta, /) -> None: ...


def _job_store(timeout: float) -> tuple[Store, int, int]:
    distributed: Any = sys.modules.get("torch.distributed")
    if distributed is None:
        raise InputError("check_ranks needs a store: import torch.distributed first, or pass one")
    if distributed.is_initialized():
        store = distributed.distributed_c10d._get_default_store()
        return store, distributed.get_rank(), distributed.get_world_size()
    if not _own_stores:
        meeting = distributed.rendezvous("env://", timeout=timedelta(seconds=timeout))
        _own_stores.append(next(meeting))
    store, rank, world_size = _own_stores[0]
    return store, rank, world_size


def _identity(name: str, given: int | None) -> int:
    if given is None and not os.environ.get(name, "").isdigit():
        raise InputError(f"check_ranks needs {name.lower()}=, or {name} in the environment")
    return int(os.environ[name]) if given is None else given


def _arrived(store: Store, keys: list[str], seconds: float) -> list[str]:
    try:
        store.wait(keys, timedelta(seconds=seconds))
    except RuntimeError:  # torch's timeouts derive from it
        return [key for key in keys if store.check([key])]
    return keys


def _compare(lines: list[bytes], facts: Facts | None, options: dict[str, Any]) -> dict[str, Any]:
    # The snapshots hold each rank's own host.
    options = {**options, "host": None, "sysroot": None}
    with tempfile.NamedTemporaryFile(suffix=".jsonl") as file, session(facts, **options) as native:
        file.writelines(lines)
        file.flush()
        native.call("add_file", file.name)
        try:
            report = native.check()
        except InputError as error:
            return {"error": str(error)}
    return {"document": report.json, "text": report.text, "failed": report.failed}


def check_ranks(
    store: Store | None = None,
    *,
    rank: int | None = None,
    world_size: int | None = None,
    timeout: float = 300.0,
    facts: Facts | None = None,
    **options: Any,
) -> Report:
    """Compares all ranks' settings, libraries and hosts. Every rank must call it.

    Call it before or after init_process_group, but before the first collective: only the store is
    used. Every rank gets the same report. An error raises CheckFailed on all of them, and rank 0
    issues the warnings. A rank that has not called within `timeout` seconds is reported as missing.
    """
    if store is None:
        store, rank, world_size = _job_store(timeout)
    rank, world_size = _identity("RANK", rank), _identity("WORLD_SIZE", world_size)
    prefix = f"commguard/{os.environ.get('TORCHELASTIC_RESTART_COUNT', '0')}/{next(_rounds)}"
    with session(facts, **options) as native:
        store.set(f"{prefix}/{rank}", native.snapshot(rank, world_size))

    if rank == 0:
        keys = _arrived(store, [f"{prefix}/{other}" for other in range(world_size)], timeout)
        answer = _compare([bytes(store.get(key)) for key in keys], facts, options)
        store.set(f"{prefix}/report", json.dumps(answer))
        # If this rank raised at once, its launcher would end the others before they could.
        _arrived(store, [f"{key}/read" for key in keys[1:]], _ALLOWANCE_SECONDS)
    elif _arrived(store, [f"{prefix}/report"], timeout + _ALLOWANCE_SECONDS):
        answer = json.loads(store.get(f"{prefix}/report"))
        store.set(f"{prefix}/{rank}/read", b"1")
    else:
        raise CommguardError(f"rank {rank} got no report: rank 0 did not call check_ranks in time")

    if "error" in answer:
        raise InputError(answer["error"])
    return warn_or_raise(Report.parse(**answer), rank)
