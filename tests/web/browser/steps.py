"""Steps that the tests of History, Changes and Keywords share."""

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 720}, "color_scheme": "dark"}

_CALL = """async ([file, name, ...values]) => {
  const { modules } = await import(document.querySelector("script").src);
  return modules[file][name](...values);
}"""
_WIDER_THAN_THE_SCREEN = """() => [...document.querySelectorAll("main *, dialog *")]
  .filter((each) => each.checkVisibility() && each.getBoundingClientRect().right > innerWidth + 1)
  .map((each) => each.outerHTML.slice(0, 100))"""


def call(tab, file, function, *values):
    """Calls a function that one of the page's modules exports."""
    return tab.evaluate(_CALL, [file, function, *values])


def start(tab, file, function, *values):
    """The same, without waiting for its end."""
    tab.evaluate(_CALL.replace("return ", ""), [file, function, *values])


def accept(tab, photo, keyword):
    decision = {"photos": [photo], "accept": [keyword]}
    call(tab, "core/actions.js", "act", "POST", "decisions", {"decisions": [decision]})


def click(within, name):
    within.get_by_role("button", name=name).click()


def choose_files(tab, button, files):
    """`files` has each one's bytes by its name."""
    with tab.expect_file_chooser() as chooser:
        click(tab, button)
    chosen = [{"name": name, "mimeType": "text/plain", "buffer": files[name]} for name in files]
    chooser.value.set_files(chosen)


def says(tab, text):
    expect(tab.locator(".toasts")).to_contain_text(text)


def check_fit(tab):
    assert tab.evaluate(_WIDER_THAN_THE_SCREEN) == []
