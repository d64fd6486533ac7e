-- Version 4: each seat has its guest, and the desk keeps the results. `to_slips.py` fills these in.

-- Someone whom no list names is a guest too, with a stand-in name, and without a seat in the plan.
ALTER TABLE guests ADD COLUMN listed INTEGER NOT NULL DEFAULT 1;
ALTER TABLE guests ADD COLUMN met_table INTEGER;  -- where they played, until the plan seats them
ALTER TABLE guests ADD COLUMN met_chair INTEGER;  -- if their unit had no name for them either

-- Who played a game. A seat gets its guest once; read the ids through `aliases`.
CREATE TABLE seats (uid TEXT PRIMARY KEY, guests TEXT NOT NULL) WITHOUT ROWID;

-- Every version of every slip. The last that is not 'other' stands.
CREATE TABLE slips (
    id INTEGER PRIMARY KEY,
    programme INTEGER NOT NULL,
    stage INTEGER NOT NULL,      -- a heat's number, -1 for a semi-final, or 0 for the final
    table_number INTEGER NOT NULL,
    state TEXT NOT NULL,         -- 'awaited', 'playing', 'doubt', 'in', 'scratched'; or 'other',
                                 -- for a play that came when the slip already had a result
    note TEXT NOT NULL,          -- '', 'short', 'stopped', 'tie', 'replaced' or 'dice'
    source TEXT NOT NULL,        -- 'unit', 'phone', 'paper', 'desk', or '' with no result
    play TEXT,                   -- the uid of the table's game
    actions INTEGER NOT NULL,    -- in that game
    laps INTEGER NOT NULL,       -- played
    lines TEXT NOT NULL,         -- each [guest, turns or null, result, number of their first throw]
    pot INTEGER,
    by_desk INTEGER NOT NULL,
    reason TEXT NOT NULL,
    at REAL NOT NULL
);
CREATE INDEX slips_by_table ON slips (programme, stage, table_number);

-- A unit whose table went on with another after record `seq`. Worked out from the records.
CREATE TABLE replacements (
    dead TEXT NOT NULL,          -- a journal's name
    seq INTEGER NOT NULL,
    until INTEGER,               -- the record with which it was given other work
    PRIMARY KEY (dead, seq)
) WITHOUT ROWID;

-- How a heat ended: by a STOP record; under half of its laps, with no bell.
ALTER TABLE games ADD COLUMN stopped INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN short INTEGER NOT NULL DEFAULT 0;
DROP INDEX games_in_heats;
CREATE INDEX games_in_heats ON games (table_number) WHERE heat IS NOT NULL;

DROP VIEW heats;
CREATE VIEW heats AS
SELECT coalesce(overtime.heat, games.heat) AS heat, games.table_number AS at_table,
    games.pot, stopped, short, plays.*
FROM games
JOIN plays ON plays.id = games.id
LEFT JOIN overtime ON overtime.game = games.id
WHERE games.heat IS NOT NULL;
