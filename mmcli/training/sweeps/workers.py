"""Where a sweep's runs go: local processes, or a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Any

from mmcli.errors import InputError

_CONNECT_SECONDS = 10


class Workers:
    """An executor that is opened again after one of its processes dies, and how many runs to give it at once."""

    def __init__(self, open_executor: Callable[[], Executor], count: int) -> None:
        self._open = open_executor
        self._executor = open_executor()
        self.count = count

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future[Any]:
        try:
            return self._executor.submit(function, *arguments)
        except BrokenExecutor:
            self._executor = self._open()
            return self._executor.submit(function, *arguments)

    def close(self) -> None:
        self._executor.shutdown()


@contextmanager
def local_workers(count: int | None) -> Iterator[Workers]:
    count = count or (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    workers = Workers(lambda: ProcessPoolExecutor(count, context, _start_worker, (lifeline,)), count)
    try:
        yield workers
    finally:
        held.close()
        workers.close()


def _start_worker(lifeline: Connection) -> None:
    """A worker ends when its parent lets go of the pipe, whether by finishing, by Ctrl-C or by being killed."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def dask_workers(address: str, count: int | None) -> Iterator[Workers]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs Dask; install it with: pip install distributed") from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        count = count or len(client.nthreads())
        if not count:
            raise InputError(f"the Dask cluster at {address} has no workers; start some, or give --jobs to wait")
        yield Workers(lambda: client.get_executor(pure=False), count)
