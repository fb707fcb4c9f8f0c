package intake

import (
	"path"
	"slices"
	"strings"

	"github.com/baize/baize/internal/files/vtt"
	"github.com/baize/baize/room/scene"
)

var vttExtensions = []string{".dd2vtt", ".uvtt", ".df2vtt"}

func isVTT(name string, data []byte) bool {
	return slices.Contains(vttExtensions, strings.ToLower(path.Ext(name))) || vtt.Detect(data)
}

// vtt imports a Universal VTT map, under fog unless the options say otherwise.
func (j *job) vtt(name string, data []byte) error {
	err := vtt.Import(j.Result, data, title(name), func() ([]byte, error) {
		for _, extension := range []string{".png", ".jpg", ".jpeg", ".webp"} {
			if beside, found := j.files.Find(strings.TrimSuffix(name, path.Ext(name)) + extension); found {
				return j.files.Read(beside, j.Options.Limits.AssetBytes)
			}
		}
		return nil, nil
	})
	if err == nil && (j.Fog == nil || *j.Fog) {
		j.coverMaps()
	}
	return err
}

// coverMaps lays fog over each map, so that no player has seen it before the game master wants them to.
func (j *job) coverMaps() {
	for _, e := range j.Scene.Entities {
		if e.Prefab == "map" {
			j.Scene.Zones = append(j.Scene.Zones, scene.Zone{
				ID: "fog-" + e.ID, Kind: scene.Fog, Seats: []scene.Seat{},
				Position: scene.Vec3{e.Position[0], 1, e.Position[2]}, Size: scene.Vec3{e.Size[0], 2, e.Size[2]},
			})
		}
	}
	j.Scene.Seats = []scene.SeatLabel{{Seat: scene.Black, Label: "Game master"}, {Seat: "white"}, {Seat: "brown"}, {Seat: "pink"}, {Seat: "red"}, {Seat: "purple"}}
}
