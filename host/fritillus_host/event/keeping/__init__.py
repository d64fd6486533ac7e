"""Keeps the event file whole and on the disk, whatever people and programs do to it."""
