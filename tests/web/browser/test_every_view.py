import pytest
from playwright.sync_api import expect

# Content past the side of the window, and panes that scroll sideways. Low strips may do both.
OFF_SCREEN = """() => {
  const isOut = ({ left, right }) => left < -1 || right > innerWidth + 1;
  const isInStrip = (element) => {
    for (let above = element.parentElement; above; above = above.parentElement) {
      const box = above.getBoundingClientRect();
      const clips = getComputedStyle(above).overflowX !== "visible";
      if (clips && box.height < innerHeight / 4 && !isOut(box)) return true;
    }
  };
  const isCut = (element) =>
    (!element.children.length || element.matches("a, button, .chip")) &&
    isOut(element.getBoundingClientRect()) &&
    !isInStrip(element);
  const scrolls = (element) =>
    getComputedStyle(element).overflowX === "auto" &&
    element.clientHeight >= innerHeight / 4 &&
    element.scrollWidth > element.clientWidth + 1;
  return [...document.body.querySelectorAll("*")]
    .filter((element) => element.checkVisibility({ visibilityProperty: true }))
    .filter((element) => isCut(element) || scrolls(element))
    .map((element) => element.outerHTML.slice(0, 120));
}"""

LONG = "Places|Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch|" + "harbour wall " * 6

# Each view's address, what shows that it is complete, and keys that lead on to more of it.
VIEWS = [
    ("search", ".tile img.loaded", []),
    ("search?q=boat", ".tile img.loaded", [("ArrowDown Enter", ".lightbox img[data-size=large]")]),
    ("search?tagged=false", ".tile img.loaded", [("Control+a", ".selection-bar"), ("b", ".panel")]),
    ("search?keyword=boat", ".tile img.loaded", [("Control+a e", "dialog"), ("Escape", ".tile")]),
    ("review?photo=1", ".suggestions", [("?", ".help"), ("Escape", ".suggestions")]),
    ("bulk", ".card", []),
    ("bulk?keyword=boat", ".tile img.loaded", []),
    ("keywords?keyword=boat", "main img.loaded", []),
    ("changes", "main img.loaded", []),
    ("history", "main li", []),
]


@pytest.mark.parametrize(("width", "height"), [(390, 664), (1360, 800)])
def test_every_view_fits_and_is_accessible_in_both_themes(
    drawn, serve, open_tab, check_access, width, height
):
    drawn.accept([1, 2], LONG.strip())
    drawn.edit(1, title="A_title_with_no_place_to_break_" * 3)
    address = serve(drawn).address
    tab = open_tab(address, viewport={"width": width, "height": height}, reduced_motion="reduce")

    def check(sign):
        expect(tab.locator("main[aria-busy]")).to_have_count(0)
        expect(tab.locator(sign).first).to_be_visible()
        assert tab.evaluate(OFF_SCREEN) == [], tab.url
        tab.emulate_media(color_scheme="light")
        check_access(tab)
        tab.emulate_media(color_scheme="dark")
        check_access(tab, only="color-contrast")

    for view, sign, steps in VIEWS:
        tab.goto(f"{address}#/{view}")
        check(sign)
        for keys, further in steps:
            for key in keys.split():
                tab.keyboard.press(key)
            check(further)
