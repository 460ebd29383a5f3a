from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from playwright.sync_api import Browser, CDPSession, Page


@dataclass(frozen=True)
class Phone:
    browser: Browser
    site_url: str

    @contextmanager
    def first_visit(self) -> Iterator[tuple[Page, CDPSession]]:
        """A blank page with no cache or cookies, and the means to throttle it."""
        with self.browser.new_context(
            base_url=self.site_url,
            viewport={"width": 390, "height": 844},
            device_scale_factor=2,
            has_touch=True,
            is_mobile=True,
        ) as context:
            page = context.new_page()
            yield page, context.new_cdp_session(page)
