import pytest

from hustings.fetching.fetch import fetch
from tests.fetching.server import ContractServer


@pytest.fixture
def server():
    with ContractServer.with_sample() as server:
        yield server


@pytest.fixture
def data(tmp_path):
    return tmp_path / "corpus"


@pytest.fixture
def get(server, data):
    """Fetch with these settings."""
    return lambda **changes: fetch(server.settings(**changes), data, server.key)


@pytest.fixture
def contents():
    """Each file of a folder, with its bytes."""
    return lambda folder: {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }
