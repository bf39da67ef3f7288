"""Each guide's commands run as they stand, and finish its job."""

import csv
import re
import shlex
import shutil
from pathlib import Path

import openpyxl
import pytest

from tests.helpers import taken, xmp
from tests.scenes import SUBJECTS, draw_scene

GUIDES = Path(__file__).parents[1] / "docs/first-steps"


@pytest.fixture
def follow(tagkin, tmp_path, monkeypatch):
    """Runs a guide, and gives each command's output."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tagkin.web.browser._has_screen", lambda: False)
    monkeypatch.setattr("tagkin.web.server.run_server", lambda *_, on_stop: on_stop())

    def follow(guide):
        printed = {}
        blocks = re.findall("```sh\n(.*?)```", (GUIDES / guide).read_text("utf-8"), re.S)
        for line in "".join(blocks).splitlines():
            run = tagkin(*shlex.split(line)[1:])
            assert run.code == 0, f"{line}\n{run.err}"
            printed[line.removeprefix("tagkin ")] = run.out
        return printed

    return follow


def save(path, subject, seed=0, **options):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    draw_scene(subject, seed).save(path, **options)


def test_the_stock_photographer(follow):
    for name in ("boat", "sunset", "car"):
        for seed in range(3):
            save(f"portfolio/{name}{seed}.jpg", name, seed, xmp=xmp(*SUBJECTS[name].keywords))
    save("portfolio/harbour/0142.jpg", "boat", 9)
    follow("stock-photographer.md")
    (row,) = csv.DictReader(Path("harbour.csv").read_text().splitlines())
    assert (row["Filename"], row["Title"]) == ("0142.jpg", "Sailing boat on a calm sea")
    assert {"boat", "sailing"} <= set(re.split(", ?", row["Keywords"]))
    assert b"<rdf:li>sailing</rdf:li>" in Path("portfolio/harbour/0142.jpg").read_bytes()


def test_the_archivist(follow):
    headings = {"house": "Dwellings", "car": "Automobiles", "boat": "Boats"}
    Path("headings.txt").write_text("\n".join(headings.values()))
    book = openpyxl.Workbook()
    book.active.append(["Identifier", "Scope note", "Date", "Place", "Subjects"])
    for number, name in enumerate([name for name in headings for _ in range(4)], 1):
        save(f"scans/{number:04}.tif", name, number)
        date, heading = (1925, headings[name]) if number % 4 else ("ca. 1900", None)
        book.active.append([f"{number:04}", SUBJECTS[name].caption, date, "Bergen", heading])
    book.save("items.xlsx")
    printed = follow("archivist.md")
    assert re.findall(r"\d+\.tif", printed['search "bateaux avant 1910"']) == ["0012.tif"]
    assert re.search(r"0004\.tif\s+Dwellings", printed["suggest --explain"])
    assert openpyxl.load_workbook("items-tagkin.xlsx").active["E13"].value == "Boats"
    assert Path("catalog-backup/catalog.sqlite").exists()


def test_the_family(follow):
    save("Pictures/2019/holiday/IMG_0142.jpg", "boat", exif=taken("2019:07:14 12:00:00"))
    save("Pictures/private/IMG_0001.jpg", "boat", 1, exif=taken("2019:07:15 12:00:00"))
    for number, name in enumerate(SUBJECTS):
        save(f"Pictures/2021/{number}.jpg", name, 2, exif=taken(f"2021:05:1{number} 12:00:00"))
    shutil.copy("Pictures/2021/7.jpg", "Pictures/copy.jpg")
    printed = {line: re.findall(r"\w+\.jpg", out) for line, out in follow("family.md").items()}
    assert printed['search "boats in July 2019"'] == printed["search Ruth"] == ["IMG_0142.jpg"]
    assert printed['search "Blumen im Garten"'][0] == "4.jpg"
    assert sorted(printed["duplicates"]) == ["7.jpg", "copy.jpg"]
    assert "Grandma Ruth" in Path("Pictures/2019/holiday/IMG_0142.jpg.xmp").read_text()
