-- Types and statements keep to what SQLite and PostgreSQL share. Times are Unix milliseconds.

-- +goose Up
CREATE TABLE rooms (
    id         TEXT PRIMARY KEY,
    owner_hash BYTEA NOT NULL,
    used_at    BIGINT NOT NULL,
    bytes      BIGINT NOT NULL
);

CREATE TABLE records (
    room TEXT NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    kind TEXT NOT NULL,
    key  TEXT NOT NULL,
    data BYTEA NOT NULL,
    PRIMARY KEY (room, kind, key)
);

CREATE TABLE saves (
    room     TEXT NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    name     TEXT NOT NULL,
    saved_at BIGINT NOT NULL,
    data     BYTEA NOT NULL,
    PRIMARY KEY (room, name)
);

-- One row, so that checking a cap does not scan the rooms.
CREATE TABLE totals (
    rooms BIGINT NOT NULL,
    bytes BIGINT NOT NULL
);
INSERT INTO totals VALUES (0, 0);
