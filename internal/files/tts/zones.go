package tts

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// handHeight is that of our own hand zones, in which cards stand halfway up.
const handHeight = 2.4

func isZone(o *object) bool {
	return strings.HasSuffix(o.kind(), "trigger") || o.kind() == "layoutzone" || o.kind() == "fogofwar"
}

// leftOutZone reports, and returns true for, a zone that lies inside another object. In a scripted save
// such a zone becomes a stand-in.
func (c *converter) leftOutZone(o *object) bool {
	if !isZone(o) || c.scripted {
		return false
	}
	c.note("Zones inside other objects were left out", o)
	return true
}

// addZones converts the hands, which old saves list apart, and the other zones.
func (c *converter) addZones(origin scene.Vec3) {
	var objects []*object
	for _, hand := range c.save.Hands.HandTransforms {
		objects = append(objects, &object{Name: "HandTrigger", FogColor: hand.Color, Transform: hand.Transform})
	}
	fogs := 0
	var inert []*object // they come last, so that the limit takes no hand
	for _, o := range append(objects, c.save.ObjectStates...) {
		if o == nil || !isZone(o) {
			continue
		}
		seat := scene.Seat(strings.ToLower(string(o.FogColor)))
		switch hand := o.kind() == "handtrigger"; {
		case o.kind() == "fogofwar" && o.Transform != nil && fogs < scene.MaxFogZones && c.hasRoomFor(o):
			fogs++
			c.addFog(o, origin)
		case !hand && o.kind() != "fogofwartrigger":
			inert = append(inert, o)
		case (o.Transform == nil || (hand && seat.Index() < 0)) && c.scripted:
			inert = append(inert, o)
		case o.Transform == nil || (hand && seat.Index() < 0):
			c.note("Zones with no place, and hands with no seat, were left out", o)
		case c.hasRoomFor(o):
			c.addZone(o, seat, hand, origin)
		}
	}
	for _, o := range inert {
		if !c.hasRoomFor(o) {
			continue
		}
		if o.kind() != "scriptingtrigger" {
			c.note("Zones that do nothing here became scripting zones", o)
		}
		c.scene.Zones = append(c.scene.Zones, c.newZone(o, origin))
	}
	slices.SortFunc(c.scene.Seats, func(a, b scene.SeatLabel) int { return seatOrder(a.Seat) - seatOrder(b.Seat) })
}

// seatOrder seats newcomers across the table from one another.
func seatOrder(seat scene.Seat) int {
	return slices.Index([]int{0, 5, 2, 7, 1, 6, 9, 4, 3, 8, 10}, seat.Index())
}

func (c *converter) hasRoomFor(zone *object) bool {
	if len(c.scene.Zones) == scene.MaxZones {
		c.note(fmt.Sprintf("Zones past the first %d were left out", scene.MaxZones), zone)
	}
	return len(c.scene.Zones) < scene.MaxZones
}

// newZone returns the scene's next zone, as a scripting one.
func (c *converter) newZone(o *object, origin scene.Vec3) scene.Zone {
	f, _ := worldFrame.child(o.Transform)
	c.zoneFrames = append(c.zoneFrames, f)
	z := scene.Zone{
		ID: fmt.Sprint("zone-", len(c.scene.Zones)+1), Kind: scene.Scripting, Label: plain(o.Nickname, maxLabel),
		Position: tidy(inReach(f.Position.Sub(origin))), Rotation: placementOf(f.Pose).Rotation, Seats: []scene.Seat{},
	}
	for axis, edge := range f.scale().Mul(inch) {
		z.Size[axis] = rounded(clamp(edge, thinnest, largest), 1e4)
	}
	z.Scripted = scriptedOf(o, z.Label, "")
	return z
}

// fitZones records how each zone lies in its object, so that scripts find the one that the save has.
func (c *converter) fitZones(origin scene.Vec3) {
	for i, f := range c.zoneFrames {
		z := &c.scene.Zones[i]
		place := z.Transform()
		turn := f.Rotation.Inverse().Mul(place.Rotation)
		z.TTS.Turn, z.TTS.Scale = turnOf(turn), f.scale().Over(along(turn.Inverse(), z.Size))
		z.TTS.Offset = precise(place.Rotation.Inverse().Rotate(z.Position.Add(origin).Sub(f.Position)).Over(z.Size))
	}
}

// addFog converts a fog of war. A save does not say where the cells that it lists as revealed are.
func (c *converter) addFog(o *object, origin scene.Vec3) {
	z := c.newZone(o, origin)
	yaw := yawOf(z.Transform().Rotation) * math.Pi / 180
	z.Kind, z.Rotation = scene.Fog, placementOf(scene.Pose{Rotation: scene.Turn(yAxis, yaw)}).Rotation
	z.Size[0], z.Size[2] = min(z.Size[0], scene.MaxFogSide), min(z.Size[2], scene.MaxFogSide)
	c.scene.Zones = append(c.scene.Zones, z)
	c.note("Fog of war covers all that no piece has in sight, until the game master reveals it", o)
}

func (c *converter) addZone(o *object, seat scene.Seat, hand bool, origin scene.Vec3) {
	z := c.newZone(o, origin)
	yaw := yawOf(z.Transform().Rotation) * math.Pi / 180
	z.Kind, z.Rotation = scene.Hidden, placementOf(scene.Pose{Rotation: scene.Turn(yAxis, yaw)}).Rotation
	for _, other := range scene.AllSeats() {
		if (other == seat) != (bool(o.FogReverseHiding) && !hand) && (other != scene.Black || other == seat) {
			z.Seats = append(z.Seats, other)
		}
	}
	low, top := z.Position[1]-z.Size[1]/2, z.Position[1]+z.Size[1]/2
	switch first := !slices.Contains(c.scene.Seats, scene.SeatLabel{Seat: seat}); {
	case hand && first:
		c.hands = append(c.hands, z)
		z.Kind, low, top = scene.Hand, 0, handHeight
		c.scene.Seats = append(c.scene.Seats, scene.SeatLabel{Seat: seat})
	case hand:
		low, top = -settling, max(top, handHeight)
		c.report.Note("A seat's further hands became its hidden zones", string(seat))
	case low < 1 && top > 0: // what it hid may now lie a little lower or higher
		low, top = -settling, top+settling
	}
	if len(z.Seats) == 0 {
		c.note("Zones with no seat are hidden from all but the game master; give them one in edit mode", o)
	}
	z.Position[1], z.Size[1] = (low+top)/2, min(top-low, largest)
	z.Position, z.Size = tidy(z.Position), tidy(z.Size)
	c.scene.Zones = append(c.scene.Zones, z)
}

// takeUp puts a card that lay in a hand zone into that hand, and reports whether it did.
func (c *converter) takeUp(p *piece) bool {
	for _, z := range c.hands {
		if !z.Contains(p.pose.Position) || p.fixed() {
			continue
		}
		if p.prefabOf().Kind == catalog.Card && len(p.attached) == 0 && !p.jointed {
			p.Hand = z.Seats[0]
			return true
		}
		if p.HideWhenFaceDown && len(p.attached) == 0 && !p.jointed {
			p.turnFaceDown()
			c.note("Only cards can be in a hand, so these lie face down on the table", p.from)
			return false
		}
		c.note("Only cards can be in a hand, so these lie on the table", p.from)
	}
	return false
}
