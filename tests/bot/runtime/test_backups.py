import threading
from contextlib import closing
from unittest import mock

from supybot import world

from gameroom.store import Store, backups
from tests.bot.commands.test_banning import call_of
from tests.stage.play import (
    win,
)


def flush_and_wait():
    world.flush()
    for thread in threading.enumerate():
        if thread.name.endswith(".backup"):
            thread.join()


def test_upkeep_copies_the_database_once_a_day_while_play_goes_on(stage, tmp_path, alice, bob):
    stage.set("directories.backup", str(tmp_path / "backup"))
    win(alice, bob)
    may_finish, write_copy = threading.Event(), backups.write_copy

    def held_up(*paths):
        write_copy(*paths)
        assert may_finish.wait(30)

    with mock.patch.object(backups, "write_copy", held_up):
        world.flush()
        win(alice, bob)
        may_finish.set()
        flush_and_wait()
    win(alice, bob)
    flush_and_wait()
    stage.jump(86400)
    flush_and_wait()
    copies = sorted((tmp_path / "backup").glob("undercut.*"))
    for copy, has_third_game in zip(copies, (False, True)):
        with closing(Store(copy)) as store:
            assert store.history.game(1) and bool(store.history.game(3)) is has_third_game
    assert len(copies) == 2


def test_backups_can_be_off_and_upkeep_erases_spent_bans(stage, op, bob):
    stage.set("directories.backup", "/dev/null")
    op.say(".ucban bob 1m")
    stage.jump(61)
    with mock.patch.object(backups, "write_copy") as write_copy:
        flush_and_wait()
    write_copy.assert_not_called()
    assert call_of(op).room.storage.bans.in_force("test", "#games", 0) == []
