package host

import (
	"context"
	"fmt"
	"slices"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/files/asset"
	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/store"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

// Rehearsal takes a host's own steps towards a new room, and stores nothing.
type Rehearsal struct{ host *Host }

// NewRehearsal returns the rehearsal of a host with these limits and features.
func NewRehearsal(limits Limits, features []intents.Feature) Rehearsal {
	return Rehearsal{&Host{limits: limits, features: features}}
}

// Vet is Host.Vet.
func (r Rehearsal) Vet(s *scene.Scene) error { return r.host.Vet(s) }

// Import returns the warnings that a new room would have, or why Host.Import would refuse to make it.
func (r Rehearsal) Import(ctx context.Context, imported *importers.Result) ([]string, error) {
	h, b := r.host, imported.Belongings
	if err := h.checkBelongings(b); err != nil {
		return nil, err
	}
	made, warnings, err := h.build(imported.Scene)
	if err != nil {
		return nil, err
	}
	warnings = slices.Concat(warnings, room.LaterRepairs(imported.Scene), h.restoreBelongings(made, b))
	return warnings, h.readReplay(ctx, b.Replay, func(*store.Chapter) error { return nil })
}

// Vet returns, as scene.Faults, what this host refuses in a scene beyond the scene's own Check. A limit
// that is passed matches importers.ErrLimit.
func (h *Host) Vet(s *scene.Scene) error {
	f := h.metadataFaults("entities", s.Entities)
	if no := h.limits.PerRoom.CheckScene(s); no != nil && len(f) == 0 {
		f.Add("entities", asset.PastLimit("%s", no.Message))
	}
	f.Add("", room.Faults(s, intents.Kinds(h.features)...))
	return f.Err()
}

func (h *Host) metadataFaults(field string, list []scene.Entity) (f scene.Faults) {
	for i := range list {
		var own scene.Faults
		if no := h.limits.PerRoom.CheckMetadata(&list[i].Traits); no != nil {
			own.Add("metadata", asset.PastLimit("%s", no.Message))
		}
		own = slices.Concat(own, h.metadataFaults("contents", list[i].Contents), h.metadataFaults("states", list[i].States), h.metadataFaults("parts", list[i].Parts))
		f.AddItem(field, i, "", own.Err())
	}
	return f
}

// checkBelongings refuses what can be told of an archive without reading its saves and its replay.
func (h *Host) checkBelongings(b importers.Belongings) error {
	counts := map[string]int{}
	for i, save := range b.Saves {
		cause, most := causeOf(save), store.MostAutomatic
		if cause == "" {
			most = mostSaves
		}
		if counts[cause]++; counts[cause] > most {
			return failure(ErrLimit, fmt.Sprintf("The archive is past the limit of %d saves in a room, or of %d automatic ones of a kind.", mostSaves, store.MostAutomatic))
		}
		if err := checkSaveName(save.Name); err != nil {
			return err
		}
		if slices.ContainsFunc(b.Saves[:i], func(other importers.Save) bool { return other.Name == save.Name }) {
			return failure(ErrInvalid, fmt.Sprintf("The archive has two saves named %q.", save.Name))
		}
	}
	return h.checkReplay(b.Replay)
}
