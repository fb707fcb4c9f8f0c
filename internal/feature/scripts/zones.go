package scripts

import (
	"slices"

	"github.com/baize/baize/room/scene"
)

const (
	// touching is how near two boxes must be to collide, in the room's units.
	touching = 0.01
	// mostContacts is how many of the pieces that touch one are followed.
	mostContacts = 500
)

// surroundings are the zones that a piece is in and what it touches, as scripts were last told.
type surroundings struct {
	zones, contacts []*object
	// registered is whether every script hears of its collisions, and staying whether also while they last.
	registered, staying bool
	// sensing is whether its contacts are followed, and listed whether it is among those that have moved.
	sensing, listed bool
	// newcomer is whether it came after the start, so that even its first contacts are events.
	newcomer bool
	// These say that the next look only finds out how things lie.
	zonesUnknown, contactsUnknown bool
	// speed is its velocity when it last moved.
	speed scene.Vec3
}

// neighbours follows which pieces are in which zones, and which touch, but only for scripts that listen.
type neighbours struct {
	followsZones bool
	sensors      []*object
	moved        []*object
}

func (rt *runtime) noteMove(o *object) {
	if !o.listed && (rt.followsZones || len(rt.sensors) > 0) {
		o.listed, rt.moved = true, append(rt.moved, o)
	}
}

// liesIn reports whether an object is a piece in a zone. One that has tags takes only pieces that share one.
func (o *object) liesIn(zone *object, anyTags bool) bool {
	if !o.tangible() {
		return false
	}
	if z := zone.zone; z.Kind == scene.Hand && o.piece.Hand != "" {
		return o.piece.Hand == z.Seats[0]
	}
	tags := zone.scripted().Tags
	return zone.box().meets(o.box()) && (anyTags || len(tags) == 0 || slices.ContainsFunc(tags, o.hasTag))
}

func (rt *runtime) occupants(zone *object, anyTags bool) []*object {
	rt.lua.Charge(5 * len(rt.objects))
	return rt.objectsWhere(func(o *object) bool { return o.liesIn(zone, anyTags) })
}

func (rt *runtime) allZones() []*object {
	return slices.DeleteFunc(slices.Clone(rt.objects), func(o *object) bool { return o.zone == nil || o.dead })
}

func zonesOf(o *object, zones []*object) (in []*object) {
	for _, zone := range zones {
		if o.liesIn(zone, false) {
			in = append(in, zone)
		}
	}
	return in
}

func (o *object) solid() bool { return o.tangible() && o.piece.Hand == "" && !o.gliding }

// touches is false for two that cannot move, which the physics never compares.
func (o *object) touches(other *object) bool {
	if o == other || !o.solid() || !other.solid() && other != o.rt.surface || o.locked() && other.locked() {
		return false
	}
	shape := o.box()
	shape.radius = touching
	return shape.meets(other.box())
}

// watchNeighbours starts to follow what scripts now listen for. How things lie at that moment is no event,
// or each restart would count every piece again.
func (rt *runtime) watchNeighbours(zones bool) {
	began := zones && !rt.followsZones
	rt.followsZones, rt.sensors = zones, nil
	for _, o := range rt.objects {
		senses := o.piece != nil && !o.dead && (o.registered || o.script != nil && o.script.wants&wantsContacts != 0)
		if senses {
			rt.sensors = append(rt.sensors, o)
		}
		if began && o.piece != nil {
			o.zonesUnknown = true
			rt.noteMove(o)
		}
		if senses && !o.sensing {
			o.contactsUnknown = !o.newcomer
			rt.noteMove(o)
		}
		o.sensing = senses
	}
}

// reviewNeighbours adds a job for each change around some of the objects that have moved.
func (rt *runtime) reviewNeighbours() {
	const atOnce = 10
	moved, zones := rt.moved[:min(atOnce, len(rt.moved))], rt.allZones()
	rt.moved = rt.moved[len(moved):]
	for _, o := range moved {
		switch o.listed = false; {
		case o.dead:
		case o.zone != nil && rt.followsZones:
			for _, other := range rt.objects {
				rt.setInZone(other, o, other.liesIn(o, false))
			}
		case o.piece != nil:
			for i := 0; rt.followsZones && i < len(zones); i++ {
				rt.setInZone(o, zones[i], o.liesIn(zones[i], false))
			}
			rt.reviewContacts(o)
			o.zonesUnknown, o.contactsUnknown = false, false
		}
	}
}

func (rt *runtime) reviewContacts(o *object) {
	for _, sensor := range rt.sensors {
		rt.setContact(sensor, o, sensor.touches(o))
	}
	if o.sensing {
		for _, other := range append(slices.Clip(rt.objects), rt.surface) {
			rt.setContact(o, other, o.touches(other))
		}
	}
	o.speed, _ = o.velocity()
}

// leaveNeighbours tells of an object's going, at once, while it can still be read.
func (rt *runtime) leaveNeighbours(o *object) {
	for _, zone := range slices.Clone(o.zones) {
		rt.setInZone(o, zone, false)
	}
	for _, sensor := range rt.sensors {
		rt.setContact(sensor, o, false)
	}
}

func (rt *runtime) setInZone(o, zone *object, in bool) {
	at := slices.Index(o.zones, zone)
	if in == (at >= 0) {
		return
	}
	ofAny, ofScripting := onObjectEnterZone, onObjectEnterScriptingZone
	if in {
		o.zones = append(o.zones, zone)
	} else {
		o.zones, ofAny, ofScripting = slices.Delete(o.zones, at, at+1), onObjectLeaveZone, onObjectLeaveScriptingZone
	}
	if o.zonesUnknown {
		return
	}
	rt.later(func() {
		if zone.dead || o.buried {
			return
		}
		if rt.tellAll(ofAny, zone, o); zone.typeName() == "Scripting" {
			rt.tellAll(ofScripting, zone, o)
		}
	})
}

func (rt *runtime) setContact(o, other *object, touches bool) {
	own, all := onCollisionStay, onObjectCollisionStay
	switch at := slices.Index(o.contacts, other); {
	case touches && at < 0 && len(o.contacts) >= mostContacts:
		return
	case touches && at < 0:
		o.contacts, own, all = append(o.contacts, other), onCollisionEnter, onObjectCollisionEnter
	case !touches && at >= 0:
		o.contacts, own, all = slices.Delete(o.contacts, at, at+1), onCollisionExit, onObjectCollisionExit
	case !touches || !o.staying && !o.script.handles(own):
		return
	}
	if o.contactsUnknown {
		return
	}
	point, speed := rt.space.GamePoint(o.box().nearest(other.box().nearest(o.box().centre))), other.speed.Sub(o.speed)
	listed := func(v scene.Vec3) record { return record{1, v[0], 2, v[1], 3, v[2], "x", v[0], "y", v[1], "z", v[2]} }
	info := record{"collision_object", other, "contact_points", []record{listed(point)}, "relative_velocity", listed(speed)}
	rt.later(func() {
		if o.dead || other.buried {
			return
		}
		if o.script.hear(own, info); o.registered && (o.staying || all[0] != onObjectCollisionStay[0]) {
			rt.tellAll(all, o, info)
		}
	})
}

func bindSurroundings(b members[*object]) {
	b.fn("getZones", func(o *object, c *call) any {
		c.lua.Charge(len(c.objects) + 5*len(c.byZone))
		return zonesOf(o, c.allZones())
	})
	register := func(o *object, c *call, on, stay bool) {
		c.lua.Charge(10 * len(c.objects))
		o.registered, o.staying = on, stay
		c.watchNeighbours(c.followsZones)
	}
	b.do("registerCollisions", func(o *object, c *call) { register(o, c, true, c.arg(0).truthOr(false)) })
	b.fn("unregisterCollisions", func(o *object, c *call) any {
		was := o.registered
		register(o, c, false, false)
		return was
	})
}
