"""Whether a guest is coming, in the words of replies, ticket shops and organisers' remarks."""

import re

_GONE = (
    r"not (be )?(attending|coming|going|able|there)|declin(ed?|es|ing)|cancell?(ed|ation)|refunded"
    r"|withdr[ae]wn?|(can.?t|cannot|won.?t|will not|unable to) (be there|come|attend|make it)"
    r"|dropped out|pulled out|apologies|regrets|wait(ing)?[ -]?list(ed)?"
    r"|voided|storniert|abgesagt|annulée?|remboursée?|(cancel|anul|reembols)ad[oa]|annullat[oa]"
    r"|geannuleerd"
)
_NO = re.compile(
    r"(no|n|nope|nein|non|não|nee|nej|false|0)(\W*|(\W\W| thank| sorry| i\b| we\b|[ -]show).*)"
    r"|[✗✘❌].*|(void(ed)?|deleted|expired|invalid|revoked|failed|transferred"
    r"|absent|rejected|unable|sorry|unfortunately)\b.*"
    rf"|.*\b(regretfully|{_GONE})\b.*",
    re.IGNORECASE,
)
_YES = re.compile(r"(y|yes|ja|oui|s[ií]|sì|sim|true|x|[1-9])\b.*|[✓✔✅☑].*", re.IGNORECASE)
_UNSURE = re.compile(
    r"\b(maybe|perhaps|tentative|pending|awaiting|unconfirmed|unsure|invited|tb[cd]|unknown"
    r"|partial(ly)?|no (reply|response|answer|rsvp)|not (yet|sure|replied|responded|confirmed))\b"
    r"|^\?+$|^=",
    re.IGNORECASE,
)
_ONLY_GONE = re.compile(rf"\W*(has |is |sends )?({_GONE})\b\W*((\W\W|\d).*)?", re.IGNORECASE)
_MENTIONS_GONE = re.compile(rf"\b({_GONE})\b", re.IGNORECASE)
_OTHER_LIST = re.compile(
    r"\W*(wait(ing)?[ -]?(list)?|reserves?( list)?|stand-?by|un(seated|assigned|allocated|placed)"
    r"|not (yet )?(coming|attending|seated)|(still )?to be (seated|placed|confirmed)|cancell?ed"
    r"|cancellations|declined|apologies|regrets|maybes?)( guests)?( \(.*\))?\W*",
    re.IGNORECASE,
)


def is_yes(cell: str) -> bool:
    return bool(_YES.fullmatch(cell))


def is_no(reply: str) -> bool:
    return bool(_NO.fullmatch(reply)) and not is_yes(reply) and not is_unsure(reply)


def may_be_no(reply: str) -> bool:
    return not is_yes(reply) and bool(re.search(r"\b(not?|sadly)\b|n.t\b", reply, re.IGNORECASE))


def is_unsure(reply: str) -> bool:
    return bool(_UNSURE.search(reply))


def says_gone(remark: str) -> bool:
    """Outside a column of replies, a mere "no" may be about anything."""
    return bool(_ONLY_GONE.fullmatch(remark))


def hints_gone(remark: str) -> bool:
    return bool(_MENTIONS_GONE.search(remark))


def heads_another_list(cell: str) -> bool:
    return bool(_OTHER_LIST.fullmatch(cell))
