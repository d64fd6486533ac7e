"""How anything is told to a person: refusals, terminal lines, sentences and templates."""
