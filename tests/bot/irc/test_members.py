import pytest

from tests.stage.play import begin, error, only, to


@pytest.mark.parametrize(("rank", "is_op"), [("q", True), ("a", True), ("h", False), ("v", False)])
def test_ranks_above_op_count_as_ops(net, alice, bob, carol, rank, is_op):
    begin(alice, bob)
    net.mode(f"+{rank} carol")
    assert ("no result" in only(carol.say(".ucstop"))) is is_op


def test_lookalikes_on_an_ascii_server_can_each_be_challenged(stage):
    net = stage.network("other", casemapping="ascii")
    square, curly = net.user("t[m]"), net.user("t{m}")
    assert only(net.user("ann").say(".ucstart t{m}")).startswith("t{m}: ann challenges")
    error(square.say(".ucjoin"))
    assert to("t{m}", curly.say(".ucjoin"))
