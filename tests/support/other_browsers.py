"""Firefox and WebKit, as the system has them, driven by Selenium."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver

# Selenium Manager starts only when no driver is named. Should it ever, it stays off the network.
os.environ |= {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true"}
WIDTH, HEIGHT = 1440, 900


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    return path or pytest.skip(f"no {names[0]} on the PATH")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    for argument in ("--headless", f"--width={WIDTH}", f"--height={HEIGHT}"):
        options.add_argument(argument)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    path = program("WebKitWebDriver")
    with virtual_screen() as display:
        environment = os.environ | {
            "DISPLAY": display,
            "GDK_BACKEND": "x11",
            # Without a GPU, compositing is many times slower than plain drawing.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        service = webdriver.WebKitGTKService(path, env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            driver.set_window_size(WIDTH, HEIGHT)
            yield driver


@contextmanager
def virtual_screen():
    """WebKitGTK has no headless mode."""
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()
