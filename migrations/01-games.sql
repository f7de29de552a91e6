-- "Entr", so that another program's database is never taken for ours.
PRAGMA application_id = 1164866674;

-- Ids are never reused, for buttons hold them.
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server TEXT NOT NULL,
    name TEXT NOT NULL,
    last_character INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX games_by_server ON games (server);

-- The channel '' stands for every channel that has no binding of its own.
CREATE TABLE bindings (
    server TEXT NOT NULL,
    channel TEXT NOT NULL,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    PRIMARY KEY (server, channel)
) STRICT, WITHOUT ROWID;
CREATE INDEX bindings_by_game ON bindings (game);

-- A path is kind/owner/key.
CREATE TABLE documents (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    path TEXT NOT NULL,
    version INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (game, path)
) STRICT, WITHOUT ROWID;

CREATE TABLE entries (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    interaction TEXT UNIQUE,
    parent INTEGER,
    undone INTEGER NOT NULL DEFAULT 0,
    -- The ids of the characters involved, as ",3,7,".
    characters TEXT NOT NULL,
    record TEXT NOT NULL,
    outcome TEXT,
    footprint TEXT,
    PRIMARY KEY (game, number)
) STRICT;
CREATE INDEX entries_by_parent ON entries (game, parent) WHERE parent IS NOT NULL;

-- What a button does, where that is too long for its id.
CREATE TABLE drafts (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    digest TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (game, digest)
) STRICT;

-- Who played a character that is gone, so that they can still have it forgotten.
CREATE TABLE former_characters (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    id INTEGER NOT NULL,
    player TEXT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (game, id)
) STRICT, WITHOUT ROWID;

-- Servers that removed the bot, and when, in Unix seconds.
CREATE TABLE departures (
    server TEXT PRIMARY KEY,
    at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
