import pytest

from homestraight.publish.server import serving
from tests.viewer.media import write_media
from tests.viewer.sites import PATH, Host


@pytest.fixture(scope="session")
def media(tmp_path_factory):
    folder = tmp_path_factory.mktemp("media")
    write_media(folder)
    return folder


@pytest.fixture
def host(tmp_path, media):
    host = Host(tmp_path / "host", media)
    with serving(host.application()) as address:
        host.url = address + PATH
        yield host
    assert all(path.startswith("/" + PATH) for path in host.requests)


@pytest.fixture
def visit(browser, host):
    """Opens a page. A test fails if any page throws, breaks the policy or calls another host."""
    contexts, faults = [], []

    def open_page(
        name="index.html", *, context=None, script=None, clock=False, wait=True, **options
    ):
        if not context:
            options = {
                "locale": "en-GB",
                "timezone_id": "UTC",
                "service_workers": "block",
            } | options
            contexts.append(context := browser.new_context(**options))
            context.set_default_timeout(60_000)
        page = context.new_page()
        if wait:
            page.on("pageerror", lambda error: faults.append(str(error)))
            page.on("console", lambda m: "Security Policy" in m.text and faults.append(m.text))
        ours = (host.url, "data:", "blob:")
        page.on("request", lambda r: r.url.startswith(ours) or faults.append(r.url))
        if script:
            page.add_init_script(script)
        if clock:
            page.clock.install()
        page.goto(host.url + name, wait_until="commit")
        if wait:
            page.wait_for_selector("html[data-runtime]", state="attached")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
