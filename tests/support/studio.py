"""Lets a Flask test client into the studio. `Server.let_in` does so for a real server."""

from webapp.store.playtest.designer_key import designer_key


def designer_client(app):
    client = app.test_client()
    assert client.post("/studio/api/key", json={"key": designer_key(app.extensions["guard"].engine)}).status_code == 200
    return client
