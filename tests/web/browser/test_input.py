"""What every view shares: redraws, double clicks and keyboards."""

import pytest
from playwright.sync_api import expect

BENCH = """async () => {
  const { modules } = await import(document.querySelector("script").src);
  for (const name of ["core/dom", "core/keys", "parts/keyword-text"])
    Object.assign(window, modules[`${name}.js`]);
  window.log = [];
  window.bench = h("div");
  document.body.replaceChildren(bench);
}"""
FORM = """() => {
  const field = (id) =>
    h("input", { id, onchange: ({ target }) => (log.push(target.value), draw()) });
  window.draw = () => fill(bench, h("p", field("from"), field("to"),
    h("button", { onclick: () => log.push("export") }, "Export")));
  draw();
}"""


@pytest.fixture
def tab(small, open_tab):
    """A page with nothing on it but `bench`, in which the building blocks are globals."""
    opened = open_tab(small.address + "#/bulk")
    expect(opened.locator("main h1")).to_be_attached()
    opened.evaluate(BENCH)
    return opened


def test_a_redraw_keeps_text_caret_focus_and_click(tab):
    tab.evaluate(FORM)
    tab.locator("#from").click()
    tab.keyboard.type("219")
    tab.keyboard.press("ArrowLeft")
    tab.keyboard.press("ArrowLeft")
    tab.evaluate("draw()")
    tab.keyboard.type("0")
    tab.evaluate("draw()")
    assert tab.evaluate("log") == []
    tab.locator("#to").click(delay=30)
    tab.keyboard.type("2020")
    tab.get_by_text("Export").click(delay=30)
    assert tab.evaluate("log") == ["2019", "2020", "export"]

    # A field that goes is left first, and one that moves keeps the keys.
    tab.locator("#to").press_sequentially("last")
    tab.evaluate("window.kept = h('input'); fill(bench, kept); kept.focus()")
    tab.evaluate("fill(bench, h('p', 'Moved', kept))")
    tab.keyboard.type("on")
    assert tab.evaluate("[log.at(-1), kept.value]") == ["last", "on"]


def test_the_tail_of_a_double_click_or_enter_does_nothing(tab):
    tab.evaluate("""() => {
      const round = (number) => fill(bench, h("button", {
        id: "go", onclick: () => (log.push(number), round(number + 1)) }, "Go"));
      round(1);
    }""")
    tab.get_by_text("Go").dblclick()
    assert tab.evaluate("log") == [1]
    keyboard = tab.context.new_cdp_session(tab)
    for seconds in (0, 0.06, 1):
        enter = {"key": "Enter", "text": "\r", "timestamp": 2e9 + seconds}
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", **enter})
    assert tab.evaluate("log") == [1, 2, 3]


def test_keys_on_other_keyboards(tab):
    presses = [
        ("2", {"key": "2", "code": "Digit2", "shiftKey": True}),  # French
        ("2", {"key": "é", "code": "Digit2"}),
        ("a", {"key": "a", "code": "KeyQ"}),
        ("Shift+2", {"key": '"', "code": "Digit2", "shiftKey": True}),  # German
        ("/", {"key": "/", "code": "Digit7", "shiftKey": True}),
        ("Ctrl+z", {"key": "z", "code": "KeyY", "ctrlKey": True}),
        ("k", {"key": "л", "code": "KeyK"}),  # Russian
        ("k", {"key": "Process", "code": "KeyK", "keyCode": 229}),  # An input method
    ]
    heard = tab.evaluate(
        """(presses) => {
          const names = [...presses.map(([name]) => name), "Shift+7", "q"];
          bindKeys(Object.fromEntries(names.map((name) => [name, () => log.push(name)])));
          const press = (target, init) =>
            target.dispatchEvent(new KeyboardEvent("keydown", { ...init, bubbles: true }));
          for (const [, init] of presses) press(bench, init);
          fill(bench, h("input", { onkeydown: () => log.push("composing") }));
          press(bench.firstChild, { key: "Enter", isComposing: true });
          press(bench.firstChild, { key: "Enter", keyCode: 229 });
          return log;
        }""",
        presses,
    )
    assert heard == [name for name, _ in presses]


def test_lists_and_hierarchies_as_people_write_them(tab):
    lists = {
        "sky, water;tree\r\nSky\t\n": ["sky", "water", "tree"],
        "空，海、山": ["空", "海", "山"],
        "A > b›c, d < E, F | g": ["A|b|c", "E|d", "F|g"],
        '"Paris, Texas", 5" disk, "say ""hi"""': ["Paris, Texas", '5" disk', 'say "hi"'],
        "inns (bars, pubs), :), (x, y": ["inns (bars, pubs)", ":)", "(x", "y"],
        "<3, <b>, |, ,": ["<3", "<b>"],
        "old, Rome, Italy, new": ["old", "Rome, Italy", "new"],
    }
    found = tab.evaluate(
        """(texts) => texts.map((text) => {
          const keywords = parseKeywords(text, (keyword) => keyword === "Rome, Italy");
          return [keywords, parseKeywords(formatKeywords(keywords))];
        })""",
        list(lists),
    )
    assert found == [[each, each] for each in lists.values()]
