"""What guests are shown and may choose, with no pixels: `flow` says which scene follows which."""

QUIET_MS = 500  # a button or a screen that has rested for less than this is still being mashed
GUARD_MS = 600  # how long something new stays in view before a press may replace it
BEFORE_REMATCH_MS = 3000
