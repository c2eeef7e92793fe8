import socket

import pytest

pytest.register_assert_rewrite("support")

from support import Commguard  # noqa: E402


@pytest.fixture
def commguard(tmp_path):
    return Commguard(tmp_path)


@pytest.fixture
def port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]
