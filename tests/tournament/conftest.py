import pytest

from .evening import Night


@pytest.fixture
def night(stage):
    return Night(stage)
