from playwright.sync_api import expect

from tagkin.photos.metadata.read import read_sidecar
from tests.scenes import draw_scene


def test_from_a_first_start_to_sidecars_and_a_french_search(
    tmp_path, launch, open_tab, check_access
):
    folder = tmp_path / "photos"
    folder.mkdir()
    for number, subject in enumerate(("car", "moon", "flowers", "mountain")):
        draw_scene(subject).save(folder / f"{number}.jpg")

    tab = open_tab(launch("--no-browser")[1])
    tab.get_by_label("Folder", exact=True).fill(str(tmp_path))
    tab.keyboard.press("Enter")
    tab.get_by_role("button", name="photos", exact=True).click()
    expect(tab.get_by_text("It holds 4 photos.")).to_be_visible()
    check_access(tab)
    tab.get_by_role("button", name="Add this folder").click()
    expect(tab.locator(".tile img.loaded")).to_have_count(4)
    tab.get_by_role("img", name="0.jpg").click()
    tab.get_by_role("button", name="Tag", exact=True).click()
    ticked = tab.locator(".suggestions label:has(:checked) .keyword")
    expect(tab.locator(".suggestions .keyword").first).to_have_text("car")
    tab.locator(".suggestions input").first.check()
    tab.locator(".suggestions input").first.blur()
    accepted = ticked.all_inner_texts()
    check_access(tab)

    tab.keyboard.press("k")
    tab.keyboard.type("lighthouse\n")
    tab.keyboard.press("Enter")
    expect(tab.locator(".name")).not_to_have_text("0.jpg")
    tab.keyboard.press("ArrowLeft")
    chips = tab.get_by_role("list", name="Keywords").locator(".keyword")
    expect(chips).to_have_text(["lighthouse", *accepted])
    tab.reload()
    expect(chips).to_have_text(["lighthouse", *accepted])

    tab.get_by_role("link", name="Changes").click()
    expect(tab.locator(".change")).to_contain_text("lighthouse")
    assert not list(folder.glob("*.xmp"))
    check_access(tab)
    tab.get_by_role("button", name="Write sidecars").click()
    expect(tab.get_by_text("1 file written")).to_be_visible()
    (sidecar,) = folder.glob("0*.xmp")
    assert read_sidecar(sidecar).keywords == ("lighthouse", *accepted)

    # The first is found by its picture or its keyword, the second only by its new keyword.
    for french, english in (("une voiture", "car"), ("phare", "lighthouse")):
        tab.keyboard.press("/")
        tab.get_by_role("searchbox").fill(french)
        tab.keyboard.press("Enter")
        expect(tab.locator(".understanding")).to_contain_text(english)
        expect(tab.locator(".tile img").first).to_have_attribute("alt", "0.jpg")
