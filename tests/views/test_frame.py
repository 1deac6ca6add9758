"""A frame, as a value. tests/hosting has what a table puts in one."""

import attrs

import jackpot as jp


def test_its_fields_go_by_keyword_so_that_it_can_gain_more():
    assert all(field.kw_only for field in attrs.fields(jp.Frame))
