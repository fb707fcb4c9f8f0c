package room

import (
	"slices"

	"github.com/baize/baize/room/scene"
)

// Prefab is the record of one of the room's own prefabs.
type Prefab struct {
	scene.Assembly
	// Author is the Reader of the player who saved or imported it, which outlasts a visit.
	// One from the room's scene has none.
	Author string `json:"author,omitempty"`
}

// Prefab returns one of the room's own prefabs, or nil.
func (r *Room) Prefab(name string) *Prefab {
	_, p := r.findPrefab(name)
	return p
}

func (r *Room) findPrefab(name string) (Key, *Prefab) {
	return find(r.prefabs, func(p *Prefab) bool { return p.Name == name })
}

// PutPrefab adds a prefab, or replaces the one with its name.
func (r *Room) PutPrefab(p Prefab) {
	key, _ := r.findPrefab(p.Name)
	r.write(Ref{kindPrefab, r.keyOr(key)}, &p)
}

// DeletePrefab removes a prefab that the room has.
func (r *Room) DeletePrefab(name string) {
	key, _ := r.findPrefab(name)
	r.write(Ref{kindPrefab, key}, nil)
}

// Prefabs returns the names of the room's own prefabs, sorted.
func (r *Room) Prefabs() []string {
	var names []string
	for _, p := range r.prefabs {
		names = append(names, p.Name)
	}
	slices.Sort(names)
	return names
}
