import pytest

from tests.publish.sites import SCHEDULE


@pytest.fixture
def project(tmp_path):
    (tmp_path / "feeds").mkdir()
    (tmp_path / "feeds" / "a.csv").write_text(SCHEDULE)
    return tmp_path
