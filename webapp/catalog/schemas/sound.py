"""Tunes and sounds. These schemas only check the files: the browser plays them as written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from marshmallow import ValidationError, fields, validate, validates_schema

from webapp.catalog.schemas.descriptions import doc
from webapp.catalog.schemas.fields import (
    Dictionary,
    Flag,
    Keyword,
    Many,
    Number,
    OneOrMany,
    Record,
    WholeNumber,
    filled,
    unknown,
)

PITCHED = (
    *("flute", "clarinet", "bassoon", "horn", "trumpet", "tuba", "bass", "accordion", "strings", "choir"),
    *("harp", "lute", "pizzicato", "marimba", "music-box", "bell", "timpani"),
)
DRUMS = ("kick", "snare", "tom", "shaker", "woodblock", "cymbal")
WAVES = ("sine", "triangle", "square", "sawtooth", "noise")
QUALITIES = ("m", "7", "m7", "maj7", "dim", "sus4")
LINES = ("melody", "counter")


@dataclass(frozen=True)
class Notation:
    """What may be written in one kind of line."""

    kind: str
    pattern: str
    hint: str

    def problems(self, signs: list[str]) -> Iterator[str]:
        for sign in dict.fromkeys(signs):
            if not re.fullmatch(self.pattern, sign):
                yield f"bad {self.kind} {sign!r}; write {self.hint}"


LETTER = "[A-G][#b]?"
NOTE = f"{LETTER}[1-7]"
NOTES = Notation("note", rf"{NOTE}(\+{NOTE})*", "a capital, # or b if needed, and an octave from 1 to 7: F#4")
TONES = Notation("chord tone", "[1357bc][_^]?", "1, 3, 5, 7, b (bass) or c (chord), or play melody or counter")
HITS = Notation("drum hit", "[xo]", "x (hard) or o (soft)")
CHORDS = Notation(
    "chord",
    f"{LETTER}({'|'.join(QUALITIES)})?(/{LETTER})?",
    f"a root, then if needed one of {', '.join(QUALITIES)}, then if needed a bass: F#m7/A",
)


def rhythm_problems(line: str, allowed: Notation, beats: int | None = None) -> Iterator[str]:
    words = line.replace("|", " ").split()
    if beats is not None and len(words) != beats:
        yield f"{line.strip()!r} has {len(words)} beats, but a bar has {beats} (spaces separate beats)"
    signs = [sign for word in words for sign in word.split(",")]
    yield from allowed.problems([sign for sign in signs if sign not in ("-", ".")])


def bar_problems(bar: str, beats: int) -> Iterator[str]:
    chords, *lines = bar.split("|")
    if not chords.split() or not 1 <= len(lines) <= len(LINES):
        yield "expected 'chords | melody' or 'chords | melody | counter'"
        return
    yield from CHORDS.problems(chords.split())
    if beats % len(chords.split()):
        yield f"{len(chords.split())} chords cannot share {beats} beats evenly"
    for line in lines:
        yield from rhythm_problems(line, NOTES, beats)


def part_problems(part: dict[str, Any], tune: dict[str, Any]) -> Iterator[tuple[str, str]]:
    drum = part["instrument"] in DRUMS
    if drum or part["plays"] not in LINES:
        for bar in part["plays"].split("|"):
            for problem in rhythm_problems(bar, HITS if drum else TONES, tune["beats"]):
                yield "plays", problem
    for section in part.get("sections", ()):
        if section not in tune["sections"]:
            yield "in", unknown("section", section, tune["sections"])


def tune_problems(tune: dict[str, Any]) -> Iterator[tuple[tuple[str | int, ...], str]]:
    for name, bars in tune["sections"].items():
        for index, bar in enumerate(bars):
            for problem in bar_problems(bar, tune["beats"]):
                yield ("sections", name, index), problem
    for index, name in enumerate(tune["form"]):
        if name not in tune["sections"]:
            yield ("form", index), unknown("section", name, tune["sections"])
    for name, arrangement in tune["arrangements"].items():
        for index, part in enumerate(arrangement["parts"]):
            for key, problem in part_problems(part, tune):
                yield ("arrangements", name, "parts", index, key), problem


def volume() -> Number:
    return Number(0.001, 4)


def glide() -> OneOrMany:
    return OneOrMany(Number(1, 11_000), validate=filled())


class PhraseSchema(Record):
    instrument = doc(Keyword("instrument", PITCHED + DRUMS, required=True), "What plays it.")
    plays = doc(fields.String(required=True, validate=filled()), "Notes or drum hits, a word to a beat.")
    volume = doc(volume(), "Relative to the others.", default=1)


class PartSchema(PhraseSchema):
    plays = doc(fields.String(required=True, validate=filled()), "melody, counter, or a pattern such as 1 3 5 c.")
    octave = doc(WholeNumber(-2, 2), "Octaves up or down.", default=0)
    lowest = doc(
        fields.String(data_key="from", validate=validate.Regexp(rf"{NOTE}\Z", error="expected a note: G3")),
        "The lowest note of a pattern's chords.",
        default="G3",
    )
    sections = doc(
        Many(fields.String(), data_key="in", validate=filled()), "The sections that it plays in. Without it, all."
    )


class ArrangementSchema(Record):
    tempo = doc(Number(30, 300, required=True), "Beats a minute.")
    swing = doc(Number(0, 1), "From 0 (even) to 1 (triplets).", default=0)
    parts = doc(Many(fields.Nested(PartSchema), required=True, validate=filled()), "Who plays what.")


class ArrangementsSchema(Record):
    map = doc(fields.Nested(ArrangementSchema, required=True), "Played on the map.")
    fight = doc(fields.Nested(ArrangementSchema, required=True), "Played in fights.")
    scene = doc(fields.Nested(ArrangementSchema, required=True), "Played in scenes.")


class TuneSchema(Record):
    beats = doc(WholeNumber(2, 12, required=True), "Beats in a bar.")
    sections = doc(
        Dictionary(fields.String(), Many(fields.String(), validate=filled()), required=True),
        "Named lists of bars, each written chords | melody | counter.",
    )
    form = doc(Many(fields.String(), required=True, validate=filled()), "The order of the sections, which loops.")
    arrangements = doc(fields.Nested(ArrangementsSchema, required=True), "Three ways to play the tune.")

    @validates_schema
    def check_notation(self, tune: dict[str, Any], **_: Any) -> None:
        messages: dict[Any, Any] = {}
        for (*path, last), problem in tune_problems(tune):
            place = messages
            for key in path:
                place = place.setdefault(key, {})
            place.setdefault(last, []).append(problem)
        if messages:
            raise ValidationError(messages)


class Wave(fields.Field[Any]):
    """A wave's name, or a list of the strengths of its harmonics."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        if not isinstance(value, list):
            return Keyword("wave", WAVES).deserialize(value)
        if not any(harmonics := Many(Number(0, 1)).deserialize(value)):
            raise ValidationError("needs a harmonic above 0")
        return harmonics


class SoundLayerSchema(Record):
    wave = doc(Wave(required=True), "A wave's name, or the strengths of its harmonics.")
    pitch = doc(glide(), "In hertz; a list is a glide. Noise has none.")
    volume = doc(volume(), "Relative to the other layers.", default=1)
    at = doc(OneOrMany(Number(0, 10), validate=filled()), "When it starts, in seconds. A list repeats it.", default=0)
    attack = doc(Number(0.001, 5), "Seconds to rise.", default=0.004)
    hold = doc(Number(0, 5), "Seconds to stay.", default=0)
    fade = doc(Number(0.005, 5, required=True), "Seconds to die away.")
    lowpass = doc(glide(), "Keeps what is below this frequency or glide.")
    bandpass = doc(glide(), "Keeps what is near this frequency or glide.")
    highpass = doc(glide(), "Keeps what is above this frequency or glide.")
    resonance = doc(Number(0.1, 30), "The filters' Q.", default=1)
    vibrato = doc(fields.Tuple((Number(0.1, 100), Number(0, 2400))), "[rate, cents]")
    tremolo = doc(fields.Tuple((Number(0.1, 200), Number(0, 1))), "[rate, depth from 0 to 1]")

    @validates_schema
    def check_pitch(self, layer: dict[str, Any], **_: Any) -> None:
        if layer["wave"] != "noise" and "pitch" not in layer:
            raise ValidationError("every wave but noise needs a pitch, in hertz", "pitch")
        for key in ("pitch", "vibrato"):
            if layer["wave"] == "noise" and key in layer:
                raise ValidationError(f"noise has no {key}; shape it with lowpass, bandpass or highpass", key)


class SoundPhraseSchema(PhraseSchema):
    @validates_schema
    def check_notation(self, phrase: dict[str, Any], **_: Any) -> None:
        if problems := list(rhythm_problems(phrase["plays"], HITS if phrase["instrument"] in DRUMS else NOTES)):
            raise ValidationError(problems, "plays")


class RecordedTuneSchema(Record):
    """What may stand beside a recording in music/."""

    volume = doc(volume(), "Multiplies the recording's loudness.")
    loop = doc(fields.Tuple((Number(0, 3600), Number(0, 3600))), "The part that repeats: [start, end] in seconds.")

    @validates_schema
    def check_loop(self, tune: dict[str, Any], **_: Any) -> None:
        if "loop" in tune and tune["loop"][0] >= tune["loop"][1]:
            raise ValidationError("expected [start, end] in seconds, with the start first", "loop")


class RecordedSoundSchema(Record):
    """What may stand beside a recording in sounds/."""

    volume = doc(volume(), "Multiplies the whole sound's loudness.")
    vary = doc(Number(0, 12), "Shifts each playing by up to this many semitones.", default=0)
    fanfare = doc(Flag(), "Hushes the music while it plays.", default=False)


class SoundSchema(RecordedSoundSchema):
    layers = doc(Many(fields.Nested(SoundLayerSchema)), "Raw waves, played together.")
    tempo = doc(Number(30, 1200), "Beats a minute, for phrases.", default=120)
    phrases = doc(Many(fields.Nested(SoundPhraseSchema)), "Notes on instruments, played together.")

    @validates_schema
    def check_audible(self, sound: dict[str, Any], **_: Any) -> None:
        if not sound.get("layers") and not sound.get("phrases"):
            raise ValidationError("a sound needs layers, phrases or both")
