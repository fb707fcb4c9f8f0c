-- +goose Up
-- Why the host made the save of its own accord, or '' for one that an owner asked for.
ALTER TABLE saves ADD COLUMN cause TEXT NOT NULL DEFAULT '';
