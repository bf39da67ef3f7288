def test_add_list_and_remove(tagkin, tmp_path):
    assert "No lexicon" in tagkin("lexicon", "list").err
    for name in ("tools.csv", "more.csv"):
        (tmp_path / name).write_text("enclume,anvil\n")
        assert name in tagkin("lexicon", "add", tmp_path / name, "--lang", "fr").err
    assert tagkin("lexicon", "remove", "more.csv").code == 0
    assert tagkin("lexicon", "list", "--format", "jsonl").records == [
        {"name": "tools.csv", "kind": "table", "language": "fr", "entries": 1}
    ]
    assert "no lexicon 'more.csv'" in tagkin("lexicon", "remove", "more.csv").err
    assert tagkin("lexicon", "remove", "fr").code == 0
    assert tagkin("lexicon", "list", "--format", "jsonl").records == []
