"""PO files as other tools write them, and the limits on them."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.support.folders import problems, sample, write
from webapp.catalog.loading.loader import load_catalog
from webapp.catalog.problems import MOST_PER_FILE
from webapp.cli import sss

ENTRY = (
    'msgctxt "uncle"\nmsgid "Well?"\nmsgstr "{}"\n\nmsgid "a"\nmsgid_plural "b"\nmsgstr[0] "one"\nmsgstr[1] "more"\n'
)
FILE = "languages/fr.po"


def po(fields: str, words: str = "Déjà ?") -> str:
    return 'msgid ""\nmsgstr ""\n' + "".join(f'"{field}\\n"\n' for field in fields.split("\n")) + ENTRY.format(words)


@pytest.mark.parametrize(
    ("text", "encoding", "words"),
    [
        (po("Content-Type: text/plain; charset=ISO-8859-1"), "latin-1", "Déjà ?"),
        (po("Content-Type: text/plain; charset=ISO-8859-1"), "utf-8", "Déjà ?"),
        (po("content-type: text/plain; Charset=CP1251", "Итак?").replace("\n", "\r\n"), "cp1251", "Итак?"),
        (po("Content-Type: text/plain; charset=Shift_JIS", "表"), "shift_jis", "表"),  # whose last byte is a backslash
        (
            po("Content-Type: text/plain; charset=CHARSET\nPO-Revision-Date: YEAR-MO-DA HO:MI+ZONE"),
            "utf-8-sig",
            "Déjà ?",
        ),
        (po("Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\nLanguage: \nPOT-Creation-Date: "), "utf-8", "Déjà ?"),
        (po("X-Note: plural=0\nLanguage: fr_FR@euro\nPlural-Forms: nplurals=2; plural = n>1"), "utf-8", "Déjà ?"),
        (
            "#, fuzzy\n" + po("MIME-Version: 1.0").replace('msgid "', 'msgid\t"').replace('msgstr "', 'msgstr"'),
            "utf-8",
            "Déjà ?",
        ),
        (ENTRY.format("Déjà ?"), "utf-8", "Déjà ?"),
    ],
    ids=range(9),
)
def test_any_valid_header_is_read(tmp_path: Path, text: str, encoding: str, words: str) -> None:
    line, plural = load_catalog(write(tmp_path, sample() | {FILE: text.encode(encoding)})).sources[FILE].data
    assert (line.forms["other"], plural.forms["one"], plural.forms["other"]) == (words, "one", "more")


@pytest.mark.parametrize("command", [["translate", "fr"], ["rename", "character", "uncle", "tonton"]])
def test_a_file_in_an_older_encoding_is_saved_as_utf8_and_says_so(tmp_path: Path, command: list[str]) -> None:
    write(tmp_path, sample() | {FILE: po("Content-Type: text/plain; charset=ISO-8859-15").encode("latin-1")})
    result = CliRunner().invoke(sss, [*command, "--content", str(tmp_path)])
    assert result.exit_code == 0, result.output
    saved = (tmp_path / FILE).read_text(encoding="utf-8")
    assert ('msgstr "Déjà ?"' in saved, "charset=UTF-8" in saved) == (True, True)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (po("Content-Type: text/plain; charset=KLINGON").encode("latin-1"), "is not UTF-8"),
        (f'msgid "a"\nmsgstr "{"x" * 4_000_000}"', "2:1: this line is over the limit of 20,000 characters"),
        ('msgid "a"\nmsgstr ""\n' + '"xxxxx"\n' * 500_000, "this entry is over the limit of"),
        ('msgstr ""\n' * 400_000, "this entry is over the limit of"),
    ],
    ids=range(4),
)
def test_one_that_cannot_be_read_in_good_time_is_refused(tmp_path: Path, body: str | bytes, cause: str) -> None:
    [problem] = problems(write(tmp_path, sample() | {FILE: body}))
    assert cause in problem


@pytest.mark.parametrize("files", [{FILE: "no\n" * 1_300_000}, {"scenes/noise.json": {"steps": [7] * 300}}])
def test_only_a_files_first_problems_are_printed(tmp_path: Path, files: dict[str, object]) -> None:
    result = CliRunner().invoke(sss, ["check", str(write(tmp_path, sample() | files))])
    *first, last = result.stdout.splitlines()
    assert (result.exit_code, len(first)) == (1, MOST_PER_FILE)
    assert last.endswith("there is more from here on; mend these first")
