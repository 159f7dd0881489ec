"""A command that is under way when the content changes."""

from tests.play.games import SIGN
from tests.support.folders import sample, write
from webapp.catalog.loading.loader import load_catalog
from webapp.web.app import create_app
from webapp.web.settings import Settings


def test_a_whole_view_overtakes_a_patch_that_may_be_to_the_other_content(tmp_path):
    folder = write(tmp_path / "content", sample())
    edited = load_catalog(write(tmp_path / "edited", sample() | {"text.json": {"title": "Edited"}}))
    app = create_app(Settings(content=str(folder), database=f"sqlite:///{tmp_path / 'saves.db'}"))
    browser, service = app.test_client(), app.extensions["service"]
    browser.get("/")
    tab = app.extensions["sockets"].io.test_client(app, flask_test_client=browser)
    tab.get_received()
    service.hooks.append(lambda *_: setattr(service.live_content, "catalog", edited))

    answer = tab.emit("command", {"version": 0, "command": SIGN}, callback=True)
    [view] = (packet["args"][0] for packet in tab.get_received() if packet["name"] == "view")
    assert (answer["type"], answer["version"]) == ("update", 1)
    assert (view["type"], view["version"], view["content"]) == ("snapshot", 1, edited.content.hash)
