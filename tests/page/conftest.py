"""Fixtures that open the player page in headless Chromium."""
import os
import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service

from player import Player


@pytest.fixture(scope="session")
def browser():
    if not shutil.which("chromedriver") and "ubuntu" in Path("/etc/os-release").read_text():
        pytest.skip("Ubuntu's Chromium is a snap, which needs snapd")
    options = webdriver.ChromeOptions()
    # The driver of a snap finds its own browser.
    if not Path("/snap/chromium").exists():
        options.binary_location = shutil.which("chromium")
    flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
             "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage"]
    for flag in flags + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
    yield driver
    driver.quit()


@pytest.fixture
def player(browser, levelmill):
    """Every test also checks that the page logs no error, a blocked request included."""
    yield Player(browser, levelmill)
    errors = [entry for entry in browser.get_log("browser") if entry["level"] == "SEVERE"]
    for tab in browser.window_handles[1:]:
        browser.switch_to.window(tab)
        browser.close()
    browser.switch_to.window(browser.window_handles[0])
    # A page stores its clock as it closes, so an empty one clears the storage.
    browser.get((levelmill.folder / levelmill.write("empty.html", "")).as_uri())
    browser.execute_script("localStorage.clear(); sessionStorage.clear()")
    assert errors == []
