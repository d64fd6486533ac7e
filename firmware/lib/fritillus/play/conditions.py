"""How a table stands apart from its game: what holds up play, and what people should be told."""


class Conditions:
    def __init__(self) -> None:
        self.name = ""  # "Table 7"
        self.fault = ""  # why there is no journal, and so no play
        self.paused = self.locked = self.full = False
        self.alone = True  # no laptop is in reach
        self.warning = ""
        self.troubles: list[str] = []  # the parts that have failed, for the desk
        self.complaints: list[tuple[str, str]] = []  # settings that make no sense, and why
        self.used: set[str] = set()  # the controls that have worked since the start
        self.checked: dict[str, str] = {}  # what a person found in the self-test
        self.timing: dict[str, int] = {}  # the longest waits since the start, in milliseconds

    def trouble(self, part: str, present: bool = True) -> None:
        if present != (part in self.troubles):
            (self.troubles.append if present else self.troubles.remove)(part)

    def waited(self, wait: str, ms: int) -> None:
        self.timing[wait] = max(ms, self.timing.get(wait, 0))
