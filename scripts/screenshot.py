"""Makes the README's picture of the page, from FreebiesPic's archive (CC BY 4.0)."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from benchmarks.archives import archive
from benchmarks.page import serving
from tagkin import Collection
from tests.web.browser.chromium import open_chromium
from tests.web.browser.first_screen import FIRST_SCREEN, WATCH

PICTURE = Path(__file__).parents[1] / "docs/screenshot.jpg"


def main():
    source, history = archive("stock")
    with TemporaryDirectory() as folder, source:
        catalog = source.backup(Path(folder, "catalog"))
        with Collection(catalog) as tagged:
            tagged.index(history.with_name("photos"), history)
        with serving(catalog) as address, open_chromium() as browser:
            tab = browser.new_page(viewport={"width": 1360, "height": 720}, color_scheme="dark")
            tab.add_init_script(WATCH)
            tab.goto(f"{address}#/search?q=fleurs sans insectes après 2015")
            tab.evaluate(FIRST_SCREEN)
            Image.open(io.BytesIO(tab.screenshot())).convert("RGB").save(PICTURE, quality=85)


if __name__ == "__main__":
    main()
