"""Bring each .po file up to date with the source: `make messages`, or `make messages NEW=de`."""

import sys
from pathlib import Path

from babel.messages import pofile
from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir

LOCALE = Path(__file__).parent / "locale"
SOURCE = Path(__file__).parent.parent / "prgui"
KEYWORDS = DEFAULT_KEYWORDS | {"Nn_": (1, 2)}


def extracted() -> Catalog:
    """Every message of the source, with the file that first has it."""
    template = Catalog()
    for file, _line, text, comments, context in extract_from_dir(
        SOURCE, keywords=KEYWORDS, comment_tags=["Translators:"], strip_comment_tags=True
    ):
        if template.get(text if isinstance(text, str) else text[0], context) is None:
            template.add(text, context=context, locations=[(Path(file).as_posix(), 0)])
        added = template.add(text, context=context, auto_comments=comments)
        # Babel takes the "% o" of "% of rows" for a field.
        added.flags.discard("python-format")
    return template


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def write(catalog: Catalog, path: Path) -> None:
    with path.open("wb") as file:
        pofile.write_po(file, catalog, width=0, ignore_obsolete=True, include_lineno=False)


def main(new: list[str]) -> None:
    for code in new:
        if not (path := LOCALE / f"{code}.po").exists():
            write(Catalog(code, project="prgui", header_comment="", fuzzy=False), path)
    template = extracted()
    for path in sorted(LOCALE.glob("*.po")):
        catalog = read(path)
        catalog.update(template, update_creation_date=False)
        write(catalog, path)
        waiting = sum(not all(forms(m.string)) or m.fuzzy for m in catalog if m.id)
        print(f"{path.name}: {waiting} of {len(catalog)} messages are untranslated or fuzzy")


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """A message's text, or each of its plurals."""
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


if __name__ == "__main__":
    main(sys.argv[1:])
