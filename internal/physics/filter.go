package physics

// layers decide what may touch: two colliders do if each is in a layer that the other meets.
type layers struct{ in, meets uint16 }

const (
	visibleLayer = 1 << iota
	hiddenLayer
	groundLayer
)

// layersOf follows rule B7. A hidden static collider is no ground, or visible pieces would hit it.
func layersOf(hidden, static bool) layers {
	switch {
	case hidden:
		return layers{hiddenLayer, hiddenLayer | groundLayer}
	case static:
		return layers{groundLayer, visibleLayer | hiddenLayer}
	}
	return layers{visibleLayer, visibleLayer | groundLayer}
}

func (l layers) union(m layers) layers { return layers{l.in | m.in, l.meets | m.meets} }

func (l layers) touch(m layers) bool { return l.in&m.meets != 0 && m.in&l.meets != 0 }

// collide is the whole rule of what touches what. The engine applies layers and joints by itself,
// and asks here only about colliders that may be in an assembly or pinch something.
func (w *World) collide(a, b *collider) bool {
	// The engine may still name a collider that has been removed.
	if a == nil || b == nil || a.body.assembly == b.body.assembly || !a.layers.touch(b.layers) {
		return false
	}
	for _, j := range a.body.joints {
		if j.other(a.body) == b.body.id && isRigid(j.Kind) {
			return false
		}
	}
	return !w.letsThrough(a, b)
}
