import pytest

pytest.register_assert_rewrite("support")

from support import Commguard  # noqa: E402


@pytest.fixture
def commguard(tmp_path):
    return Commguard(tmp_path)
