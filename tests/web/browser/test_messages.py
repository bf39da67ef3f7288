"""What the page says is in its own words, and no failure goes unsaid."""

import ast
import re
from pathlib import Path

from playwright.sync_api import expect

import tagkin
from tests.web.browser.steps import call, click, says

TERMINAL_TALK = re.compile(r"(?<![\w-])--[a-z]|\btagkin (?:index|lexicon|undo|keywords|serve)\b")
NOT_FOR_THE_PAGE = (
    "cli/",
    "web/",
    "evaluation/",
    "catalog/schema.py",
    "catalog/connections.py",
    "descriptors/scspm/coding.py",
    "indexing/cluster.py",
    "tagging/requests.py",
    "writing/exports/results.py",
)
REWORD = """async (messages) => {
  const { modules } = await import(document.querySelector("script").src);
  const { ADVICE, inPageWords } = modules["core/messages.js"];
  const unused = ADVICE.filter(([phrase]) => !messages.some((text) => phrase.test(text)));
  return [messages.map(inPageWords), unused.map(String)];
}"""


def sentences(node):
    """The strings under a node, with X for what is filled in, and without docstrings."""
    if isinstance(node, ast.JoinedStr):
        yield "".join(each.value if isinstance(each, ast.Constant) else "X" for each in node.values)
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        for child in ast.iter_child_nodes(node):
            yield from sentences(child)


def library_sentences():
    root = Path(tagkin.__file__).parent
    for file in root.rglob("*.py"):
        if not file.relative_to(root).as_posix().startswith(NOT_FOR_THE_PAGE):
            found = sentences(ast.parse(file.read_text("utf-8")))
            yield from (text for text in found if text.count(" ") > 3)


def test_the_librarys_advice_is_reworded_and_nothing_else(small, open_tab):
    tab = open_tab(small.address + "#/history")
    reworded, unused = tab.evaluate(REWORD, list(library_sentences()))
    assert [text for text in reworded if TERMINAL_TALK.search(text)] == []
    assert unused == []

    users_own = "No photo has the keyword `a`; b --c. Or --d."
    for message, words in {
        "It is old. Run `tagkin index` again.": "It is old. Use “Look for new photos”.",
        users_own: users_own,
    }.items():
        assert call(tab, "core/messages.js", "inPageWords", message) == words


def test_a_failed_request_is_shown_and_its_control_put_back(small, collection, open_tab):
    collection.accept(1, "cat")
    tab = open_tab(small.address + "#/keywords?keyword=cat", expected_statuses=[500])
    tab.route("**/api/keywords/suggested*", lambda route: route.fulfill(status=500, body="?"))
    box = tab.get_by_role("checkbox", name="Never suggest")
    box.click()
    says(tab, "tagkin failed")
    expect(box).not_to_be_checked()
    click(tab, "Dismiss")
    expect(tab.locator(".toast")).to_have_count(0)
