-- +goose Up
-- 1 for a room that does not expire.
ALTER TABLE rooms ADD COLUMN kept INTEGER NOT NULL DEFAULT 0;
-- The member whose key made the room, or ''.
ALTER TABLE rooms ADD COLUMN member TEXT NOT NULL DEFAULT '';

-- Those who may make rooms with a key of their own.
CREATE TABLE members (
    name     TEXT PRIMARY KEY,
    key_hash TEXT NOT NULL UNIQUE,
    added_at BIGINT NOT NULL
);

-- Further ids that lead to a room, hashed as its own is.
CREATE TABLE aliases (
    id   TEXT PRIMARY KEY,
    room TEXT NOT NULL REFERENCES rooms (id) ON DELETE CASCADE
);
CREATE INDEX aliases_of_room ON aliases (room);
