from .games import ALICE, BOB, NET


def test_a_subscription_is_for_one_channel_of_one_network(store):
    subscriptions = store.subscriptions
    for _ in range(2):
        subscriptions.set(NET, "#Games", ALICE.key, True)
    assert subscriptions.has(NET.upper(), "#games", [BOB.key, ALICE.key])
    assert not subscriptions.has(NET, "#games", [BOB.key])
    assert subscriptions.due(NET, "#games", 0) == {ALICE.key}
    assert subscriptions.due(NET, "#other", 0) == subscriptions.due("oftc", "#games", 0) == set()
    subscriptions.set(NET, "#GAMES", ALICE.key, False)
    assert not subscriptions.has(NET, "#games", [ALICE.key])


def test_a_call_counts_in_every_channel_and_outlasts_switching_off(store):
    subscriptions = store.subscriptions
    subscriptions.set(NET, "#games", BOB.key, True)
    subscriptions.mark_called("oftc", [BOB.key], 100)
    subscriptions.mark_called(NET, [ALICE.key], 100)
    for on in (True, False, True):
        subscriptions.set(NET, "#games", ALICE.key, on)
    assert subscriptions.due(NET, "#games", 99) == {BOB.key}
    assert subscriptions.due(NET, "#games", 100) == {ALICE.key, BOB.key}


def test_somebody_with_only_a_subscription_can_be_forgotten(store, path):
    store.subscriptions.set(NET, "#games", "nick:zebedee", True)
    store.subscriptions.set(NET, "#games", BOB.key, True)
    store.subscriptions.mark_called(NET, ["nick:zebedee"], 100)
    assert store.history.forget(NET, ["account:zebedee", "nick:zebedee"])
    assert store.subscriptions.due(NET, "#games", 200) == {BOB.key}
    assert not [file for file in path.parent.iterdir() if b"zebedee" in file.read_bytes()]
    assert not store.history.forget(NET, ["nick:zebedee"])
