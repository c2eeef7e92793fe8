import signal
import socket

import pytest

pytest.register_assert_rewrite("support")

from support import Commguard  # noqa: E402

# A run started in the background or by nohup ignores these, and so would every child of a test.
for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGHUP):
    if signal.getsignal(number) == signal.SIG_IGN:
        signal.signal(number, lambda *_: None)


@pytest.fixture
def commguard(tmp_path):
    return Commguard(tmp_path)


@pytest.fixture
def port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]
