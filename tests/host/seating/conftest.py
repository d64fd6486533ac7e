from tests.support.scripted import event

__all__ = ["event"]
