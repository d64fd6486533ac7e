from tests.support.table import seated


def results(party):
    party.until("press: back")
    first = party.lines[:-1]
    party.turn(1)
    return first + party.lines[:-1]


def test_a_sound_unit_passes_and_gives_its_own_timing():
    party = seated()
    party.lay(bytes(range(256)) * 300)
    party.press()
    party.menu("This unit", "Self-test")
    party.press()
    party.turn(1)
    party.push()
    party.frames.clear()
    party.wait(4000)
    for led in range(24):
        colours = {tuple(level > 0 for level in leds[led]) for _, leds in party.frames}
        assert colours >= {(1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 1)}
    party.press()
    party.tones.clear()
    party.press()
    party.press()
    found = results(party)
    assert party.tones
    for part in ("button", "knob", "ring", "screen", "piezo", "random", "journal", "camera"):
        assert any(line.startswith(f"{part} ok") for line in found)
    (verdict,) = [line for line in found if line.startswith("verdict")]
    assert 200 <= int(verdict.split()[1]) <= 300  # simulated time
    assert party.actions == 1


def test_faults_are_named_first():
    party = seated(board="pico2")
    party.menu("This unit", "Self-test")
    party.unit.noise.stuck = 0
    party.until("Turn the knob", ms=25_000)
    party.turn(-1)
    party.push()
    party.push()
    party.press()
    party.press()
    found = results(party)
    assert found[:4] == [
        "button failed: no press",
        "knob failed: swap A and B",
        "ring failed: by eye or ear",
        "random failed: stuck",
    ]
    assert {"camera not found", "radio not in use"} < set(found)


def test_a_biased_noise_source_fails():
    party = seated()
    party.menu("This unit", "Self-test")
    party.unit.noise.script(bytes(byte * 37 % 251 | (byte % 2) for byte in range(1024)))
    party.press()
    party.turn(1)
    party.push()
    for _ in range(3):
        party.press()
    assert results(party)[0] == "random failed: biased"
