package intents_test

import (
	"testing"

	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/app/features"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room/scene"
)

// permitVector lists the types of intent that the host forbids a role, whatever they name.
type permitVector struct {
	Role      scene.Role `json:"role"`
	EditMode  bool       `json:"editMode"`
	Denied    []string   `json:"denied"`
	Forbidden []string   `json:"forbidden"`
}

func TestPermitVectorsAreCurrent(t *testing.T) {
	var vectors []any
	all := features.All()
	for _, denied := range [][]string{{}, {"move", "spawn", "lock", "undo", "chat"}, {"delete", "edit", "cards", "peek", "seat"}} {
		for _, editMode := range []bool{false, true} {
			for _, actor := range []struct {
				name string
				role scene.Role
			}{{"owner", scene.RoleOwner}, {"red", scene.RolePlayer}, {"watcher", scene.RoleSpectator}} {
				v := permitVector{actor.role, editMode, denied, []string{}}
				for _, in := range intents.List(all...) {
					tb := parse(t, "")
					tb.referee = intents.NewReferee(tb.Room, limits, all...)
					tb.does("owner", `{"type": "configure", "denied": %s}`, roomtest.JSON(denied))
					tb.does("owner", `{"type": "editMode", "on": %t}`, editMode)
					result := tb.referee.Apply(tb.players[actor.name], intents.Parse(roomtest.JSON(roomtest.Object{"type": in.Type}), limits, all...))
					if !result.OK && result.Reason == intents.Forbidden {
						v.Forbidden = append(v.Forbidden, in.Type)
					}
				}
				vectors = append(vectors, v)
			}
		}
	}
	checkVectors(t, "testdata/permits.json", vectors)
}
