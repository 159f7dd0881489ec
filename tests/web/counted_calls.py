"""The server's app, where /most-calls tells the most calls that one greenlet has made in a row since it last told."""

import sys

import greenlet

from webapp.web.app import create_app

app = create_app()
in_a_row = most = 0


def count_call(_frame, event, _argument):
    global in_a_row
    in_a_row += event in ("call", "c_call")


def note_switch(*_):
    global in_a_row, most
    in_a_row, most = 0, max(most, in_a_row)


@app.get("/most-calls")
def most_calls():
    global most
    told, most = most, 0
    return str(told)


greenlet.settrace(note_switch)
sys.setprofile(count_call)
