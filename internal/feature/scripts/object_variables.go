package scripts

import (
	"cmp"

	"github.com/baize/baize/internal/lua"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

func bindVariables(b members[*object]) {
	b.variable("guid", func(o *object, _ *call) any { return o.guid }, nil)
	b.variable("name", func(o *object, _ *call) any { return o.keptOr("name", o.internalName()) }, func(o *object, to arg) { o.keep("name", to.text()) })
	b.variable("type", func(o *object, _ *call) any { return o.typeName() }, nil)
	b.variable("tag", func(o *object, _ *call) any { return o.keptOr("tag", o.typeName()) }, func(o *object, to arg) { o.keep("tag", to.text()) })
	b.variable("UI", func(o *object, c *call) any { return o.part(c.api.ui) }, nil)
	b.variable("spawning", func(o *object, _ *call) any { return o.spawning }, nil)
	b.variable("loading_custom", func(*object, *call) any { return false }, nil)
	b.variable("locked", func(o *object, _ *call) any { return o.locked() }, func(o *object, to arg) { to.lock(o, to.truthOr(false)) })
	b.variable("interactable", func(o *object, c *call) any { return !o.untouchable && o != c.surface }, func(o *object, to arg) { o.untouchable = !to.truthOr(false) })
	b.variable("resting", func(o *object, _ *call) any { return o.resting() }, func(o *object, to arg) {
		if to.truthOr(false) {
			to.throw(o, scene.Vec3{}, scene.Vec3{})
		}
	})
	b.variable("is_face_down", func(o *object, _ *call) any { return o.axis(1)[1] < 0 }, nil)
	b.variable("held_by_color", func(o *object, c *call) any {
		if o.piece == nil || o.piece.Holder() == "" || o.dead {
			return nil
		}
		return colorOf(c.room.Player(o.piece.Holder()))
	}, nil)
	b.variable("pick_up_position", func(o *object, _ *call) any { return o.pickedUpAt.Position }, nil)
	b.variable("pick_up_rotation", func(o *object, _ *call) any { return o.pickedUpAt.Rotation }, nil)
	b.variable("remainder", func(o *object, c *call) any {
		if !c.onlyReading && o.drawnFrom {
			c.dissolve(o)
		}
		return o.remainder
	}, nil)
	b.variable("memo", func(o *object, _ *call) any { return orNil(o.scripted().Memo) }, func(o *object, to arg) {
		memo := to.textOr("")
		to.editScripted(o, func(s *scene.Scripted) { s.Memo = memo })
	})
	b.variable("script_code", func(o *object, _ *call) any { return o.scripted().Script }, func(o *object, to arg) { to.setScript(o, to.textOr("")) })
	b.variable("script_state", func(o *object, _ *call) any { return o.scripted().ScriptState }, func(o *object, to arg) {
		state := to.textOr("")
		to.editScripted(o, func(s *scene.Scripted) { s.ScriptState = state })
	})
	b.variable("value", func(o *object, c *call) any {
		if o.is(catalog.Chip) && o.piece.Value != nil {
			return *o.piece.Value
		}
		return c.fields(o)["Value"]
	}, func(o *object, to arg) { to.setField(o, "Value", to.number()) })
	b.variable("hide_when_face_down", func(o *object, _ *call) any { return o.piece != nil && o.piece.HidesFace() }, func(o *object, to arg) {
		on := to.truthOr(false)
		if prefab, known := catalog.Lookup(o.spec().Prefab); known && prefab.CanHideFace() {
			to.edit(o, func(s *room.State) { s.HideWhenFaceDown = on })
		} else if o.piece != nil && on != o.piece.HidesFace() {
			to.note(noEffect("Object.hide_when_face_down, on this kind of piece,"))
		}
	})
	bindMaterial(b)

	// These are read from the save, where it has them.
	for _, each := range [...][2]string{
		{"auto_raise", "Autoraise"}, {"drag_selectable", "DragSelectable"}, {"grid_projection", "GridProjection"}, {"ignore_fog_of_war", "IgnoreFoW"},
		{"measure_movement", "MeasureMovement"}, {"sticky", "Sticky"}, {"tooltip", "Tooltip"}, {"use_grid", "Grid"}, {"use_hands", "Hands"},
		{"use_snap_points", "Snap"},
	} {
		b.inert().variable(each[0], func(o *object, c *call) any {
			if kept := o.kept[each[0]]; kept != nil {
				return kept
			}
			return c.fields(o)[each[1]] == true || each[1] == "Hands" && o.is(catalog.Card)
		}, func(o *object, to arg) { o.keep(each[0], to.truthOr(false)) })
	}
	remember(b, record{
		"alt_view_angle", scene.Vec3{}, "angular_drag", 0.1, "drag", 0.1, "gizmo_selectable", true, "held_flip_index", 0, "held_position_offset", scene.Vec3{},
		"held_reduce_force", false, "held_rotation_offset", scene.Vec3{}, "held_spin_index", 0, "max_typed_number", -1, "use_rotation_value_flip", false,
		"value_flags", 0,
	})
}

// bindMaterial has what the physics knows of a piece. Scripts' masses are relative, and an ordinary piece has 1.
func bindMaterial(b members[*object]) {
	b.inert().variable("mass", func(o *object, _ *call) any { return o.mass() }, func(o *object, to arg) { o.keep("mass", max(to.number(), 1e-7)) })
	b.variable("bounciness", func(o *object, _ *call) any { return *cmp.Or(o.spec().Bounce, new(0.0)) }, func(o *object, to arg) {
		bounce := min(max(to.number(), 0), 1)
		to.edit(o, func(s *room.State) { s.Bounce = &bounce })
	})
	for _, name := range [...]string{"dynamic_friction", "static_friction"} {
		b.variable(name, func(o *object, _ *call) any { return *cmp.Or(o.spec().Friction, new(0.6)) }, func(o *object, to arg) {
			friction := min(max(to.number(), 0), 1)
			to.edit(o, func(s *room.State) { s.Friction = &friction })
		})
	}
	b.variable("use_gravity", func(o *object, _ *call) any { return o.spec().BodyType != scene.Kinematic }, func(o *object, to arg) {
		body := scene.Kinematic
		if to.truthOr(false) {
			body = ""
		}
		if now := o.spec().BodyType; now != body && now != scene.Static {
			to.edit(o, func(s *room.State) { s.BodyType = body })
		}
	})
}

func (o *object) mass() float64 { return o.keptOr("mass", 1.0).(float64) }

func (o *object) keep(name string, value lua.Value) {
	if o.kept == nil {
		o.kept = map[string]lua.Value{}
	}
	o.kept[name] = value
}

func (o *object) keptOr(name string, otherwise any) any {
	if value := o.kept[name]; value != nil {
		return value
	}
	return otherwise
}

func (rt *runtime) keep(name string, value lua.Value) { rt.kept[name] = value }

func (rt *runtime) keptOr(name string, otherwise any) any {
	if value := rt.kept[name]; value != nil {
		return value
	}
	return otherwise
}

// keeper has values that scripts can set and read back.
type keeper interface {
	keep(name string, value lua.Value)
	keptOr(name string, otherwise any) any
}

// remember adds variables that have no effect, given their names and their first values.
func remember[T keeper](b members[T], variables record) {
	for i := 0; i < len(variables); i += 2 {
		name, first := variables[i].(string), variables[i+1]
		key := b.name + "." + name
		b.inert().variable(name, func(self T, _ *call) any { return self.keptOr(key, first) }, func(self T, to arg) { self.keep(key, to.value) })
	}
}

// rememberPairs is remember for functions that begin with get and set.
func rememberPairs[T keeper](b members[T], pairs record) {
	for i := 0; i < len(pairs); i += 2 {
		name, first := pairs[i].(string), pairs[i+1]
		key := b.name + "." + name
		b.inert().fn("get"+name, func(self T, _ *call) any { return self.keptOr(key, first) })
		b.inert().do("set"+name, func(self T, c *call) { self.keep(key, c.arg(0).value) })
	}
}
