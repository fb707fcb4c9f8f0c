-- +goose Up
-- A room's recent steps. The host numbers them, rising, and drops the old ones.
CREATE TABLE journal (
    room TEXT NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    n    BIGINT NOT NULL,
    data BYTEA NOT NULL,
    PRIMARY KEY (room, n)
);
