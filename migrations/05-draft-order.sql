-- A draft's place among its game's, oldest first. VACUUM is free to change rowids, so they are no
-- order. The drafts that are already there are not rewritten, and count as the oldest.
ALTER TABLE drafts ADD COLUMN serial INTEGER NOT NULL DEFAULT 0;
CREATE INDEX drafts_by_age ON drafts (game, serial);
