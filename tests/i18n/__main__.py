"""Writes the templates, updates the .po files, and tells what they lack."""

import argparse

from babel import localedata

from . import catalogues
from .strings import PACKAGES


def main():
    parser = argparse.ArgumentParser(prog="make messages", description=__doc__)
    parser.add_argument("language", nargs="?", help="update or begin this one, and list its faults")
    chosen = parser.parse_args().language
    if chosen and not localedata.exists(chosen):
        parser.error(f"{chosen} is not a language's code, such as fr")
    for package in PACKAGES:
        template = catalogues.written(catalogues.template(package), catalogues.header(package))
        catalogues.template_path(package).write_text(template, encoding="utf-8")
        for language in [chosen] if chosen else catalogues.LANGUAGES:
            path = catalogues.po_path(package, language)
            old = path.read_text("utf-8") if path.exists() else catalogues.header(package, language)
            text = catalogues.updated(package, old)
            path.parent.mkdir(exist_ok=True)
            path.write_text(text, encoding="utf-8")
            faults = catalogues.faults(package, text)
            for found, why in faults if chosen else ():
                print(f"{found.place}: {why}: {found.english!r}", *found.notes, sep="  # ")
            print(f"{package}/locales/{path.name}: {len(faults)} to do")


main()
