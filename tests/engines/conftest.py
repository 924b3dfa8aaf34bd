"""Each of the three engines, on the hosted site and on the bundle."""

import pytest

from engines import drivers
from engines.reader import Reader
from support.serving import serving


@pytest.fixture(scope="session", params=[drivers.chromium, drivers.firefox, drivers.webkit])
def browser(request):
    with request.param() as started:
        started.set_window_size(1200, 900)
        yield started


@pytest.fixture
def hosted(browser, site_folder):
    with serving(site_folder) as address:
        yield Reader(browser, address)


@pytest.fixture
def offline(browser, bundle_folder):
    return Reader(browser, bundle_folder.as_uri() + "/")


@pytest.fixture(params=["hosted", "offline"])
def reader(request, browser):
    return request.getfixturevalue(request.param)
