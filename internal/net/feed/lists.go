package feed

import (
	"encoding/json"
	"hash/maphash"
	"slices"

	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// digest stands for a record's JSON. Keeping the records themselves for every peer would take
// far more memory, and comparing JSON means that a new field needs no code here.
type digest uint64

var digestSeed = maphash.MakeSeed()

func digestOf(record any) digest {
	var hash maphash.Hash
	hash.SetSeed(digestSeed)
	_ = json.NewEncoder(&hash).Encode(record) // what cannot be encoded fails where it is sent
	return digest(hash.Sum64())
}

// ledger is what a peer has of one short list, by id.
type ledger map[string]digest

// compare returns the records that the peer lacks or has otherwise, and the ids that it should drop.
func compare[T any](has *ledger, records []T, idOf func(*T) string) (changed []T, removed []string) {
	next := make(ledger, len(records))
	for i := range records {
		id := idOf(&records[i])
		if next[id] = digestOf(&records[i]); next[id] != (*has)[id] {
			changed = append(changed, records[i])
		}
	}
	for id := range *has {
		if _, kept := next[id]; !kept {
			removed = append(removed, id)
		}
	}
	*has = next
	slices.Sort(removed)
	return changed, removed
}

func (p *Peer) compareLists(c *room.Changes) {
	if c.Settings {
		settings := p.viewer.Settings()
		if now := digestOf(&settings); now != p.settings {
			p.settings, p.out().Settings = now, &settings
		}
	}
	if c.Players {
		if changed, removed := compare(&p.players, p.viewer.Players(), func(x *scene.Player) string { return x.ID }); len(changed)+len(removed) > 0 {
			p.out().Players, p.out().Removed.Players = changed, removed
		}
	}
	if c.Zones {
		if changed, removed := compare(&p.zones, p.viewer.Zones(), func(x *scene.Zone) string { return x.ID }); len(changed)+len(removed) > 0 {
			p.out().Zones, p.out().Removed.Zones = changed, removed
		}
	}
	if c.Joints {
		if changed, removed := compare(&p.joints, p.viewer.Joints(), func(x *scene.Joint) string { return x.ID }); len(changed)+len(removed) > 0 {
			p.out().Joints, p.out().Removed.Joints = changed, removed
		}
	}
}
