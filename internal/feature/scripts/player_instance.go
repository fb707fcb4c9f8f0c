package scripts

import (
	"encoding/json"
	"slices"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/files/tts"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

func bindPlayer(b members[*player]) {
	ofMember := func(name string, otherwise any, get func(*room.Player) any) {
		b.variable(name, func(p *player, _ *call) any {
			if member := p.member(); member != nil {
				return get(member)
			}
			return otherwise
		}, nil)
	}
	owns := func(p *room.Player) any { return p.Role == scene.RoleOwner }
	b.variable("color", func(p *player, _ *call) any { return p.color }, nil)
	ofMember("seated", false, func(p *room.Player) any { return p.Seat != "" })
	ofMember("steam_name", nil, func(p *room.Player) any { return p.Name })
	ofMember("steam_id", nil, func(p *room.Player) any { return p.Reader() })
	ofMember("admin", false, owns)
	ofMember("host", false, owns)
	b.variable("team", func(p *player, _ *call) any { return teamName(p.member()) }, setTeam)
	b.variable("blindfolded", func(p *player, _ *call) any { return p.member() != nil && p.member().Blindfolded }, func(p *player, to arg) {
		if on := to.truthOr(false); p.present() != nil {
			to.change(func() *intents.Refusal { return to.act.Blindfold(p.present(), on) })
		}
	})
	b.do("print", func(p *player, c *call) { c.say(p.readers(), c.arg(0).shown(""), c.arg(1).tint(), false) })
	b.do("broadcast", func(p *player, c *call) { c.say(p.readers(), c.arg(0).shown(""), c.arg(1).tint(), true) })
	b.fn("changeColor", changeColor)
	b.do("pingTable", pingTable)
	b.fn("getHoldingObjects", func(p *player, c *call) any {
		member := p.member()
		return c.objectsWhere(func(o *object) bool { return member != nil && o.piece != nil && o.piece.Holder() == member.ID })
	})
	b.fn("getPointerPosition", func(p *player, c *call) any {
		if p.member() == nil {
			return nil
		}
		point, _ := p.pointer()
		return c.space.GamePoint(point)
	})
	b.fn("getPointerRotation", func(p *player, c *call) any {
		if p.seat == "" {
			return nil
		}
		return tts.Angles(c.room.Facing(p.seat))[1]
	})
	b.fn("getHoverObject", func(p *player, c *call) any {
		if point, points := p.pointer(); points {
			return c.objectAt(point)
		}
		return nil
	})
	b.do("copy", func(p *player, c *call) { c.copyTo("clipboard of "+p.color, c.arg(0)) })
	b.do("paste", func(p *player, c *call) { c.pasteFrom("clipboard of "+p.color, c.arg(0).vector()) })

	// A script moves nobody's camera, and only owners say who is in the room and who runs it.
	b.inert().answers("attachCameraToObject clearSelectedObjects drawHandStash kick lookAt mute promote setCameraMode setHandStashLocation setUITheme", true)
	b.inert().answers("getSelectedObjects", []any{})
	remember(b, record{"lift_height", 0.1, "promoted", false})
}

func (p *player) pointer() (scene.Vec3, bool) {
	if member := p.member(); member != nil {
		pose, points := p.rt.room.Pointer(member.ID)
		return pose.Position, points
	}
	return scene.Vec3{}, false
}

// present returns the player's member if they are in the room, or nil.
func (p *player) present() *room.Player {
	if member := p.member(); member != nil {
		return p.rt.room.Player(member.ID)
	}
	return nil
}

func setTeam(p *player, to arg) {
	team := titled(to.textOr("None"))
	if team == "None" {
		team = ""
	} else if !slices.Contains(teams, team) {
		to.errorf("%.100q is no team", to.text())
	}
	if member := p.present(); member != nil && member.Team != team {
		to.change(func() *intents.Refusal {
			next := *member
			next.Team = team
			to.room.PutPlayer(next)
			return nil
		})
	}
}

func changeColor(p *player, c *call) any {
	member, to := p.present(), c.arg(0).player()
	if member == nil || to.seat != "" && c.room.Seated(to.seat) != nil {
		return member != nil && member.Seat == to.seat
	}
	c.change(func() *intents.Refusal { return c.act.Seat(member, to.seat) })
	return true
}

func pingTable(p *player, c *call) {
	position := within(scene.Transform{Pose: scene.Pose{Position: c.space.Point(c.arg(0).vector())}}, ones).Position
	data, err := json.Marshal(map[string]scene.Vec3{"position": position})
	if c.must(err); p.present() == nil || !c.caller().allows(c.room.Now) {
		return
	}
	c.change(func() *intents.Refusal {
		c.room.Signal(c.room.AudienceAt(position), scene.Event{Name: "ping", Player: p.present().ID, Data: data})
		return nil
	})
}
