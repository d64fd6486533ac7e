"""`event/` alone holds SQL, and names the columns of whatever it inserts."""

import re
from pathlib import Path

import fritillus_host

HOST = Path(fritillus_host.__file__).parent
SQL = re.compile(
    r"\b(SELECT|INSERT|UPDATE|DELETE|REPLACE|PRAGMA) "
    r"|event\.(db|scalar|column|rows|insert|update|get|set)\b"
)


def files_with(pattern):
    found = [path for path in HOST.rglob("*.py") if re.search(pattern, path.read_text("utf-8"))]
    return {path.relative_to(HOST).parts[0] for path in found}


def test_no_sql_is_outside_the_event_package():
    assert files_with(SQL) == {"event"}


def test_no_insert_goes_by_position():
    assert files_with(r"INTO \S+\s+(VALUES|SELECT)") == set()
