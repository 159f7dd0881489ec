"""One browser's cookie, on an app in this process."""

import json
from contextvars import Context
from io import BytesIO

from sqlalchemy import select

from webapp.play.messages import Update
from webapp.store.db.tables import metadata
from webapp.store.players.saves import GameRef


class Device:
    def __init__(self, app, hero=None):
        self.app, self.http, self.sockets = app, app.test_client(), app.extensions["sockets"]
        self.http.get("/")
        if hero:
            self.send({"type": "sign", "name": hero})

    def post(self, action, **body):
        return self.http.post(f"/your-game/{action}", json=body).json

    def post_around(self, path, meanwhile, **body):
        """Posts slowly: `meanwhile` happens after the cookie is checked, and before the body has arrived."""

        class Slow(BytesIO):
            def readinto(self, buffer):
                if not self.tell():
                    Context().run(meanwhile)
                return super().readinto(buffer)

        return self.http.post(path, input_stream=Slow(json.dumps(body).encode()), content_type="application/json").json

    def tab(self):
        return self.sockets.io.test_client(self.app, flask_test_client=self.http)

    def send(self, command):
        answer = self.sockets.service.play(self.ref, {"version": self.save.version, "command": command})
        assert isinstance(answer, Update)

    def join(self, other):
        assert self.post("unlock", code=other.post("key")["code"], sure=True) == {}
        return self

    def go_back(self):
        return self.post("back", game=next(iter(self.post("look")["kept"])))

    @property
    def ref(self):
        with self.http.session_transaction() as cookie:
            return GameRef.own(cookie["player"])

    @property
    def save(self):
        return self.sockets.service.saves.load(self.ref)

    @property
    def hero(self):
        """After loading the page."""
        self.http.get("/")
        return self.save.state and self.save.state.hero.name


def everything(engine):
    with engine.connect() as connection:
        return {name: connection.execute(select(table)).all() for name, table in metadata.tables.items()}
