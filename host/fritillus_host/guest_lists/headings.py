"""What a column holds, going by its heading."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from fritillus_host.guest_lists import words

NAME, FIRST, LAST = NAMES = "name", "first name", "last name"
TABLE, TABLE_NAME, SEAT = "table", "table's name", "seat"
REPLY, WITHDRAWN, REMARK = "reply", "withdrawn", "remark"
COMPANION, PARTY = "companion", "party"

PLAIN, WORDY, WEAK = range(3)  # how surely a heading means what it seems to

TABLE_WORDS = "tisch|mensa|mesa|tavolo|tafel|bord"

_LONGEST = 200  # a form's question
_PLAIN = {  # held against a heading's letters alone
    NAME: "(guests?|attendees?|players?)(full)?(names?)?|(full)?names?|nameofguest|gast|gäste"
    "|nom(complet)?|(nombre|nome)s?(complet[oa])?|naam|navn|namn|invités?|invitad[oa]s?",
    FIRST: "(guests?)?((first|given|fore|christian)names?|first)|vorname|prénom|voornaam"
    "|f[oö]rna[vm]n",
    LAST: "(guests?)?((last|family|sur)names?|last)|nachname|nomdefamille|apellidos?|cognome"
    "|sobrenome|apelido|achternaam|e[ft]terna[vm]n",
    TABLE: f"(assigned)?(tables?|tbl|{TABLE_WORDS})(no|nr|num|number|nummer|id|assignment)?",
    TABLE_NAME: "tablenames?|nameoftable|tischname",
    SEAT: "(seats?|chair|platz|asiento|posto|stoel)(no|nr|num|number)?|place(no|nr|num|number)",
}
_ANY_PLAIN = re.compile("|".join(f"(?P<_{at}>{form})" for at, form in enumerate(_PLAIN.values())))
_NOT_LETTERS = re.compile(r"\(.*?\)|[\W_]")
_COMPANION = (
    r"plus ?(ones?|1)|\+ ?1|partner|spouse|companion|accompan|significant other|guest (no )?[1-9]\b"
    r"|(second|2nd|additional|extra|other|your|bring\w*( an?)?) guest|bring\w* (any|some)one"
    r"|^(bringing|name \d)$"
)
_NOT_A_GUESTS = (
    r"event|ticket (name|type|class)|company|business|organi[sz]|user|file|product|item|team|group"
    r"|school|emergency|venue|host|party|house|dish|meal|street|middle|maiden|nick|discount|sheet"
)
_BUYER = r"buyer|purchaser|billing|order|card ?holder|contact|book|customer|payer|invoice"
# Held against a heading's words, in this order: the meaning, what it says, and what it must not.
_WORDY = (
    (COMPANION, _COMPANION, r"meal|diet|food|menu|allerg|mail|phone|allow|invit|table|seat"
                            r"| (of|for)$"),
    (PARTY, r"party size|(number|no) (of|in) (guests|people|party|seats|tickets)|how many"
            r"|^(quantity|qty|tickets|pax|headcount|number attending)$", "table"),
    (WITHDRAWN, r"^(is |ticket )?(cancell?ed|declined|refunded|void(ed)?|withdrawn"
                r"|apologies|not (attending|coming)|storniert)( at| on| date)?$", ""),
    (REPLY, r"rsvp|status|attending|attendance|\battend\b|coming|joining|be there|make it"
            r"|^(reply|replied|response|answer|going|accepted|confirmed|(ticket |order )?state"
            r"|valid|statut|estado|stato|zusage|asiste|asistencia|présence|réponse|aanwezig)$",
            r"date|time|marital|member|mail|check|last year|ceremony|\bnames?\b|after|before"
            r"|pa(y|id)|diet|meal|coach|\b(by|bus|car|from|with|alone)\b|drinks|reception|costume"),
    (REMARK, r"^(notes?|comments?|remarks?)$", ""),
    (TABLE, rf"\b(tables?|{TABLE_WORDS})\b",
            r"\b(who|with|share|host|captain|size|plan|by|per|full)\b|\d"),
    (NAME, r"\b(first|given)\b.*\b(last|sur|family)|name (and )?surname", _NOT_A_GUESTS),
    (FIRST, r"\b(first|given|fore) ?name|\bname first$", _NOT_A_GUESTS),
    (LAST, r"\b(last|family|sur) ?name|\bname last$", _NOT_A_GUESTS),
    (NAME, r"\bnames?\b|ticket ?holder|^(who|person|people|invitee|participant|member|diner"
           r"|delegate|customer|guest list)s?$", _NOT_A_GUESTS),
    (SEAT, r"\bseat\b|^place$", r"\d|price|cost|fee|count|row"),
)  # fmt: skip
_NUMBERED = re.compile(r"(seat|chair|place|guest|name|person|player)? ?(?:no )?(\d\d?|[ivx]{1,4})")


class Meaning(NamedTuple):
    holds: str
    sureness: int


def meaning(cell: str) -> Meaning | None:
    if holds := _plainly(cell):
        return Meaning(holds, PLAIN)
    if len(cell) > _LONGEST or "@" in cell:
        return None
    said = " ".join(re.findall(r"[^\W_]+|\+", _folded(cell)))
    for holds, says, must_not in _WORDY:
        if re.search(says, said):
            if not (must_not and re.search(must_not, said)):
                return Meaning(holds, WEAK if re.search(_BUYER, said) else WORDY)
            if holds == COMPANION:
                break
    return None


def is_plain(cell: str, *holds: str) -> bool:
    return _plainly(cell) in holds


@lru_cache(maxsize=1024)
def _plainly(cell: str) -> str | None:
    text = _folded(cell) if len(cell) <= _LONGEST else ""
    found = _ANY_PLAIN.fullmatch(_NOT_LETTERS.sub("", text))
    if not found or re.search(_COMPANION, text):
        return None
    holds = list(_PLAIN)[int(str(found.lastgroup)[1:])]
    half = re.search(r"\((first|last)( name)?\)", text) if holds == NAME else None
    return f"{half[1]} name" if half else holds


def numbered(cell: str) -> str | None:
    """For "Seat 3" or "3", the seat. For "Guest 3", which gives none, an empty string."""
    found = _NUMBERED.fullmatch(_folded(cell)) if len(cell) < 20 else None
    return found and (found[2] if found[1] in (None, "seat", "chair", "place") else "")


def _folded(cell: str) -> str:
    return unicodedata.normalize("NFKC", words.tidy(cell)).lower().replace("#", "no ")
