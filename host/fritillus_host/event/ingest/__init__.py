"""From a table's records to rows of the event file: storing, scoring and checking them."""
