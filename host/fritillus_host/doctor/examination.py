"""Listens on the ports for a while, and asks every table it hears for its self-test."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from fritillus.wire import frames, messages
from fritillus_host.logger.sessions import Caller, Sessions
from fritillus_host.logger.wires import Port, Wire

_ASK_EVERY_S = 3.0  # the test itself may take two, starting the camera


@dataclass
class Patient:
    caller: Caller
    status: messages.Status | None = None
    results: dict[str, Any] = field(default_factory=dict)
    timing: dict[str, Any] = field(default_factory=dict)
    vitals: dict[str, Any] = field(default_factory=dict)
    asked_at: float | None = None


class Examination:
    def __init__(self, keys: dict[str, bytes]) -> None:
        """With an event's `keys`, tables on its radio are examined too."""
        self.wires: dict[str, Wire] = {}
        self.sessions = Sessions(keys.get)
        self.patients: dict[bytes, Patient] = {}

    def attach(self, port: Port) -> None:
        self.wires[port.name] = Wire(port)

    def detach(self, name: str) -> None:
        self.wires.pop(name, None)

    @property
    def complete(self) -> bool:
        """Every port has answered for itself. Behind a bridge there may always be more."""
        done = {one.caller.route.wire for one in self.patients.values() if one.results}
        return not self.sessions.bridges and done >= set(self.wires.values())

    def step(self, now: float) -> None:
        for wire in self.wires.values():
            for caller, frame in self.sessions.hear(wire, now):
                patient = self.patients.setdefault(frame.unit, Patient(caller))
                if not caller.route.address or patient.caller.route.address:
                    patient.caller = caller
                with suppress(frames.Garbled):
                    _note(patient, caller, frame)
                due = patient.asked_at is None or now - patient.asked_at > _ASK_EVERY_S
                if due and not patient.results:
                    patient.asked_at = now
                    caller.tell({"is": "self-test"})
            wire.flush()


def _note(patient: Patient, caller: Caller, frame: frames.Frame) -> None:
    if frame.kind == frames.STATUS:
        patient.status = messages.read_status(frame.payload)
    elif frame.kind == frames.PART and (parcel := caller.unpacker.add(frame.payload)):
        results, timing = parcel[0].get("results"), parcel[0].get("timing")
        if isinstance(results, dict) and isinstance(timing, dict):
            patient.results, patient.timing = results, timing
            vitals = parcel[0].get("vitals")
            patient.vitals = vitals if isinstance(vitals, dict) else {}
