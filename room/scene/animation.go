package scene

import "encoding/json"

// Animation is an entity's synchronised properties, and what its layers play. Its maps are shared
// between copies: replace them, never change them.
type Animation struct {
	// Floats have a resolution of 0.001.
	Floats map[string]float64 `json:"floats,omitempty"`
	Bools  map[string]bool    `json:"bools,omitempty"`
	Ints   map[string]int32   `json:"ints,omitempty"`
	// Triggers counts how often each has fired, so that a peer who was away can tell what it missed.
	Triggers map[string]uint32 `json:"triggers,omitempty"`
	Layers   map[string]Layer  `json:"layers,omitempty"`
}

// Layer plays one state, such as a model's clip.
type Layer struct {
	State string `json:"state"`
	// Time is how many seconds into the state the layer was at Since, which is in Unix milliseconds
	// by the host's clock.
	Time  float64 `json:"time"`
	Since int64   `json:"since"`
	Speed float64 `json:"speed"`
}

// TimeAt returns how many seconds into its state the layer is, at a time of the host's clock.
func (l Layer) TimeAt(unixMilli int64) float64 {
	return l.Time + l.Speed*float64(unixMilli-l.Since)/1000
}

// TriggerEvent returns the event that tells of a trigger's firing.
func TriggerEvent(entity, name string) Event {
	data, _ := json.Marshal(map[string]string{"name": name}) // strings always encode
	return Event{Name: "trigger", Entity: entity, Data: data}
}
