"""Whether a die is cocked: it leans on the wall or on a neighbour, and has no top.

Such a die shows a second face broadly. So does any die under a tilted camera, which is why the
other dice are asked how the table lies.
"""

from fritillus.pips.tops import ADJOINING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fritillus.pips.face import Face
    from fritillus.pips.picture import Picture
    from fritillus.pips.spots import Spot

_FLAT = 0.038  # the slant of a top, at most, under a camera that looks straight down
_LEVEL = 0.03  # and the mean of several
_TURNED = 0.07  # from the other tops, as by a lean of 30 degrees
_BROAD = 0.63  # a side pip's radius against a top pip's, seen from 22 degrees off the vertical
_NARROW = 0.55  # as when a die leans on the wall, and so turns one face towards the camera


def any_cocked(
    picture: "Picture", dice: "list[Face]", spots: "list[Spot]", count: "int | None"
) -> bool:
    on_tops = {pip for die in dice if die.slant < _FLAT for pip in die.pips}
    loose = [spot for spot in spots if spot not in on_tops]
    for die in dice:
        others = [other for other in dice if other is not die]
        if len(dice) != count:  # then a slanted face that adjoins this one may be its second
            others = [one for one in others if one.slant < _FLAT or die.gap(one) > ADJOINING]
        sides = [spot for spot in loose if _is_on_side(spot, die, others)]
        if not sides:
            continue
        broad = [spot for spot in sides if spot.radius > _BROAD * die.radius]
        slants = [other.slant for other in others] or [0.0]
        turned = min([die.turned_from(other) for other in others] or [die.slant])
        if broad and min(turned, die.slant) > _TURNED + max(slants):
            return True
        # A narrow side tells only where other dice vouch that the camera looks straight down.
        level = sum(slants) / len(slants) < _LEVEL
        telling = sides if len(others) > 1 else broad
        if level and any(_faces_out(picture, die, spot) for spot in telling):
            return True
    return False


def _is_on_side(spot: "Spot", die: "Face", others: "list[Face]") -> bool:
    """Whether a spot is a pip on a second face: near, alike, and squashed unlike the top."""
    if spot.sign != die.sign or spot.depth < 0.5 * die.depth or spot.flaw > 0.7:
        return False
    if spot.body < die.body - 0.5 * die.depth:  # on the table, or in the gap between two dice
        return False
    if not _NARROW < spot.radius / die.radius < 1.3 or spot in die.pips:
        return False
    gap = die.gap(spot)
    dx, dy = spot.x - die.x, spot.y - die.y
    squash = (spot.stretch * (dy * dy - dx * dx) - spot.skew * 2 * dx * dy) / (
        dx * dx + dy * dy + 1
    )
    squashed = squash > 0.05 or (squash > -0.05 and die.turned_from(spot) > 2 * _TURNED)
    alone = all(other.gap(spot) > max(gap, 0.8) for other in others)  # or it may be on theirs
    return 0.6 < gap < ADJOINING and squashed and alone


def _faces_out(picture: "Picture", die: "Face", side: "Spot") -> bool:
    """From straight above, a die that lies flat shows only the sides that face the middle."""
    outward = (die.x - picture.width / 2, die.y - picture.height / 2)
    return (side.x - die.x) * outward[0] + (side.y - die.y) * outward[1] > 0
