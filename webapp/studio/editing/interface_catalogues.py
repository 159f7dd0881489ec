"""Brings the interface's catalogues up to date with content/text.json. `make languages` runs it."""

from webapp.catalog.translation.interface_texts import CATALOGUES, interface_phrases, shipped_text
from webapp.catalog.translation.po import PoFile, format_po, parse_po
from webapp.studio.editing.translating import updated


def main() -> None:
    for path in sorted(CATALOGUES.glob("*.po")):
        po = parse_po(path.name, path.read_text(encoding="utf-8"))
        po, current = updated(po, path.stem, shipped_text()["title"], dict.fromkeys(interface_phrases(), ""))
        in_use = [message for message in po.messages if not message.obsolete]  # Git remembers the rest
        path.write_bytes(format_po(PoFile(in_use)).encode())
        print(f"{path}: {sum(not message.playable for message in current)} to do.")


if __name__ == "__main__":
    main()
