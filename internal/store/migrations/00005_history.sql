-- +goose Up
-- A room's history, in chapters. Each has a checkpoint of the room at the time that it began, and the
-- moments up to the next one. The newest has no moments yet: they are in the journal.
CREATE TABLE history (
    room       TEXT NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    began      BIGINT NOT NULL,
    bytes      BIGINT NOT NULL,
    notes      BYTEA NOT NULL,
    checkpoint BYTEA NOT NULL,
    moments    BYTEA NOT NULL,
    PRIMARY KEY (room, began)
);
