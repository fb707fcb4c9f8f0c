package tts

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/baize/baize/room/scene"
)

// handHeight is that of our own hand zones, in which cards stand halfway up.
const handHeight = 2.4

func isZone(o *object) bool { return strings.HasSuffix(o.kind(), "trigger") }

// leftOutZone reports, and returns true for, a zone that lies inside another object.
func (c *converter) leftOutZone(o *object) bool {
	if isZone(o) {
		c.note("Zones inside other objects were left out", o)
	}
	return isZone(o)
}

// addZones converts the hands, which old saves list apart, and the hidden zones.
func (c *converter) addZones(origin scene.Vec3) {
	var objects []*object
	for _, hand := range c.save.Hands.HandTransforms {
		objects = append(objects, &object{Name: "HandTrigger", FogColor: hand.Color, Transform: hand.Transform})
	}
	for _, o := range append(objects, c.save.ObjectStates...) {
		if o == nil || !isZone(o) {
			continue
		}
		seat := scene.Seat(strings.ToLower(string(o.FogColor)))
		switch hand := o.kind() == "handtrigger"; {
		case !hand && o.kind() != "fogofwartrigger":
			c.note("Scripting and other zones that do nothing here were left out", o)
		case o.Transform == nil || (hand && seat.Index() < 0):
			c.note("Zones with no place, and hands with no seat, were left out", o)
		case len(c.scene.Zones) == scene.MaxZones:
			c.note(fmt.Sprintf("Zones past the first %d were left out", scene.MaxZones), o)
		default:
			c.addZone(o, seat, hand, origin)
		}
	}
	slices.SortFunc(c.scene.Seats, func(a, b scene.SeatLabel) int { return seatOrder(a.Seat) - seatOrder(b.Seat) })
}

// seatOrder seats newcomers across the table from one another.
func seatOrder(seat scene.Seat) int {
	return slices.Index([]int{0, 5, 2, 7, 1, 6, 9, 4, 3, 8}, seat.Index())
}

func (c *converter) addZone(o *object, seat scene.Seat, hand bool, origin scene.Vec3) {
	f, _ := worldFrame.child(o.Transform)
	z := scene.Zone{
		ID: fmt.Sprint("zone-", len(c.scene.Zones)+1), Kind: scene.Hidden, Label: plain(o.Nickname, maxLabel),
		Position: inReach(f.Position.Sub(origin)), Seats: []scene.Seat{},
		Rotation: placementOf(scene.Pose{Rotation: scene.Turn(yAxis, yawOf(f.Rotation)*math.Pi/180)}).Rotation,
	}
	for axis, edge := range f.scale().Mul(inch) {
		z.Size[axis] = clamp(edge, thinnest, largest)
	}
	for _, other := range scene.Seats() {
		if (other == seat) != (bool(o.FogReverseHiding) && !hand) {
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
		c.note("Zones that only the game master saw are hidden from every seat; give them one in edit mode", o)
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
		if p.prefab == "card" && len(p.attached) == 0 && !p.jointed {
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
