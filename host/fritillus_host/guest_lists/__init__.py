"""Guest lists: from a file's bytes to a plan, with no database."""

from fritillus_host.guest_lists.choices import Amendment, Choices
from fritillus_host.guest_lists.draft import Plan
from fritillus_host.guest_lists.reading import read_plan, understand
from fritillus_host.guest_lists.sheet import MOST_BYTES

__all__ = ["MOST_BYTES", "Amendment", "Choices", "Plan", "read_plan", "understand"]
