import os
import shutil

import pytest
from browsers import PLAIN_HOST, Chromium, Firefox, build_site
from support import Project

CHROMIUM_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
CHROMIUM_FLAGS += [f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1", "--no-proxy-server"]


@pytest.fixture
def project(tmp_path, monkeypatch):
    """An empty project, as the current folder."""
    (tmp_path / "project").mkdir()
    monkeypatch.chdir(tmp_path / "project")
    monkeypatch.delenv("SOURCE_DATE_EPOCH", raising=False)
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    return Project(tmp_path / "project")


@pytest.fixture
def example(project):
    """A copy of the example catalog."""
    project.copy_example()
    return project


def program(*names):
    """The first of them that is installed. With none, the test is skipped."""
    for name in names:
        if path := shutil.which(name):
            return path
    pytest.skip(f"this test needs {names[0]} on PATH")


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """The example catalog with some awkward contracts, built."""
    project = Project(tmp_path_factory.mktemp("site"))
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(project.root)
        build_site(project)
    return project.root / "site"


@pytest.fixture
def site(site_folder):
    return site_folder.as_uri()


@pytest.fixture(scope="session")
def browser():
    executable = program("chromium", "chromium-browser", "google-chrome")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=CHROMIUM_FLAGS)


@pytest.fixture
def tab(browser):
    """A browser tab that fails the test if a script throws."""
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    context.set_default_timeout(15_000)
    page, errors = context.new_page(), []
    page.on("pageerror", errors.append)
    yield page
    context.close()
    assert not errors


@pytest.fixture(scope="session")
def marionette(tmp_path_factory):
    """Playwright needs a Firefox of its own making. Marionette drives the one that people have."""
    executable = program("firefox-esr", "firefox")
    driver = pytest.importorskip("marionette_driver.marionette")
    log = tmp_path_factory.mktemp("firefox") / "gecko.log"
    prefs = {"network.dns.localDomains": PLAIN_HOST, "network.proxy.type": 0}
    session = driver.Marionette(bin=executable, port=0, headless=True, gecko_log=str(log), prefs=prefs)
    session.start_session()
    session.set_window_rect(width=1280, height=800)
    yield session
    session.quit(in_app=True)
    session.cleanup()


@pytest.fixture(params=["chromium", "firefox"])
def reader(request):
    """A fresh tab in each browser."""
    if request.param == "chromium":
        yield Chromium(request.getfixturevalue("tab"))
    else:
        firefox = Firefox(request.getfixturevalue("marionette"))
        yield firefox
        firefox.close()
