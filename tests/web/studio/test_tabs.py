"""What the studio's tabs are told."""

from pathlib import Path

import pytest

from tests.support.folders import sample, write
from webapp.store.playtest.designer_key import designer_key
from webapp.web.app import create_app
from webapp.web.settings import Settings
from webapp.web.studio.typescript import declarations


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("studio"), sample())
    app = create_app(Settings(content=str(folder), database=f"sqlite:///{folder / 'saves.db'}"))
    client = app.test_client()
    client.post("/studio/api/key", json={"key": designer_key(app.extensions["guard"].engine)})
    return client


def test_the_studios_message_types_are_up_to_date():
    generated = Path(__file__).parents[3] / "static/src/studio/messages.ts"
    assert generated.read_text() == declarations(), "run `make types`"


@pytest.mark.parametrize(
    ("body", "status", "error"),
    [
        ('{"fight": "slim"}', 400, "unknown enemy 'slim'; did you mean 'slime'?"),
        ('{"flags": ["begin"]}', 400, "did you mean 'begun'?"),
        ('{"map": "cave", "node": "inn"}', 400, "unknown node 'inn'"),
        ('{"scene": "inn", "fight": "slime"}', 400, "only one"),
        ('{"scene": "inn", "label": "baa"}', 400, "unknown label 'baa'; did you mean 'bar'?"),
        ('{"label": "bar"}', 400, "needs its scene"),
        ('{"counters": {"oil": 1}}', 400, "unknown counter 'oil'"),
        ('{"items": {"charm": 2}}', 400, "at most 1 of 'charm'"),
        ('{"level": 0}', 400, "from 1 to 3"),
        ('{"levle": 2}', 400, "levle"),
        ('{"seed": -1}', 400, "seed"),
        ("{", 400, "truncated"),
        (" " * 2_000_001, 413, "limit"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_jump_is_told_what_is_wrong(client, body, status, error):
    answer = client.post("/studio/api/jump", data=body, content_type="application/json")
    assert answer.status_code == status and error in answer.json["error"]


def test_a_flag_is_traced_to_the_lines_that_set_and_test_it(client):
    assert {"kind": "flag", "id": "begun", "uses": 1} in client.get("/studio/api/uses").json
    uses = client.get("/studio/api/uses/flag/begun").json
    assert [(place["file"], place["source"].strip()) for place in uses["defined"] + uses["used"]] == [
        ("scenes/opening.json", '"set": "begun"'),
        ("scenes/inn.json", '"if": "begun"'),
    ]
    assert [place["file"] for place in client.get("/studio/api/uses/node/world/inn").json["used"]] == [
        "maps/world.json"
    ] * 2
