import pickle
from pathlib import Path

import pytest

import fivefold
from fivefold import Database, Engine, Explorer, Game, Point, Record, RecordWarning

WON = Game("h8 a1 i8 a2 j8 a3 k8 a4 l8")


@pytest.fixture(autouse=True)
def empty_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


def test_a_record_keeps_a_set_up_and_its_text() -> None:
    game = Game.set_up("b2 c3", "a1", "white", rule="renju", size=(9, 6))
    game.play("d4")
    record = Record(game)
    record.black = "李]\\"
    record.main_line[-1].comment = "one\ntwo"
    record.save("game.sgf")
    for twin in [Record.open("game.sgf"), Record.parse(record.to_bytes()), pickle.loads(pickle.dumps(record))]:
        assert (twin.game(), twin.black, twin.main_line[-1].comment) == (game, "李]\\", "one\ntwo")


def test_a_save_loses_nothing() -> None:
    fivefold.write_records("games.sgf", [WON, Game("a1")])
    with pytest.raises(FileExistsError):
        fivefold.write_records("games.sgf", [WON])
    with pytest.raises(FileExistsError):
        Record(WON).save("games.sgf")
    second, stale = Record.open("games.sgf", 1), Record.open("games.sgf", 1)
    second.main_line[-1].play("b2")
    second.save()
    with pytest.raises(fivefold.ConflictError):
        stale.save()
    records = list(fivefold.read_records("games.sgf"))
    assert [record.game() for record in records] == [WON, Game("a1 b2")]
    assert [record.outcome for record in records] == ["black", None]


def test_what_a_format_leaves_out_is_a_warning() -> None:
    record = Record(Game("h8", rule="renju"))
    record.root.comment = "lost"
    with pytest.warns(RecordWarning, match="comments"):
        record.save("game.pos")


def test_that_warning_comes_before_the_file_is_replaced() -> None:
    record = Record(Game("h8"))
    record.root.comment = "lost"
    Path("game.pos").write_bytes(b"old")
    # The tests make it an error.
    with pytest.raises(RecordWarning):
        record.save("game.pos", overwrite=True)
    with pytest.raises(RecordWarning):
        fivefold.write_records("game.pos", [record], overwrite=True)
    assert Path("game.pos").read_bytes() == b"old"


def test_the_result_follows_an_edit() -> None:
    record = Record(WON)
    record.main_line[-1].remove()
    assert (record.outcome, record.detail("RE")) == (None, None)
    record.main_line[-1].play("o15").play("a5")
    assert Record.parse(record.to_bytes()).detail("RE") == "W+"
    record.root.play("b2").promote()
    assert record.outcome is None


def test_a_game_is_saved_beside_one_with_bad_text() -> None:
    bad = b"(;RU[0]PB[Ren\xe9];B[hh])"
    Path("games.sgf").write_bytes(bad + b"(;RU[0]PB[Anna];B[aa])")
    record = Record.open("games.sgf", 1)
    record.white = "Bo"
    record.save()
    record.save("own.sgf")
    assert bad in Path("games.sgf").read_bytes()
    assert [record.white for record in fivefold.read_records("games.sgf")] == [None, "Bo"]
    assert Record.open("games.sgf", encoding="latin1").black == "René"


def test_the_explorer_keeps_to_the_rule_of_the_game() -> None:
    fivefold.write_records("games.sgf", [Game("h8 h9", rule="renju"), Game("h8 i9")])
    explorer = Explorer("games.sgf")
    counts = [explorer.search(Game("h8", rule=rule)).total.games for rule in ["renju", "freestyle", "caro"]]
    assert counts == [1, 1, 0]
    assert explorer.search(Game("h8"), rule="any").total.games == 2
    assert list(explorer.search(Game("h8"), rule="renju").moves) == ["h9"]


def test_bad_files_name_their_cause() -> None:
    with pytest.raises(FileNotFoundError, match="missing"):
        Record.open("missing.sgf")
    with pytest.raises(FileNotFoundError):
        Database("missing.db", read_only=True)
    with pytest.raises(FileNotFoundError):
        Explorer("missing.sgf")
    with pytest.raises(FileNotFoundError):
        Database("missing/notes.db")
    Path("bad.db").write_text("no database")
    with pytest.raises(fivefold.DatabaseError):
        Database("bad.db")
    Path("bad.sgf").write_text("(;SZ[99];B[hh])(;RU[0];B[hh])")
    with pytest.raises(fivefold.RecordError):
        list(fivefold.read_records("bad.sgf"))
    with pytest.warns(RecordWarning, match="bad"):
        assert len(list(fivefold.read_records("bad.sgf", skip_bad=True))) == 1
    with pytest.warns(RecordWarning, match="bad"):
        assert len(Explorer("bad.sgf")) == 1


def test_variations_can_be_ordered_and_removed() -> None:
    record = Record(Game("h8"))
    first, second = record.root.play("h8"), record.root.play("g7")
    below = first.play("a1")
    second.promote()
    assert record.root.children == [second, first]
    with pytest.raises(fivefold.IllegalMoveError):
        first.play("h8")
    first.remove()
    assert record.root.children == [second]
    for node in (first, below):
        with pytest.raises(fivefold.RecordError):
            node.comment = "gone"


def test_a_database_keeps_an_analysis_in_any_orientation() -> None:
    game, mirrored = Game("h8 i9 j8"), Game("h8 g9 f8")
    database = Database("notes.db")
    report = Engine().analyse(game, depth=3, database=database)
    database.set_label(game, "k8", "A")
    del database
    with Database("notes.db") as database:
        assert database[mirrored].labels == {Point("e8"): "A"}
        assert database.moves(game)[report.best].depth > 0
        assert all(position in database for position in database)
        database.set_verdict(game, "banned")
        assert database[game].value.verdict == "banned"
        database.set_verdict(game, "win")
        assert database[game].value.source == "claim"
        del database[game]
    stored = Database("notes.db", read_only=True)
    with pytest.raises(KeyError):
        stored[game]
    with pytest.raises(PermissionError):
        stored.add_record(Record(game))


def test_the_explorer_counts_and_filters() -> None:
    records = [Record(game) for game in WON.symmetries()[:3]]
    for year, record in enumerate(records, start=2020):
        record.black, record.date = f"Player {year}", str(year)
    fivefold.write_records("games.sgf", records)
    explorer = Explorer(".")
    assert explorer.search(Game("h8 a1")).moves[Point("i8")] == fivefold.Tally(3, 3, 0, 0, 1.0)
    assert explorer.search(pattern="XXXXX", years=(2021, 2030)).total.games == 2
    assert explorer.search(white="Player").games == []
    (found,) = explorer.search(years=2021).games
    assert explorer.game(found) == explorer.record(found).game() == WON.symmetries()[1]
    with pytest.raises(fivefold.InputError):
        Explorer().record(found)


def test_a_library_that_is_cut_short_is_a_warning_and_is_not_saved_over() -> None:
    Path("cut.lib").write_bytes(b"\x78\x00\x68\xc0")
    with pytest.warns(RecordWarning, match="cut short"):
        record = Record.open("cut.lib")
    with pytest.warns(RecordWarning, match="cut short"):
        assert len(list(fivefold.read_records("cut.lib"))) == 1
    assert record.main_line[-1].move == "h9"
    with pytest.raises(fivefold.ConflictError):
        record.save()
