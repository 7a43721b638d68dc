import pytest

from homestraight.headless.page import analysis_page


@pytest.fixture(scope="package")
def shared_page(browser):
    with analysis_page(browser) as page:
        yield page


@pytest.fixture
def analysis(shared_page):
    """The analysis in a real browser, by the fast method."""
    shared_page.method = "fast"
    return shared_page
