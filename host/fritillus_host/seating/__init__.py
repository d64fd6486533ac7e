"""Who sits where: a plan is imported into the event file, and changed at the desk."""
