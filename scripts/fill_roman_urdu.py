"""Prints the catalogue given, with each other message that Django has in Urdu added in English.

gettext would otherwise fill the gaps in Roman Urdu from Django's Urdu script.
"""

import sys
from pathlib import Path

import django
import polib

catalogue = polib.pofile(sys.argv[1])
known = {entry.msgid_with_context for entry in catalogue}
for path in sorted(Path(django.__path__[0]).glob("**/ur/LC_MESSAGES/django.po")):
    for entry in polib.pofile(str(path)).translated_entries():
        if entry.msgid_with_context not in known:
            known.add(entry.msgid_with_context)
            entry.msgstr, entry.flags = entry.msgid, []
            entry.msgstr_plural = {0: entry.msgid, 1: entry.msgid_plural} if entry.msgid_plural else {}
            catalogue.append(entry)
sys.stdout.buffer.write(str(catalogue).encode())
