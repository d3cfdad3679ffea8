"""A language in which every letter is a tilde, so that a word which skips the catalogue shows."""

import re
from functools import cache

from . import catalogues

# Limnoria accepts only the languages that it has itself.
CODE = "fi"


def translate(english):
    kept = rf"(\{{[^}}]*\}}|{catalogues.TYPED.pattern})|[A-Za-z]"
    return re.sub(kept, lambda found: found[1] or "~", english)


@cache
def po_file(package):
    catalog = catalogues.template(package)
    for message in filter(lambda message: message.id, catalog):
        forms = tuple(map(translate, catalogues.forms(message.id)))
        message.string = forms if message.pluralizable else forms[0]
    return catalogues.written(catalog, catalogues.header(package, CODE))
