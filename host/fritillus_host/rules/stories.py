"""Where each game comes from. A unit has no room for these, so the laptop keeps them."""

from fritillus import catalogue

BALL, DICE, BOARD, OWN = "For the ball", "More dice games", "Board games", "Your own"

_GAMES = {
    "augustus": (
        BALL,
        "The emperor Augustus played this over dinner in Rome, two thousand years ago, and "
        "Suetonius quotes his letter about it (Divus Augustus 71). The letter gives the scoring: "
        "a coin into the pot for each dog or six, and all of it to Venus. Purses, going out and "
        "modern dice are a reconstruction, made for a Saturnalia ball in 2019.",
    ),
    "augustus-extended": (
        BALL,
        "Dogs, sixes and Venus are from a letter of the emperor Augustus, written in Rome two "
        "thousand years ago and quoted by Suetonius (Divus Augustus 71). The prize for a round's "
        "best throw and the fine for its worst are not ancient: the article Gamble Like Augustus "
        "invented them, to give every throw a meaning.",
    ),
    "jactus": (
        BALL,
        "Jactus is Latin for a throw. Romans of the Empire diced in taverns and army camps, and "
        "their writers name the lucky Venus and the unlucky dog, but no ancient source describes "
        "this game. Its five dice and its payments are a modern invention around those names.",
    ),
    "tali": (
        BALL,
        "Tali are knucklebones, which land on four sides worth 1, 3, 4 and 6, and were thrown all "
        "over the Roman world. Suetonius names Venus, the dog and the senio (Divus Augustus 71). "
        "No full ranking survives, so the order of the other throws is a modern reconstruction.",
    ),
    "capita-aut-navia": (
        BALL,
        "Heads or ships: coins of the Roman Republic had a god's head on one side and a ship's "
        "prow on the other. Macrobius, writing in about AD 430, says that boys still called it "
        "as they tossed a coin (Saturnalia 1.7). Only the call is known; the stakes are ours.",
    ),
    "glueckshaus": (
        DICE,
        "The House of Fortune is not Roman, and has no ancient source. It descends from dice "
        "games played on painted boards in the German lands from the end of the Middle Ages. "
        "Its name and this board go back only to the 1960s.",
    ),
    "hazard": (
        DICE,
        "Hazard is not Roman: Chaucer's gamblers play it in the fourteenth century, and it later "
        "ruled London's gaming houses and gave rise to craps. Charles Cotton printed its mains, "
        "nicks and chances in The Compleat Gamester of 1674. The fixed stake is ours.",
    ),
    "pursuing-sheep": (
        DICE,
        "A traditional Chinese game for six dice, in which three alike are the shepherd and the "
        "rest are his flock. It is not Roman, and we know of no ancient source for it. The rules "
        "follow Stewart Culin's account of 1893, with our own answers where he is silent.",
    ),
    "tabula": (
        BOARD,
        "A forebear of backgammon, played across the Roman Empire; Suetonius says that Claudius "
        "had a gaming board fitted to his carriage. We know it from a poem of Agathias, about one "
        "ruinous throw by the emperor Zeno in about AD 480. The finer rules are reconstructed "
        "from that position.",
    ),
    "duodecim-scripta": (
        BOARD,
        "The game of twelve marks was played in Rome before Tabula, which probably grew out of "
        "it. Cicero and Ovid mention it, and many boards survive, some with words for their "
        "places. Its rules are lost, so these are a modern guess from those of Tabula.",
    ),
    "latrunculi": (
        BOARD,
        "The game of brigands was a favourite of Roman soldiers, who scratched its grid wherever "
        "they were posted. Pollux describes its Greek forebear, in which a piece is taken between "
        "two enemies. Little else is known, and these rules are Kowalski's modern conjecture.",
    ),
    "calculi": (
        BOARD,
        "Calculi are pebbles. In about AD 100 Pliny tells how old Ummidia Quadratilla passed her "
        "time at a game of them, and Martial asks for a board and stones among life's comforts. "
        "Neither says which game, so five in a row is a modern guess.",
    ),
    "hounds-and-jackals": (
        BOARD,
        "An Egyptian race game, more than three thousand years old, named today after the carved "
        "pegs of a set found at Thebes. Its boards of 58 holes survive, but no text gives its "
        "name or its rules. These are a modern reconstruction from the marks on the boards.",
    ),
    "snakes-and-ladders": (
        BOARD,
        "An old Indian game, not a Roman one, in which virtues were ladders and vices were "
        "snakes. No ancient text gives its rules. It reached England in 1892, and this board is "
        "the American one of 1943.",
    ),
    "house": (
        OWN,
        "This game is your hosts' own, and no Roman played it. Dicing for stakes was against the "
        "law in Rome, except at the Saturnalia.",
    ),
}


def story_of(name: str) -> str:
    return _GAMES[name][1] if _is_ours(name) else catalogue.load(name).story


def grouped() -> dict[str, list[str]]:
    """Every game's name, under the headings of the desk's picker."""
    groups: dict[str, list[str]] = {BALL: [], DICE: [], BOARD: [], OWN: []}
    for name in catalogue.names():
        groups[_GAMES[name][0] if _is_ours(name) else OWN].append(name)
    return groups


def _is_ours(name: str) -> bool:
    return name in _GAMES and name not in catalogue.OWN
