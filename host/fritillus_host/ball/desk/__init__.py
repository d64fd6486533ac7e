"""Every action of the desk. Each answers with words for the organiser, or raises a `Problem`.

An action is all or nothing. It never writes a table's game: it leaves a setting or an order in the
event file, and the table records what it does about it.
"""

SENT = "Sent. It shows as pending until the table has recorded it."
