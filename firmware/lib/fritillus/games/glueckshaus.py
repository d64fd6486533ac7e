"""Glueckshaus, the House of Fortune: two dice name a room to fill or empty.

After Wikipedia's "Glueckshaus". The pot is everything that lies on the board.
"""

from fritillus.games import (
    GAIN,
    LOSS,
    POT,
    VENUS,
    Dice,
    Hand,
    Layout,
    PurseGame,
    Verdict,
    counters_option,
)

_DICE = Dice(2, "d6")
_PIG, _IDLE, _WEDDING, _KING = 2, 4, 7, 12
_ROOMS = (3, 5, 6, 7, 8, 9, 10, 11)
_SINGLE_ROOMS = (3, 5, 6, 8, 9, 10, 11)
_PLAN = ((0, 9, 10, 11, 0), (_PIG, 6, _WEDDING, 8, _KING), (0, 3, _IDLE, 5, 0))
_NAMED = {
    _PIG: Hand("Pig", "empty every room but 7", 1, GAIN),
    _IDLE: Hand("Four", "nothing moves", 0),
    _WEDDING: Hand("Wedding", "pay 1 to room 7", -1, LOSS),
    _KING: Hand("King", "empty every room", 2, VENUS),
}


class Glueckshaus(PurseGame):
    title = "Glueckshaus"
    heats = True
    choices = (counters_option(10),)
    fields = PurseGame.fields + ("rooms",)

    def _begin(self) -> None:
        self.rooms = [0] * (_ROOMS[-1] + 1)  # counters, by room number

    def dice(self) -> Dice | None:
        return None if self.turn is None else _DICE

    def hand(self, faces: list[int]) -> Hand:
        total = sum(faces)
        return _NAMED.get(total) or Hand(f"Room {total}", "take its counter, or put one in", 0)

    def takes_pot(self, faces: list[int]) -> bool:
        return sum(faces) == _KING

    def sized(self, size: int) -> dict[str, int]:
        return {"counters": size}

    def rules(self) -> list[str]:
        return [
            f"Start with {self.starting_purse} each. Take turns to throw two dice and add them.",
            "On 3, 5, 6, 8, 9, 10 or 11, take that room's counter; if it has none, leave one.",
            "On 7, the wedding, always add a counter to room 7. On 4 nothing happens.",
            "The pig, 2, wins all rooms except 7. The king, 12, wins every room.",
            "You are out when you owe a counter and have none. The last left takes the board.",
        ]

    def layout(self) -> Layout:
        places = [
            (str(total), column, row)
            for row, totals in enumerate(_PLAN)
            for column, total in enumerate(totals)
            if total
        ]
        return Layout(5, 3, places, notes={"2": "pig", "4": "rest", "7": "wedding", "12": "king"})

    def pieces(self) -> list[tuple[str, int, int, bool]]:
        return [(str(room), -1, self.rooms[room], False) for room in _ROOMS if self.rooms[room]]

    def track(self) -> list[tuple[int, int]]:
        """Two lights a room, and a dark one between rooms."""
        return [(-1, self.rooms[room] * lit) for room in _ROOMS for lit in (1, 1, 0)]

    def _throw(self, seat: int, faces: list[int]) -> Verdict:
        total, hand, player = sum(faces), self.hand(faces), self.players[seat]
        self.turn = self._after(seat)
        if total == _IDLE:
            return Verdict(hand.name, f"{player} pays nothing")
        if total in (_PIG, _KING):
            taken = self._empty(_ROOMS if total == _KING else _SINGLE_ROOMS, seat)
            return Verdict(hand.name, f"{player} takes {taken or 'nothing'}", hand.effect)
        if total != _WEDDING and self.rooms[total]:
            return Verdict(hand.name, f"{player} takes {self._empty((total,), seat)}", GAIN)
        if self._pass(seat, POT, 1):
            self.rooms[total] += 1
            return Verdict(hand.name, f"{player} pays 1", LOSS)
        verdict = Verdict(hand.name, "1 is owed", LOSS)
        self._put_out([seat], verdict)
        return verdict

    def _empty(self, rooms: tuple[int, ...], seat: int) -> int:
        counters = 0
        for room in rooms:
            counters += self.rooms[room]
            self.rooms[room] = 0
        return self._pass(POT, seat, counters)

    def _end_alone(self) -> None:
        super()._end_alone()
        self._recount()

    def _recount(self) -> None:
        """What the pot gains or loses comes to room 7, and then out of the other rooms."""
        for room in (_WEDDING,) + _SINGLE_ROOMS:
            self.rooms[room] = max(0, self.rooms[room] + self.pot - sum(self.rooms))


GAME = Glueckshaus
