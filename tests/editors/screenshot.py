"""Retakes docs/images/editor.png: `python -m tests.editors.screenshot`, after building the .vsix."""

import shutil
import tempfile
from pathlib import Path

from tests.editors.code_server import EXTENSION, Window, chromium, code_server
from tests.editors.tools import CHECKOUT

LOOK = {
    "breadcrumbs.enabled": False,
    "editor.fontSize": 15,
    "editor.occurrencesHighlight": "off",
    "editor.minimap.enabled": False,
    "editor.stickyScroll.enabled": False,
    "editor.unicodeHighlight.ambiguousCharacters": False,
    "window.commandCenter": False,
    "window.title": "${activeEditorShort}",
    "workbench.activityBar.location": "hidden",
    "workbench.colorTheme": "Default Dark Modern",
}


def main():
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        project = Path(scratch, "homework")
        project.mkdir()
        example = Path(shutil.copy(CHECKOUT / "examples" / "homework.md", project))
        with code_server(EXTENSION / "mathtypos.vsix", Path(scratch, "code"), settings=LOOK) as address:
            size = {"width": 1000, "height": 640}
            window = Window(browser, address, example, viewport=size, device_scale_factor=2)
            page = window.page
            window.underlines.first.wait_for()
            window.run("View: Toggle Primary Side Bar Visibility")
            window.show_problems()
            window.open_quick_fixes(page.locator(".squiggly-warning"))
            page.mouse.move(900, 200)
            page.wait_for_timeout(1500)
            page.screenshot(path=CHECKOUT / "docs" / "images" / "editor.png")


if __name__ == "__main__":
    main()
