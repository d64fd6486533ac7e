"""every_game.py JOURNAL: each game in turn, through the rules, the journal and the link."""

from plain_unit import Unit

from fritillus import catalogue
from fritillus.link import Link
from fritillus.play.dice import Cup
from fritillus.play.recorder import Recorder
from fritillus.settings import Settings
from fritillus.store.journal import Journal

unit = Unit()
settings = Settings(unit.setting)
recorder = Recorder(unit, Journal(unit.flash, unit.random), settings.for_journal())
link = Link(unit, recorder, settings.event, settings.key)
cup = Cup(unit.random)


def keep_house(passes):
    while recorder.tidy():
        pass
    for _ in range(passes):
        unit.clock_ms += 100
        link.step()


for name in catalogue.names():
    keep_house(20)
    recorder.change({"game": name, "options": {}})
    recorder.new_game()
    game = recorder.referee.game
    while game.turn is not None and recorder.referee.actions < 60:
        if game.dice():
            recorder.throw(cup.throw(game.dice()), "generated")
        else:
            moves = game.hint()
            recorder.move(moves[unit.random(1)[0] % len(moves)])
        keep_house(2)
    unit.report(name, recorder.referee)
keep_house(100)
print("not uploaded", recorder.journal.head - unit.radio.stored, sep="\t")
