package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/baize/baize/host"
	"github.com/baize/baize/host/client"
	"github.com/baize/baize/internal/app/features"
	"github.com/baize/baize/internal/app/trial"
	"github.com/baize/baize/internal/physics/rigid"
	"github.com/baize/baize/internal/testing/roomtest"
	"github.com/baize/baize/room/catalog"
	"github.com/baize/baize/room/scene"
)

// counterScript is a life counter as games have them, with the empty handler of the editor's template.
const counterScript = `
function onLoad(saved)
  count = JSON.decode(saved).count
  for i, label in ipairs({"-", count, "+"}) do
    self.createButton({click_function = "add", function_owner = self, label = label, position = {i - 2, 0.6, 0}, width = 400, height = 400})
  end
end
function add() count = count + 1 self.editButton({index = 1, label = count}) end
function onSave() return JSON.encode({count = count}) end
function onCollisionEnter(info) touched = info.collision_object end
function onUpdate() end
`

// scriptedIdle counts the ticks that a room asks for. The host's own figure has only those of the physics.
func scriptedIdle(context.Context) ([]figure, error) {
	game, _ := catalog.Game("blackjack")
	for i := range 8 {
		game.Entities = append(game.Entities, scene.Entity{
			ID: fmt.Sprint("counter-", i), Prefab: "block", Placement: scene.Placement{Position: &scene.Vec3{float64(2*i - 7), 0.5, -5.2}},
			Scripted: scene.Scripted{Script: counterScript, ScriptState: `{"count": 20}`},
		})
	}
	world, err := roomtest.NewWorld()
	if err != nil {
		return nil, err
	}
	table, err := trial.Open(game, trial.Setup{Limits: host.DefaultLimits().PerRoom, Features: features.All(), World: world})
	if err != nil {
		return nil, err
	}
	defer table.Close()
	_, err = table.Join("white", true)
	err = errors.Join(err, table.Run(3*time.Second))
	ticks := 0.0
	for range 10 * rigid.TickRate {
		if table.Referee.Due() != 0 || table.Room.Busy() {
			ticks++
		}
		err = errors.Join(err, table.Run(time.Second/rigid.TickRate+1))
	}
	if table.Room.TableScripted().ScriptState == "" {
		err = errors.Join(err, errors.New("the scripts did not run"))
	}
	return []figure{{what: "ticks", baize: ticks, none: true}}, err
}

// largeSave is a save of about 4 MB: 200 counters, each with 8 kB of a script of its own, and 40 bags of 100 tiles.
func largeSave() []byte {
	type object = map[string]any
	piece := func(name string, n int) object {
		at := object{"posX": 3*(n%20) - 30, "posY": 1.5, "posZ": 3*(n/20%12) - 18, "scaleX": 1, "scaleY": 1, "scaleZ": 1}
		return object{"Name": name, "GUID": fmt.Sprintf("%06x", n), "Nickname": fmt.Sprint(name, " ", n), "Transform": at}
	}
	var objects []object
	for n := range 240 {
		o := piece("BlockSquare", n)
		if n < 200 {
			o["LuaScript"] = counterScript + strings.Repeat(fmt.Sprintf("function rule(a, b) if a > %d then return {a, b} end return a .. b end\n", n), 110)
			o["LuaScriptState"] = `{"count": 20}`
		} else {
			var tiles []object
			for i := range 100 {
				tile := piece("Custom_Tile", 100*n+i)
				tile["Description"], tile["CustomImage"] = strings.Repeat("A rule of the game. ", 15), object{"ImageURL": fmt.Sprint("http://example.com/", i, ".png")}
				tiles = append(tiles, tile)
			}
			o["Name"], o["ContainedObjects"] = "Bag", tiles
		}
		objects = append(objects, o)
	}
	return roomtest.JSON(object{"SaveName": "Large", "ObjectStates": objects})
}

// scriptedStart times the slowest of the saves in the folder BENCH_SAVES, or else one of our own making.
func scriptedStart(ctx context.Context) ([]figure, error) {
	saves := [][]byte{largeSave()}
	if folder := os.Getenv("BENCH_SAVES"); folder != "" {
		names, _ := filepath.Glob(filepath.Join(folder, "*.json")) // a bad pattern finds none
		if saves = nil; len(names) == 0 {
			return nil, fmt.Errorf("BENCH_SAVES is %q, which has no .json file", folder)
		}
		for _, name := range names {
			save, err := os.ReadFile(name)
			if err != nil {
				return nil, err
			}
			saves = append(saves, save)
		}
	}
	return withServer(ctx, &scene.Scene{}, func(s *server) ([]figure, error) {
		var slowest time.Duration
		for _, save := range saves {
			began := time.Now()
			if err := s.start(ctx, save); err != nil {
				return nil, err
			}
			slowest = max(slowest, time.Since(began))
		}
		return []figure{{what: "ms to the end of onLoad", baize: float64(slowest.Milliseconds()), most: 3000}}, nil
	})
}

// start uploads a save and joins its room. The first player is welcomed once every onLoad has returned.
func (s *server) start(ctx context.Context, save []byte) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.url+"/api/imports?name=save.json", bytes.NewReader(save))
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var created struct{ OwnerURL string }
	if err := json.NewDecoder(response.Body).Decode(&created); err != nil || created.OwnerURL == "" {
		return errors.Join(err, fmt.Errorf("the upload was answered with %s", response.Status))
	}
	c, err := client.Join(ctx, created.OwnerURL, client.Options{Name: "bench", Seat: "white", Transport: "websocket"})
	if err != nil {
		return err
	}
	defer c.Close()
	if err := c.Sync(ctx); err != nil {
		return err
	}
	for _, line := range c.Table().Log {
		if line.Key == "scripts.start-too-long" || line.Error && os.Getenv("BENCH_SAVES") == "" {
			return errors.New(line.Text)
		}
	}
	return nil
}
