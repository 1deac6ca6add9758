"""The generated readers and writers, against the converter."""

import pytest
from support.format_samples import FOLDER, Steady
from support.wire import DELETE, changed, one_of_each, paths

import jackpot as jp
from jackpot.codec import converter, speedups
from jackpot.codec.stored import RecordHeader, RecordStep

TABLE = jp.Table.restore(
    (FOLDER.with_name("snapshot1") / "paused-in-a-beat.jsonl").read_text(), Steady
)
VALUES = [
    *one_of_each(),
    TABLE.frame(0, 0),
    TABLE.frame(None, 0, since=TABLE.cursor),
    RecordHeader(TABLE.record.start, TABLE.record.tags),
    RecordStep(1.5, jp.Call(0), "person"),
]
JUNK = [DELETE, None, True, -1, 1, 1.0, 0.5004, 7, 2**53, "", "A", "cap", ["cap"], (), {}]


@pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)
def test_they_take_all_that_we_write_and_nothing_that_the_converter_reads_otherwise(value):
    kind, data = type(value), converter.write_plainly(value)
    assert repr(speedups.writer(kind)(value)) == repr(data)
    assert speedups.reader(kind)(data) == value
    damaged = [changed(data, path, junk) for path in paths(data, each_item=False) for junk in JUNK]
    for candidate in [*damaged, data | {"extra": 1}]:
        try:
            quick = speedups.reader(kind)(candidate)
        except Exception:
            continue
        plain = converter.read_plainly(candidate, kind)
        assert (quick, repr(converter.write_plainly(quick))) == (
            plain,
            repr(converter.write_plainly(plain)),
        )


def test_data_that_was_written_is_the_callers_own():
    converter.write(jp.Rules())["players"] = 5
    assert converter.write(jp.Rules())["players"] == 8
