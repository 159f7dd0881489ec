"""The view of a scene: the line being spoken and the ways to answer it."""

from webapp.game.state import Chest, Reading
from webapp.game.story.prompts import awaited, locked_choices, open_arrows, open_choices
from webapp.game.story.script import Credit, Letter, Prompt
from webapp.game.story.speech import HERO, HERO_NAME, NO_SPEAKER, PLAIN_VOICE, Line, Voice
from webapp.game.story.values import fill, spans_of
from webapp.game.turn import Situation
from webapp.game.views.hero import hero_moves
from webapp.game.views.stage import look_of
from webapp.game.views.types import CreditView, LetterView, LineView, LockedChoiceView, SceneView
from webapp.game.wilds.event_choices import choice_label


def present_line(now: Situation) -> Line | None:
    match now.state.activity:
        case Chest(remark, tries):
            remarks = now.content.game.chests.remarks[remark]
            return remarks[(tries + len(now.state.done)) % len(remarks)]
        case Reading() as reading if step := _speaking(now, reading):
            return step.lines[min(reading.visit, len(step.lines) - 1)]
    return None


def _speaking(now: Situation, reading: Reading) -> Prompt | None:
    """The step whose line is up. A question stays up while the next step offers its answers."""
    step = awaited(now, reading)
    if not isinstance(step, Prompt):
        return None
    if not step.lines and (step.choices or step.attacks):
        step = next((asked for asked in now.content.scenes[reading.scene].steps if asked.mark == reading.line), step)
    return step if isinstance(step, Prompt) and step.lines else None


def _name_and_voice(now: Situation, speaker: str) -> tuple[str, Voice]:
    if speaker == NO_SPEAKER:
        return "", PLAIN_VOICE
    actor = now.content.actor(speaker) if speaker != HERO else None
    return (actor.name, actor.voice) if actor else (now.state.hero.name, now.content.game.hero.voice)


def _line_view(now: Situation, key: str) -> LineView | None:
    if (line := present_line(now)) is None:
        return None
    speaker, voice = _name_and_voice(now, line.speaker)
    return LineView(
        key=key,
        actor=line.speaker,
        name=now.name_of(line.speaker, speaker),
        spans=spans_of(now, line),
        voice=voice,
    )


def _credit_view(now: Situation, credit: Credit) -> CreditView:
    heading, *lines = (fill(now, words) for words in (credit.name, *credit.text))
    looks = (look_of(now, actor) for actor in credit.parade)
    return CreditView(heading=heading, lines=tuple(lines), parade=tuple(look for look in looks if look))


def scene_view(now: Situation) -> SceneView:
    activity = now.state.activity
    if isinstance(activity, Chest):
        line = _line_view(now, str(activity.tries))
        return SceneView(line=line, arrows=("left",), moves=hero_moves(now, now.level))
    if not isinstance(activity, Reading):
        return SceneView()
    match awaited(now, activity):
        case Letter(greeting, paragraphs, enclosed):
            written = tuple(spans_of(now, paragraph) for paragraph in paragraphs)
            greeting = fill(now, greeting, HERO_NAME)  # the mark stays, for the player to write at
            return SceneView(letter=LetterView(greeting=greeting, paragraphs=written, enclosed=enclosed))
        case Prompt() as prompt:
            spoken = _speaking(now, activity)
            labels = (choice_label(now, activity, way) for way in open_choices(now, activity, prompt))
            return SceneView(
                line=_line_view(now, f"{spoken.mark}-{now.state.prompted}") if spoken else None,
                arrows=open_arrows(now, prompt),
                choices=tuple(fill(now, label) for label in labels),
                locked=tuple(
                    LockedChoiceView(before=before, text=fill(now, way.text), why=fill(now, way.locked))
                    for before, way in locked_choices(now, activity, prompt)
                ),
                moves=hero_moves(now, now.level) if prompt.attacks else None,
                credits=tuple(_credit_view(now, credit) for credit in prompt.credits),
                journal=prompt.journal,
            )
    return SceneView()
