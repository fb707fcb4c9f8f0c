package mirror

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/room/scene"
)

// applyRecords takes every kind that has no pose, whether or not this build knows it.
func (r *Replica) applyRecords(c *Changes) error {
	u := c.Update
	if u.Reset {
		clear(r.records)
	}
	for field, ids := range u.Removed {
		for _, id := range ids {
			delete(r.records[field], id)
		}
	}
	for field, data := range u.Records {
		if err := r.put(field, data); err != nil {
			return fmt.Errorf("the update's %s: %w", field, err)
		}
	}
	return r.decodeCore(c)
}

func (r *Replica) put(field string, data json.RawMessage) error {
	if r.records[field] == nil {
		r.records[field] = map[string]json.RawMessage{}
	}
	switch {
	case string(data) == "null":
		delete(r.records, field)
		return nil
	case !bytes.HasPrefix(data, []byte("[")):
		r.records[field][""] = data
		return nil
	}
	var list []json.RawMessage
	if err := json.Unmarshal(data, &list); err != nil {
		return err
	}
	for _, record := range list {
		var named struct{ ID string }
		if err := json.Unmarshal(record, &named); err != nil {
			return err
		}
		r.records[field][named.ID] = record
	}
	return nil
}

// decodeCore keeps the settings and the players ready, since a client reads them all the time.
func (r *Replica) decodeCore(c *Changes) error {
	u := c.Update
	var players []scene.Player
	if data := u.Records[wire.Players]; data != nil {
		if err := json.Unmarshal(data, &players); err != nil {
			return fmt.Errorf("the update's players: %w", err)
		}
	}
	c.Players, c.Left = merge(r.players, u.Reset, u.Removed[wire.Players], players, func(p scene.Player) string { return p.ID })
	if data := u.Records[wire.Settings]; data != nil {
		r.settings = scene.Settings{}
		return json.Unmarshal(data, &r.settings)
	}
	return nil
}

// Others returns each kind of record but those named, by its field: a list in order of id, or its only record.
func (r *Replica) Others(but ...string) map[string]json.RawMessage {
	others := map[string]json.RawMessage{}
	for field, records := range r.records {
		if len(records) == 0 || slices.Contains(but, field) {
			continue
		}
		others[field] = records[""]
		if others[field] == nil {
			others[field], _ = json.Marshal(Records[json.RawMessage](r, field)) // each was parsed on the way in
		}
	}
	return others
}
