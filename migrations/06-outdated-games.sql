-- The games that src/migrate/ has yet to convert, each with the format that it is in.
CREATE TABLE outdated_games (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    format INTEGER NOT NULL
) STRICT;

-- Version 2 marked each game that it had opened with a document.
INSERT INTO outdated_games
SELECT id, 1 + EXISTS (SELECT 1 FROM documents WHERE game = id AND path = 'format/0/') FROM games;
DELETE FROM documents WHERE game IN (SELECT id FROM games) AND path = 'format/0/';

-- Version 1's drafts list no characters. Each holds its actor's id and its targets' names.
UPDATE drafts SET characters = ',' || coalesce((
    SELECT group_concat(id || ',', '') FROM (
        SELECT id, name FROM former_characters WHERE game = drafts.game
        UNION SELECT body ->> 'id', body ->> 'name' FROM documents
        WHERE game = drafts.game AND path GLOB 'character/*' AND json_valid(body)
    )
    WHERE id = CAST(drafts.body ->> '$[1].for' AS INTEGER)
        OR instr(lower(drafts.body ->> '$[1].target'), lower(name))
), '')
WHERE characters = '' AND json_valid(body);
