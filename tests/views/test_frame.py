"""A frame and a reply, as values. tests/hosting has what a table and a room put in them."""

import attrs
import pytest

import jackpot as jp


def hello():
    return jp.Room(jp.Rules(players=4), people=[0, 1, 2, 3]).receive(0, '{"cursor": null}', 0)


def test_their_fields_go_by_keyword_so_that_they_can_gain_more():
    for value in hello(), hello().frame:
        fields = attrs.asdict(value, recurse=False)
        assert type(value)(**fields) == value
        with pytest.raises(TypeError, match="positional"):
            type(value)(*fields.values())


def test_a_reply_has_no_concession_and_no_ended_game_unless_it_says_so():
    reply = jp.Reply(cursor="", game=1, frame=hello().frame, key=None, refused=None)
    assert (reply.conceding, reply.ended) == (frozenset(), None)
