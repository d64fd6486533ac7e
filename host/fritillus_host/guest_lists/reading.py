"""From a file's bytes to a checked plan. Nothing here touches the event."""

from pathlib import Path

from fritillus_host.guest_lists import checks, entering, files, sheets
from fritillus_host.guest_lists.choices import Choices
from fritillus_host.guest_lists.draft import Outline, Plan, Remark
from fritillus_host.guest_lists.layouts.page import Page
from fritillus_host.guest_lists.sheet import (
    MOST_BYTES,
    MOST_GUESTS,
    TOO_MANY,
    BadPlan,
    Unclear,
    letter,
)
from fritillus_host.guest_lists.words import brief
from fritillus_host.messages.errors import Problem
from fritillus_host.messages.wording import counted, some

_MOST_TOLD = 5  # faults, in a refusal's one line
_NO_GUESTS = "no guests were found in it"
_NO_TABLES = "no tables were found in it"


def contents(path: Path) -> bytes:
    """No more than is needed to tell that a file is too large."""
    if path.is_dir() and path.suffix == ".numbers":
        raise BadPlan(f"{path.name} was not imported: {files.NUMBERS}.")
    if path.is_dir():
        raise Problem(f"{path} is a folder. Name the spreadsheet in it.")
    if not path.exists():
        raise Problem(f"There is no file {path}. Check the name and the folder.")
    with path.open("rb") as file:
        return file.read(MOST_BYTES + 1)


def read_plan(data: bytes, file_name: str = "The file", choices: Choices | None = None) -> Plan:
    """A plan with no fault in it. The file's name is only for messages."""
    plan = understand(data, choices or Choices())
    refuse_faults(plan, file_name)
    return plan


def refuse_faults(plan: Plan, file_name: str) -> None:
    if plan.faults:
        told = ". Also, ".join(fault.words for fault in plan.faults[:_MOST_TOLD])
        untold = len(plan.faults) - _MOST_TOLD
        more = f" The desk's preview, or --dry-run, lists {counted(untold, 'more fault')}."
        raise BadPlan(f"{file_name} was not imported: {told}.{more * (untold > 0)}{options(plan)}")


def options(plan: Plan) -> str:
    """How the command's user says what the preview would ask."""
    columns = [f"{at} {brief(cell)}" for at, cell in plan.outline.columns.items()]
    return plan.is_unclear * (
        " Give the sheet with --sheet."
        * (len(plan.outline.sheets) > 1)
        + f" Its columns begin {some(columns or ['empty'], 15)}. Give the right ones with --names"
        " and --tables, as in `--names B --tables C`. With no tables, --share N shares the guests"
        " out. With a table to a row or a column, give --layout."
    )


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
    wide = (
        next((one.cells for one in page.opening if one.filled.keys() - {0}), []) for page in pages
    )
    plan.outline = Outline(titles, {}, repr(list(wide)))
    pages = sheets.chosen(pages, choices.sheet)
    try:
        mentions = sheets.mentions_on(pages, choices, notes)
    finally:
        plan.outline = plan.outline._replace(columns=_columns(pages))
    if sum(not one.left_out for one in mentions) > MOST_GUESTS:
        raise BadPlan(TOO_MANY)
    plan.doubts += map(Remark, dict.fromkeys(notes))
    entering.enter(plan, mentions)
    if len(plan.entries) > MOST_GUESTS:
        raise BadPlan(TOO_MANY)
    if plan.waiting and not any(one.table or one.sent_to for one in mentions):
        plan.faults, plan.is_unclear = [Remark(_NO_TABLES)], True
    elif not plan.entries and not plan.faults:
        everyone = (
            f"everyone in it is left out. {plan.notes[0]} Check the file" if plan.left_out else ""
        )
        plan.faults.append(Remark(everyone or _NO_GUESTS))
        plan.is_unclear = not everyone and bool(plan.outline.columns)
    checks.check(plan)


def _columns(pages: list[Page]) -> dict[str, str]:
    page = max(pages, key=lambda page: len(page.mentions), default=None)
    if not page:
        return {}
    first: dict[int, str] = {}
    for line in reversed([line for line in page.opening if len(line.filled) > 1] or page.opening):
        first |= line.filled
    first |= {at: cell for at, cell in enumerate(page.header) if cell}
    return {letter(at): cell for at, cell in sorted(first.items())}
