package mirror

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	fastjson "github.com/goccy/go-json"

	"github.com/baize/baize/internal/net/wire"
	"github.com/baize/baize/room/scene"
)

// RecordChange is a record with no pose that came, changed or went. Before or Now is nil where there is none.
type RecordChange struct {
	Field, ID   string
	Before, Now json.RawMessage
}

// earlier has the records that an update touches, as they were, by field and id.
type earlier map[[2]string]json.RawMessage

// applyRecords takes every kind that has no pose, whether or not this build knows it.
func (r *Replica) applyRecords(c *Changes) error {
	u, before := c.Update, earlier{}
	if u.Reset {
		for field := range r.records {
			r.clear(field, before)
		}
	}
	for field, ids := range u.Removed {
		for _, id := range ids {
			r.set(field, id, nil, before)
		}
	}
	for field, data := range u.Records {
		if err := r.put(field, data, before); err != nil {
			return fmt.Errorf("the update's %s: %w", field, err)
		}
	}
	for name, was := range before {
		if now := r.records[name[0]][name[1]]; !bytes.Equal(was, now) {
			c.Records = append(c.Records, RecordChange{name[0], name[1], was, now})
		}
	}
	slices.SortFunc(c.Records, func(a, b RecordChange) int { return cmp.Or(cmp.Compare(a.Field, b.Field), cmp.Compare(a.ID, b.ID)) })
	return r.decodeCore(c)
}

func (r *Replica) put(field string, data json.RawMessage, before earlier) error {
	switch {
	case string(data) == "null":
		r.clear(field, before)
		return nil
	case !bytes.HasPrefix(data, []byte("[")):
		r.set(field, "", data, before)
		return nil
	}
	var list []json.RawMessage
	if err := fastjson.Unmarshal(data, &list); err != nil {
		return err
	}
	for _, record := range list {
		var named struct{ ID string }
		if err := fastjson.Unmarshal(record, &named); err != nil {
			return err
		}
		r.set(field, named.ID, record, before)
	}
	return nil
}

func (r *Replica) clear(field string, before earlier) {
	for id := range r.records[field] {
		r.set(field, id, nil, before)
	}
}

// set puts a record in, or with nil takes it out.
func (r *Replica) set(field, id string, record json.RawMessage, before earlier) {
	if _, touched := before[[2]string{field, id}]; !touched {
		before[[2]string{field, id}] = r.records[field][id]
	}
	switch {
	case record == nil:
		delete(r.records[field], id)
	case r.records[field] == nil:
		r.records[field] = map[string]json.RawMessage{id: record}
	default:
		r.records[field][id] = record
	}
}

// decodeCore keeps the settings and the players ready, since a client reads them all the time.
func (r *Replica) decodeCore(c *Changes) error {
	u := c.Update
	var players []scene.Player
	if data := u.Records[wire.Players]; data != nil {
		if err := fastjson.Unmarshal(data, &players); err != nil {
			return fmt.Errorf("the update's players: %w", err)
		}
	}
	c.Players, c.Left = merge(r.players, u.Reset, u.Removed[wire.Players], players, func(p scene.Player) string { return p.ID })
	if data := u.Records[wire.Settings]; data != nil {
		r.settings = scene.Settings{}
		return fastjson.Unmarshal(data, &r.settings)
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
			others[field], _ = fastjson.Marshal(Records[json.RawMessage](r, field)) // each was parsed on the way in
		}
	}
	return others
}
