from playwright.sync_api import expect

from tests.videos import make_video


def test_a_video_plays_and_one_that_cannot_shows_its_picture(small, collection, open_tab, tmp_path):
    make_video(tmp_path / "photos/v.mp4")
    make_video(tmp_path / "photos/w.avi", codec="mpeg4")
    collection.index(tmp_path / "photos")
    collection.accept("a.jpg", "quay")
    tab = open_tab(small.address)
    marked = tab.locator(".tile", has=tab.get_by_role("img", name="Video", exact=True))
    expect(marked).to_have_count(2)
    tab.locator(".tile", has=tab.get_by_alt_text("v.mp4")).locator("a").click()
    assert tab.locator(".frame video").evaluate("v => v.play().then(() => v.videoWidth)") == 96
    tab.go_back()
    tab.locator(".tile", has=tab.get_by_alt_text("w.avi")).locator("a").click()
    expect(tab.locator(".frame img")).to_have_attribute("alt", "w.avi")
