import json
from difflib import ndiff

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from webapp.catalog.editing.json_writer import rewrite, rewrite_file

MAP = """{
  "note": "Caf\\u00e9 森",
  "rate": 3.0,
  "nodes": {
    "gate": {"kind": "exit", "at": [220, 1190], "links": ["p1"]},
    "p1":   {"at": [350, 1140], "note": "a/b"},
    "well": {"kind": "event", "at": [4e2, 1010]}
  },
  "props": []
}
"""


def edited(change, text=MAP):
    data = json.loads(text)
    change(data)
    result = rewrite(text, data)
    assert json.loads(result) == data
    return [line for line in ndiff(text.splitlines(), result.splitlines()) if line[0] in "+-"]


def test_a_moved_node_changes_one_line():
    assert edited(lambda data: data["nodes"]["well"].update(at=[400, 7])) == [
        '-     "well": {"kind": "event", "at": [4e2, 1010]}',
        '+     "well": {"kind": "event", "at": [4e2, 7]}',
    ]


def test_a_deleted_node_takes_only_its_line():
    assert edited(lambda data: data["nodes"].pop("p1")) == ['-     "p1":   {"at": [350, 1140], "note": "a/b"},']


@pytest.mark.parametrize("style", [{"indent": 4}, {"indent": "\t"}, {}, {"separators": (",", ":")}])
def test_an_added_node_looks_like_its_neighbours(style):
    data = {"nodes": {"gate": {"kind": "exit", "at": [1, 2]}}}
    text = json.dumps(data, **style)
    data["nodes"]["p1"] = {"kind": "event", "at": [3, 4], "links": ["gate"]}
    assert rewrite(text, data) == json.dumps(data, **style)


def test_the_first_object_in_a_list_gets_a_line_of_its_own():
    assert edited(lambda data: data["props"].append({"prop": "oak"}))[1:] == [
        '+   "props": [',
        '+     {"prop": "oak"}',
        "+   ]",
    ]


def test_a_renamed_key_stays_in_its_place():
    data = json.loads(MAP)
    data["nodes"]["bend"] = data["nodes"].pop("p1")
    data["nodes"]["gate"]["links"] = ["bend"]
    assert rewrite(MAP, data) == MAP.replace('"p1"', '"bend"')


def test_a_renamed_key_stays_in_its_place_when_its_value_changes_too():
    assert (
        rewrite('{"a": 1, "b" : [2,  3], "c": 4}', {"a": 1, "z": [2, 5], "c": 4}) == '{"a": 1, "z" : [2,  5], "c": 4}'
    )


def test_reordered_keys_and_other_spellings_change_nothing():
    assert rewrite('{"b": "e\u0301", "a": 1.0}', {"a": 1, "b": "\u00e9"}) == '{"b": "e\u0301", "a": 1.0}'


def test_a_file_keeps_its_byte_order_mark_line_endings_and_mode(tmp_path):
    path = tmp_path / "map.json"
    path.write_bytes(MAP.replace("\n", "\r\n").encode("utf-8-sig"))
    path.chmod(0o640)
    rewrite_file(path, json.loads(MAP) | {"props": [{"prop": "érable"}]})
    expected = MAP.replace("[]", '[\n    {"prop": "érable"}\n  ]')
    assert path.read_bytes() == expected.replace("\n", "\r\n").encode("utf-8-sig")
    assert (path.stat().st_mode & 0o777, list(tmp_path.iterdir())) == (0o640, [path])


words = st.text('ab0/~\\"\n,森🗡', max_size=3)
documents = st.recursive(
    st.none() | st.booleans() | st.integers(0, 2) | st.just(0.5) | words,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(words, inner, max_size=4),
    max_leaves=12,
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(documents, min_size=2, max_size=2), documents, st.sampled_from([None, 0, 2, "\t"]), st.booleans())
def test_any_document_becomes_any_other_and_is_untouched_by_itself(pair, shared, indent, windows):
    old, new = ({"a": shared, "a/0": [shared, one], "b": one} for one in pair)
    text = json.dumps(old, indent=indent, ensure_ascii=windows)
    text = "\ufeff" + text.replace("\n", "\r\n").replace("/", "\\/") if windows else text
    assert rewrite(text, old) == text
    assert json.dumps(json.loads(rewrite(text, new).encode()), sort_keys=True) == json.dumps(new, sort_keys=True)
