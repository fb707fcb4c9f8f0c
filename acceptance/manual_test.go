//go:build acceptance

package acceptance

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/internal/testing/arttest"
	"github.com/baize/baize/room/scene"
)

// sample is a block of code in the manual. One that names no language is a transcript or pseudocode.
type sample struct {
	page, language, text string
	line                 int
}

// name is also the sample's name in the program that is made of it.
func (s sample) name() string {
	return fmt.Sprintf("%s_%d", strings.ReplaceAll(s.page, "-", "_"), s.line)
}

var codeBlock = regexp.MustCompile("(?ms)^ *```(\\w*)\n(.*?)^ *```")

func samplesOfTheManual(t *testing.T) (samples []sample) {
	pages, _ := filepath.Glob("../docs/manual/*.md")
	for _, page := range pages {
		data, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		text := string(data)
		for _, at := range codeBlock.FindAllStringSubmatchIndex(text, -1) {
			if at[2] < at[3] {
				name := strings.TrimSuffix(filepath.Base(page), ".md")
				samples = append(samples, sample{name, text[at[2]:at[3]], text[at[4]:at[5]], 1 + strings.Count(text[:at[0]], "\n")})
			}
		}
	}
	return samples
}

// sampleTable has every piece that a sample names.
const sampleTable = `{"entities": [
	{"id": "pawn", "prefab": "pawn", "position": [0, 0.425, 0], "color": "#112233"},
	{"id": "die", "prefab": "d6", "position": [-3, 0.2, 0]},
	{"id": "other-die", "prefab": "d6", "position": [-3, 0.2, 3]},
	{"id": "windmill", "prefab": "block", "position": [6, 0.5, -4]},
	{"id": "block", "prefab": "block", "position": [-6, 0.5, -4], "locked": true},
	{"id": "scores", "prefab": "note", "position": [6, 0.01, 4]},
	{"id": "deck", "prefab": "deck", "position": [0, 0.01, -4], "faceUp": false,
	 "contents": [{"prefab": "card", "face": "AS"}, {"prefab": "card", "face": "2S"}, {"prefab": "card", "face": "3S"}]}]}`

// sampleFiles has every file that a sample names.
var sampleFiles = map[string]string{
	".curlrc":    "fail\nsilent\nshow-error\n",
	"spells.csv": "name,count,type,cost\nFireball,3,spell,2\nShield,2,spell,1\n",
	"cave.png":   string(arttest.PNG(96, 64, 90, 255)),
	"knight.bin": "\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00" + "\x00\x00\x80\x3f\x00\x00\x00\x00\x00\x00\x00\x00" + "\x00\x00\x00\x00\x00\x00\x80\x3f\x00\x00\x80\x3f",
	"knight.gltf": `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 1]}],
		"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "knight.bin", "byteLength": 36}]}`,
	"TS_Save_12.json": `{"SaveName": "Dice", "ObjectStates": [{"Name": "Die_6", "Transform": {"posY": 1, "scaleX": 1, "scaleY": 1, "scaleZ": 1}}]}`,
	"Documents/My Games/Tabletop Simulator/Mods/Images/unused.png": string(arttest.PNG(4, 4, 0, 255)),
}

// trial is one sample's run, with a room and a folder of its own. Ada owns the room.
type trial struct {
	*process
	sample
	room madeRoom
	ada  *client.Client
	dir  string
	*projects
	// printed is what the sample wrote, if it is a program.
	printed string
}

// A case is for the samples that have some text. It runs them its own way, or checks what they did.
// A sample that has no case is run by its language's rule, and must not fail.
type sampleCase struct {
	has        string
	run, check func(*trial)
}

var sampleCases = []sampleCase{
	{has: "go get github.com", run: (*trial).getsTheGoSDK},
	{has: "go mod edit", run: func(r *trial) { r.goProgram(r.process) }},
	{has: "npm pack", run: func(r *trial) { r.nodeProject(r.process) }},
	{has: `intent.Grab{ID: "pawn"}`, check: pawn(func(e client.Entity) bool { return e.World.Position[0] > 1.9 && e.HeldBy == "" })},
	{has: "intent.Draw", check: prints("drew 2")},
	{has: "intent.Set", check: pawn(func(e client.Entity) bool { return e.Label == "Ada" && e.Color == "" })},
	{has: "server.CreateRoom", check: prints("5 cards at http")},
	{has: "c.Past(", check: prints(`[1-9]\d* entities at`)},
	{has: `type: "roll"`, check: prints("Ada\n")},
	{has: `type: "roll"`, check: logs("Robot rolled")},
	{has: "new Motion", check: prints("drew other-die")},
	{has: "client.past(", check: prints(`^\d{13} [1-9]`)},
	{has: "new Voice", check: prints("off There is no WebRTC here.")},
	{has: `"text": "Hello"`, check: logs("Hello")},
	{has: "> room.baize", check: prints(`(?s)ownerToken.*"report"`)},
	{has: "cave.png", check: prints(`(?s)"models":1.*"images":1`)},
	{has: `{"game": "go"}`, check: prints(`(?s)"kept".*"report"`)},
	{has: "> spells.json", check: (*trial).madeItsImports},
	{has: "Ember Fox", check: prints("^5 cards")},
	{has: "Fireball,3", check: prints("^5 cards")},
	{has: `"tintBy"`, run: (*trial).isATemplate},
	{has: "def numbers", run: (*trial).unpacksTheVectors},
	{has: `"rolled-many"`, run: (*trial).isTheLineOfARoll},
	{has: `"is-locked"`, run: (*trial).isTheRefusalOfAGrab},
	{has: `"kind": "moved"`, run: (*trial).isTheEventOfAMove},
	{has: `"for": ["rolled"]`, check: prints(`"kind":"rolled"`)},
	{has: "disk is full", run: (*trial).isTheHealthOfAFullDisk},
	{has: "function hurt", run: (*trial).countsDown},
	{has: "BAIZE_DATABASE=", run: (*trial).startsANode},
	{has: "BAIZE_ADMIN_KEY=", run: (*trial).opensTheAdmin},
	{has: "baize copy", run: (*trial).copiesTheRooms},
	{has: "pg_dump", run: (*trial).dumpsAndRestores},
	{has: "docker compose up -d    #", run: (*trial).composesUp},
	{has: "docker compose run", run: (*trial).composesABackup},
	{has: "git pull", run: (*trial).composesAnUpgrade},
	{has: "cd examples/cluster", run: (*trial).composesACluster},
}

var byLanguage = map[string]func(*trial){
	"go": (*trial).runGo, "ts": (*trial).runTypeScript, "sh": (*trial).runShell,
	"json": (*trial).sendJSON, "csv": (*trial).importSheet, "nginx": (*trial).proxies, "yaml": (*trial).overridesCompose,
}

func TestEverySampleInTheManualRuns(t *testing.T) {
	samples := samplesOfTheManual(t)
	for _, c := range sampleCases {
		if !slices.ContainsFunc(samples, func(s sample) bool { return strings.Contains(s.text, c.has) }) {
			t.Errorf("no sample has %q any longer", c.has)
		}
	}
	server := newProcess(t, "--rate-limit", "off").start()
	projects := newProjects(server, samples)
	for _, s := range samples {
		t.Run(s.name(), func(t *testing.T) {
			r := newTrial(&process{T: t, address: server.address}, s)
			r.projects = projects
			run, checks := byLanguage[s.language], []func(*trial){}
			for _, c := range sampleCases {
				switch {
				case !strings.Contains(s.text, c.has):
				case c.run != nil:
					run = c.run
				default:
					checks = append(checks, c.check)
				}
			}
			if run == nil {
				t.Fatalf("nothing runs this sample in %s: give it a case", s.language)
			}
			run(r)
			for _, check := range checks {
				check(r)
			}
		})
	}
}

func newTrial(p *process, s sample) *trial {
	r := &trial{process: p, sample: s, dir: p.TempDir()}
	r.open(sampleTable)
	for name, content := range sampleFiles {
		p.write(filepath.Join(r.dir, name), content)
	}
	_, archive := p.request(http.MethodGet, p.address+"/api/rooms/"+r.room.ID+"/archive", nil, r.room.OwnerToken)
	p.write(filepath.Join(r.dir, "room.baize"), archive)
	return r
}

// open makes a room of a scene that must need no warning, and seats Ada there.
func (r *trial) open(table any) {
	r.Helper()
	room, err := client.Server{URL: "http://" + r.address}.CreateRoom(r.soon(), table)
	if r.check(err); len(room.Warnings) > 0 {
		r.Fatalf("the scene has the warnings %q", room.Warnings)
	}
	r.room, r.ada = madeRoom{room.ID, room.URL, room.OwnerURL, room.OwnerToken}, r.join(room.OwnerURL, "websocket")
}

func (r *trial) do(intent any) client.Result {
	r.Helper()
	result, err := r.ada.Do(r.soon(), intent)
	r.check(err)
	return result
}

func (p *process) write(name, content string) {
	p.Helper()
	p.check(os.MkdirAll(filepath.Dir(name), 0o700))
	p.check(os.WriteFile(name, []byte(content), 0o600))
}

func prints(pattern string) func(*trial) {
	return func(r *trial) {
		if !regexp.MustCompile(pattern).MatchString(r.printed) {
			r.Errorf("it printed %q, which lacks %q", r.printed, pattern)
		}
	}
}

func logs(text string) func(*trial) {
	return func(r *trial) {
		r.logged(func(line scene.LogLine) bool { return strings.Contains(line.Text, text) })
	}
}

func (r *trial) logged(wanted func(scene.LogLine) bool) (line scene.LogLine) {
	r.Helper()
	r.until(30*time.Second, func() error {
		log := r.ada.Table().Log
		if at := slices.IndexFunc(log, wanted); at >= 0 {
			line = log[at]
			return nil
		}
		text, _ := json.Marshal(log)
		return fmt.Errorf("the log has only %s", text)
	})
	return line
}

func pawn(wanted func(client.Entity) bool) func(*trial) {
	return func(r *trial) {
		r.check(r.ada.Settle(r.soon()))
		if e, _ := r.ada.Entity("pawn"); !wanted(e) {
			r.Errorf("the pawn is %+v", e)
		}
	}
}
