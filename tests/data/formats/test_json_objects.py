"""JSON Lines and JSON documents."""

import json

import pytest

from data.helpers import events
from recgraph.data import limits
from recgraph.errors import InputError


def test_json_lines_with_nesting_gaps_and_a_cut_off_end(read):
    lines = [
        '{"user": {"id": 1}, "item": 1.10}',
        '{"item": "b", "user": {"id": 2}, "x": NaN},',
        '{"item": null}',
        '{"us',
    ]
    loaded = read("\n".join(lines))
    assert events(loaded) == [("1", "1.10"), ("2", "b")]
    assert loaded.dataset.left_out == {"blank": 1, "short_row": 1}


def test_objects_within_objects_are_columns(table_of):
    assert table_of('{"context": {"user": {"id": 1}}, "item": 2}').header == ("context.user.id", "item")


@pytest.mark.parametrize("indent", [None, 2])
def test_a_document_past_the_limit_is_told_to_become_json_lines(read, monkeypatch, indent):
    monkeypatch.setattr(limits, "MAX_DOCUMENT_BYTES", 20)
    objects = [{"user": 1, "item": "a"}, {"user": 2, "item": "b"}]
    with pytest.raises(InputError, match=r"one JSON document, larger than the limit.*JSON Lines"):
        read(json.dumps(objects, indent=indent))
    assert events(read("\n".join(map(json.dumps, objects)))) == [("1", "a"), ("2", "b")]


def test_joined_exports_each_have_a_byte_order_mark(read):
    assert len(events(read('\ufeff{"user": 1, "item": "a"}\n' * 2))) == 2


def test_a_comma_after_the_last_field_loses_no_event(read):
    assert events(read('{"user": 1, "item": "a",}\n{"user": 2, "item": "b,}"}\n')) == [
        ("1", "a"),
        ("2", "b,}"),
    ]
