"""The Daily Riddle."""

from tests.layout.tours.common import CLOSE, dialog

PLAY_THE_RIDDLE_OUT = """const { day } = JSON.parse(document.querySelector('#start').textContent);
    (async () => {
        for (let round = 2; !window.solution; ) {
            const body = JSON.stringify({day, round, attack: round % 2 ? 'sword' : 'shield'});
            const headers = {'Content-Type': 'application/json'};
            const answer = await fetch('/daily/pick', {method: 'POST', headers, body});
            if (answer.ok) [round, window.solution] = [round + 1, (await answer.json()).result];
        }
    })()"""


def riddle(visit):
    visit.open("daily", dialog("riddle-opening"))
    yield "riddle's opening"
    visit.press(".ways button", dialog("riddle-days"))
    yield "past riddles"
    visit.click(CLOSE)
    visit.press(".start .main", "#moves")
    visit.press(".move:enabled", "#history .latest")
    yield "riddle"
    visit.press("#notes button", dialog("riddle-notes"))
    yield "riddle's notes"
    visit.click(CLOSE)
    visit.run(PLAY_THE_RIDDLE_OUT)
    visit.until("window.solution")
    visit.open("daily", "dialog .result")
    yield "riddle's result"
    visit.press(".rule-heading button", dialog("riddle-review"))
    yield "riddle round by round"
