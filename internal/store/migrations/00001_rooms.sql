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

-- An asset is named by the hash of its bytes, and is kept while a room uses it.
CREATE TABLE assets (
    name  TEXT PRIMARY KEY,
    type  TEXT NOT NULL,
    bytes BIGINT NOT NULL
);

-- In parts, so that a slow download holds little memory and no connection.
CREATE TABLE asset_parts (
    asset TEXT NOT NULL REFERENCES assets (name) ON DELETE CASCADE,
    part  INTEGER NOT NULL,
    data  BYTEA NOT NULL,
    PRIMARY KEY (asset, part)
);

CREATE TABLE asset_uses (
    room     TEXT NOT NULL REFERENCES rooms (id) ON DELETE CASCADE,
    asset    TEXT NOT NULL REFERENCES assets (name),
    added_at BIGINT NOT NULL,
    PRIMARY KEY (room, asset)
);
CREATE INDEX asset_users ON asset_uses (asset);

-- One row, so that checking a cap does not scan the rooms.
CREATE TABLE totals (
    rooms BIGINT NOT NULL,
    bytes BIGINT NOT NULL
);
INSERT INTO totals VALUES (0, 0);
