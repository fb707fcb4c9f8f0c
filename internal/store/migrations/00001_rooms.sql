-- Types and statements keep to what SQLite and PostgreSQL share. Times are Unix milliseconds.

-- +goose Up
CREATE TABLE rooms (
    id         TEXT PRIMARY KEY,
    owner_hash BYTEA NOT NULL,
    used_at    BIGINT NOT NULL,
    bytes      BIGINT NOT NULL,
    -- The part of bytes that totals has yet to be told of.
    uncounted  BIGINT NOT NULL DEFAULT 0,
    -- The room is leased while this names a live node. Each lease has a higher fence.
    node       TEXT NOT NULL DEFAULT '',
    fence      BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX rooms_of_node ON rooms (node);

-- A node is live until expires_at, by the database's clock. One that has lapsed takes a new id.
CREATE TABLE nodes (
    id         TEXT PRIMARY KEY,
    address    TEXT NOT NULL,
    key        TEXT NOT NULL,
    load       BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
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
