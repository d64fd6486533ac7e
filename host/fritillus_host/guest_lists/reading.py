"""From a file's bytes to a checked plan. Nothing here touches the event."""

from fritillus_host.guest_lists import checks, entering, files, sheets
from fritillus_host.guest_lists.choices import Choices
from fritillus_host.guest_lists.draft import Outline, Plan, Remark
from fritillus_host.guest_lists.layouts.page import Page
from fritillus_host.guest_lists.sheet import (
    MOST_GUESTS,
    TOO_MANY,
    BadPlan,
    Unclear,
    letter,
)
from fritillus_host.messages.wording import counted

_MOST_TOLD = 5  # faults, in a refusal's one line


def read_plan(data: bytes, file_name: str = "The file") -> Plan:
    """A plan with no fault in it. The file's name is only for messages."""
    plan = understand(data, Choices())
    refuse_faults(plan, file_name)
    return plan


def refuse_faults(plan: Plan, file_name: str, advice: str = "") -> None:
    if plan.faults:
        told = ". Also, ".join(fault.words for fault in plan.faults[:_MOST_TOLD])
        untold = len(plan.faults) - _MOST_TOLD
        more = f" The desk's preview, or --dry-run, lists {counted(untold, 'more fault')}."
        raise BadPlan(f"{file_name} was not imported: {told}.{more * (untold > 0)}{advice}")


def understand(data: bytes, choices: Choices) -> Plan:
    """As much of a plan as can be made out, with every fault in it."""
    plan = Plan(choices=choices)
    try:
        _fill(plan, data, choices)
    except BadPlan as fault:
        plan = Plan(faults=[Remark(str(fault))], choices=choices, outline=plan.outline)
        plan.is_unclear = isinstance(fault, Unclear)
    return plan


def _fill(plan: Plan, data: bytes, choices: Choices) -> None:
    notes: list[str] = []
    pages = [Page(sheet) for sheet in files.sheets_of(data, notes)]
    titles = [page.sheet.title for page in pages]
    plan.outline = Outline(titles, {}, repr([_columns([page]) for page in pages]))
    pages = sheets.chosen(pages, choices.sheet)
    try:
        mentions = sheets.mentions_on(pages, choices, notes)
    finally:
        plan.outline = plan.outline._replace(columns=_columns(pages))
    plan.doubts += map(Remark, dict.fromkeys(notes))
    entering.enter(plan, mentions)
    if len(plan.entries) > MOST_GUESTS:
        raise BadPlan(TOO_MANY)
    if plan.waiting and not any(one.table or one.sent_to for one in mentions):
        plan.faults, plan.is_unclear = [Remark("no tables were found in it")], True
    elif not plan.entries and not plan.faults:
        everyone = plan.left_out and f"everyone in it is left out. {plan.notes[0]} Check the file"
        plan.faults.append(Remark(everyone or "no guests were found in it"))
        plan.is_unclear = not everyone and bool(plan.outline.columns)
    checks.check(plan)


def _columns(pages: list[Page]) -> dict[str, str]:
    page = max(pages, key=lambda page: len(page.mentions), default=None)
    if not page:
        return {}
    wide = [line for line in page.opening if len(line.filled) > 1] or page.opening
    first = {at: cell for line in reversed(wide) for at, cell in line.filled.items()}
    first |= {at: cell for at, cell in enumerate(page.header) if cell}
    return {letter(at): cell for at, cell in sorted(first.items())}
