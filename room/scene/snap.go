package scene

// Occupied says what a piece does to one that already stands on its snap point.
type Occupied string

// The empty value is Stack.
const (
	Stack Occupied = "stack"
	Aside Occupied = "aside"
)

// Snap is a point, in its entity's local space, that dropped pieces settle on.
type Snap struct {
	Position Vec3 `json:"position"`
	// Yaw, if given, turns the piece to this many degrees about the entity's Y axis.
	Yaw *float64 `json:"yaw,omitempty"`
	// Radius is how near a piece must be dropped; 0.5 if left out.
	Radius   float64  `json:"radius,omitempty"`
	Occupied Occupied `json:"occupied,omitempty"`
}

// Grid is a lattice of snap points, centred on its entity's top face, with columns along X.
type Grid struct {
	// Kind is "square" or "hex". Hexagons point along Z, and odd rows sit half a cell towards +X;
	// the whole is centred on the box around all of its points.
	Kind string `json:"kind"`
	// Cell is the distance between neighbouring points.
	Cell     float64  `json:"cell"`
	Columns  int      `json:"columns"`
	Rows     int      `json:"rows"`
	Occupied Occupied `json:"occupied,omitempty"`
	// Drawn asks clients to draw a cell around each point.
	Drawn bool `json:"drawn,omitempty"`
}
