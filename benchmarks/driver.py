"""Drives the page in Chromium, as a visitor would. The browser tests use it too."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Browser, Locator, sync_playwright

WINDOW = {"width": 1366, "height": 768}


@contextmanager
def chromium() -> Iterator[Browser]:
    """The one on PATH, or else Playwright's own."""
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which("chromium-browser")
        yield playwright.chromium.launch(executable_path=path)


class Visitor:
    """Points are canvas fractions."""

    def __init__(self, browser: Browser, url: str, **options: Any) -> None:
        options.setdefault("viewport", WINDOW)
        context = options.get("beside") or browser.new_context(**options)  # for a second tab
        self.page = page = context.new_page()
        self.errors: list[str] = []
        self.requests: list[str] = []
        page.on(
            "console", lambda line: self.errors.append(line.text) if line.type == "error" else None
        )
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("request", lambda request: self.requests.append(request.url))
        page.goto(url)
        self.wait("studio.store.complete")
        self.settle()

    def read(self, expression: str) -> Any:
        return self.page.evaluate(f"(_, studio = window.layoutflow) => {expression}")

    def wait(self, condition: str) -> None:
        self.page.wait_for_function(
            f"() => {{ const studio = window.layoutflow; return studio?.store.work && ({condition}); }}"
        )

    def settle(self) -> None:
        """Until nothing is being fetched, played, drawn or saved."""
        waits = "transport.pending", "frame", "generation.resting", "documents.saving"
        self.wait(" && ".join(f"!studio.{name}" for name in waits))

    @property
    def elements(self) -> list[dict[str, Any]]:
        """Without what only the page keeps on them."""
        found = self.read("studio.store.layout.elements")
        return [{key: value for key, value in one.items() if key != "$page"} for one in found]

    @property
    def outline(self) -> str:
        return self.part("outline").input_value()

    def tab(self, name: str) -> None:
        self.page.get_by_role("tab", name=name).click()

    def task(self, name: str) -> None:
        self.page.get_by_role("radio", name=name, exact=True).click()
        self.settle()

    def example(self, name: str) -> None:
        self.tab("Examples")
        self.page.get_by_role("button", name=f"{name} (").first.click()
        self.wait(f"studio.store.document.name === {name!r} && studio.store.complete")
        self.settle()

    def write(self, text: str) -> None:
        self.part("outline").fill(text)
        self.settle()

    def part(self, name: str) -> Locator:
        return self.page.locator(f"[data-part={name}]")

    def press(self, label: str) -> None:
        self.page.get_by_role("button", name=label, exact=True).click()

    def generate(self, label: str = "Generate") -> None:
        revision = self.read("studio.store.revision")
        self.press(label)
        self.wait(f"studio.store.revision > {revision} && studio.store.run")
        self.settle()

    def pixel(self, x: float, y: float) -> tuple[float, float]:
        paper = self.part("canvas").locator(".paper").bounding_box()
        assert paper is not None
        return paper["x"] + x * paper["width"], paper["y"] + y * paper["height"]

    def centre(self, index: int) -> tuple[float, float]:
        x, y, width, height = self.read(f"studio.view.shown[{index}]")
        return x + width / 2, y + height / 2

    def drag(self, start: tuple[float, float], end: tuple[float, float], steps: int = 6) -> None:
        mouse, first, last = self.page.mouse, self.pixel(*start), self.pixel(*end)
        mouse.move(*first)
        mouse.down()
        mouse.move(*last, steps=steps)
        mouse.up()
        self.settle()
