import pytest

from homestraight.config import Config
from homestraight.publish.director import venue_files
from tests.director import regatta
from tests.director.driver import Director, Storage


@pytest.fixture(scope="session")
def config(tmp_path_factory):
    path = regatta.write(tmp_path_factory.mktemp("regatta"))
    return Config(tables={"director": {"venues": [str(path)]}})


@pytest.fixture
def storage(config):
    return Storage(venue_files(config))


@pytest.fixture
def director(storage):
    director = Director(storage)
    director.run()
    return director


@pytest.fixture
def setup(director):
    director.click("Set-up")
    director.console.bench.size_plan((640, 360), director.console.tracks, director.console.stage)
    return director


@pytest.fixture(scope="session")
def data(shared):
    """Reads real inputs, as if they had been dropped on the page."""

    def read(*names):
        paths = [shared / "director" / "data" / name for name in names]
        return {path.name: path.read_bytes() for path in paths}

    return read
