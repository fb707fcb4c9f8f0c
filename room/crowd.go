package room

import (
	"slices"

	"github.com/baize/baize/room/scene"
)

// CrowdViewer returns the projection that all of the crowd share. It is nobody's, so it has nothing private.
func (r *Room) CrowdViewer() Viewer { return Viewer{room: r, crowd: true} }

// SeesAsCrowd reports whether the viewer sees just what CrowdViewer does, the log aside. Someone who has
// been here before may have sketches of their own.
func (v Viewer) SeesAsCrowd() bool {
	p := v.room.Player(v.player)
	return p != nil && p.Crowd && p.FirstID == "" && p.Team == "" && !p.Blindfolded
}

var anyOfCrowd = &Player{Player: scene.Player{Role: scene.RoleSpectator, Connected: true, Crowd: true}}

// Member returns the record of the viewer's player, one that stands for any of the crowd, or nil.
func (v Viewer) Member() *Player {
	if v.crowd {
		return anyOfCrowd
	}
	return v.room.Player(v.player)
}

// CrowdMayHear reports whether the changes have a log line that is public, or by one of the crowd. Any other
// must not bring an update to all of the crowd, which would tell that there was one.
func (r *Room) CrowdMayHear(c *Changes) bool {
	return slices.ContainsFunc(c.lines, func(l *Line) bool {
		writer := r.Player(l.Player)
		return !l.Private || (writer != nil && writer.Crowd)
	})
}

// OnlyOfCrowd reports whether the changes write a member's record, who was in the crowd throughout.
func (c *Changes) OnlyOfCrowd(ref Ref) (only bool) {
	if ref.Kind != kindPlayer {
		return false
	}
	isOutside := func(record any) bool {
		p, exists := record.(*Player)
		return exists && !p.Crowd
	}
	for _, w := range c.Writes {
		if w.Ref != ref {
			continue
		}
		if isOutside(w.Before) || isOutside(w.After) {
			return false
		}
		only = true
	}
	return only
}
