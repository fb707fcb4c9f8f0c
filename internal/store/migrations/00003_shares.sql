-- +goose Up
-- An uploader is a hash of a client's address, or '' where that is not known.
ALTER TABLE rooms ADD COLUMN uploader TEXT NOT NULL DEFAULT '';
CREATE INDEX rooms_of_uploader ON rooms (uploader);
ALTER TABLE assets ADD COLUMN uploader TEXT NOT NULL DEFAULT '';

-- The bytes of the assets that the room uses, and of those that the uploader was the first to store.
ALTER TABLE rooms ADD COLUMN art BIGINT NOT NULL DEFAULT 0;
UPDATE rooms SET art = (SELECT coalesce(sum(assets.bytes), 0) FROM asset_uses JOIN assets ON name = asset WHERE room = rooms.id);
CREATE TABLE uploaders (
    id  TEXT PRIMARY KEY,
    art BIGINT NOT NULL
);

-- 1 from a room's load until it is unloaded with nobody in it, and so also after a stop or a crash.
ALTER TABLE rooms ADD COLUMN in_use INTEGER NOT NULL DEFAULT 0;

-- In SQLite, a row for each deletion whose traces may still be in the file. free_pages is 1 if they
-- may be in its free pages too, as is all that was deleted under an earlier format.
CREATE TABLE erasures (free_pages INTEGER NOT NULL);
INSERT INTO erasures VALUES (1);
