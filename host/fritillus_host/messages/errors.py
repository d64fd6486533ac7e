"""Faults that the user can mend. Anything else that is raised is a bug of ours."""


class Problem(Exception):
    """A refusal or failed check, told in one line that names the cause and the next step."""

    exit_status = 1


class WrongCall(Problem):
    """A mistyped game, option or argument."""

    exit_status = 2
