//go:build acceptance

package acceptance

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// projects are a Go module and an npm project outside the checkout. Each is set up by the manual's
// own commands when it is first needed, and has all the samples in its language.
type projects struct {
	samples                []sample
	server                 string
	checkout               string
	goFolder, nodeFolder   string
	goIsBuilt, nodeIsBuilt bool
}

func newProjects(server *process, samples []sample) *projects {
	checkout, err := filepath.Abs("..")
	server.check(err)
	return &projects{samples: samples, server: server.address, checkout: checkout, goFolder: server.TempDir(), nodeFolder: server.TempDir()}
}

func (p *projects) sampleWith(text string) string {
	return p.samples[slices.IndexFunc(p.samples, func(s sample) bool { return strings.Contains(s.text, text) })].text
}

// onLoopback points a sample at the test's server.
func (p *projects) onLoopback(text string) string {
	return strings.ReplaceAll(text, "localhost:8080", p.server)
}

// goGivens declares what the Go samples take for granted, and runs the one that is asked for.
const goGivens = `package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"time"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/host/client/intent"
	"github.com/baize/baize/room/scene"
)

var (
	ctx     = context.Background()
	link    = os.Getenv("LINK")
	c       *client.Client
	packet  = []byte{0xf8, 0xff, 0xfe}
	samples = map[string]func() error{}
)

func record(player string, opus []byte) { fmt.Println(player, len(opus)) }

func main() {
	var err error
	if c, err = client.Join(ctx, link, client.Options{Name: "Given", Events: true}); err == nil {
		err = samples[os.Args[1]]()
	}
	if err != nil {
		log.Fatal(err)
	}
}
`

// goProgram returns a program that runs the sample which its argument names.
func (p *projects) goProgram(in *process) string {
	if !p.goIsBuilt {
		source := goGivens
		for _, s := range p.samples {
			if s.language == "go" {
				source += fmt.Sprintf("func init() { samples[%q] = func() error {\n//line %s.md:%d\n%sreturn nil } }\n", s.name(), s.page, s.line+1, p.onLoopback(s.text))
			}
		}
		in.write(filepath.Join(p.goFolder, "main.go"), source)
		in.write(filepath.Join(p.goFolder, "go.mod"), "module samples\n")
		env := []string{"CHECKOUT=" + p.checkout, "GOSUMDB=off", "GOPROXY=" + in.cachedModules()}
		in.output(p.goFolder, env, "", "bash", "-ec", p.sampleWith("go mod edit")+"go build")
		p.goIsBuilt = true
	}
	return filepath.Join(p.goFolder, "samples")
}

func (r *trial) runGo() {
	r.printed = r.output(r.dir, []string{"LINK=" + r.room.URL}, "", "timeout", "60", r.goProgram(r.process), r.name())
}

func (r *trial) getsTheGoSDK() {
	r.write(filepath.Join(r.dir, "go.mod"), "module samples\n")
	listed := r.output(r.dir, r.publish(r.dir), "", "bash", "-ec", r.text+"go list -deps "+module+"/host/client/intent")
	if !strings.Contains(listed, module+"/room/scene") {
		r.Errorf("the SDK has only these packages:\n%s", listed)
	}
}

// nodeGivens does for TypeScript what goGivens does. After the sample, it rolls a die and lets it land.
const nodeGivens = `import { Client } from "baize-sdk";

declare global {
  var link: string;
  var client: Client;
  var microphoneTrack: MediaStreamTrack;
  function draw(drawn: { id: string }): void;
  function play(tracks: MediaStreamTrack[]): void;
}
const link = process.env.LINK ?? "";
const given = new Client(link, { name: "Given" });
await given.connect();
Object.assign(globalThis, {
  link,
  client: given,
  microphoneTrack: null,
  draw: ({ id }: { id: string }) => console.log("drew", id),
  requestAnimationFrame: (frame: (now: number) => void) => setTimeout(() => frame(performance.now()), 16),
});
await import("./" + process.argv[2] + ".js");
await given.send({ type: "roll", id: "other-die" });
await given.sync(true);
process.exit();
`

// nodeProject returns a folder in which givens.js runs the sample that its argument names.
func (p *projects) nodeProject(in *process) string {
	if !p.nodeIsBuilt {
		tools := filepath.Join(p.checkout, "web/node_modules")
		files := map[string]string{"package.json": "{}", "givens.ts": nodeGivens, "tsconfig.json": fmt.Sprintf(
			`{"compilerOptions": {"strict": true, "module": "nodenext", "skipLibCheck": true, "types": ["node"], "typeRoots": [%q]}}`, tools+"/@types")}
		for _, s := range p.samples {
			if s.language == "ts" {
				files[s.name()+".ts"] = p.onLoopback(s.text)
			}
		}
		for name, text := range files {
			in.write(filepath.Join(p.nodeFolder, name), text)
		}
		env := []string{"CHECKOUT=" + p.checkout, "npm_config_offline=true", "npm_config_audit=false", "npm_config_update_notifier=false"}
		in.output(p.nodeFolder, env, "", "bash", "-ec", p.sampleWith("npm pack"))
		in.output(p.nodeFolder, nil, "", "node", tools+"/typescript/bin/tsc")
		p.nodeIsBuilt = true
	}
	return p.nodeFolder
}

func (r *trial) runTypeScript() {
	r.printed = r.output(r.nodeProject(r.process), []string{"LINK=" + r.room.URL}, "", "timeout", "60", "node", "--experimental-websocket", "givens.js", r.name())
}

var hostOfURL = regexp.MustCompile(`://(?:[^/@\s]*@)?([^/:\s]+)`)

func (r *trial) runShell() { r.shell(r.onLoopback(r.text)) }

func (r *trial) shell(script string) {
	r.Helper()
	if strings.Contains(script, "baize serve") {
		r.Fatal("this sample would listen on every address, and never end: give it a case")
	}
	if strings.Contains(script, "docker ") {
		r.Fatal("this sample would change this machine's containers: give it a case")
	}
	for _, match := range hostOfURL.FindAllStringSubmatch(script, -1) {
		if match[1] != "127.0.0.1" {
			r.Fatalf("this sample would call %s: give it a case", match[1])
		}
	}
	env := []string{"PATH=" + r.path(), "HOME=" + r.dir, "CURL_HOME=" + r.dir, "LINK=" + r.room.URL, "ID=" + r.room.ID, "OWNER_TOKEN=" + r.room.OwnerToken}
	r.printed = r.output(r.dir, env, "", "timeout", "120", "bash", "-eo", "pipefail", "-c", script)
	if strings.Contains(r.printed, `"ok":false`) {
		r.Errorf("something was refused:\n%s", r.printed)
	}
}

// path is a PATH that has baize, and the programs of the tests' PostgreSQL.
func (r *trial) path() string {
	binary, err := filepath.Abs(baizeBinary())
	r.check(err)
	folder := r.TempDir()
	r.check(os.Symlink(binary, filepath.Join(folder, "baize")))
	return strings.Join(slices.DeleteFunc([]string{folder, os.Getenv("POSTGRES_BIN"), os.Getenv("PATH")}, func(s string) bool { return s == "" }), ":")
}

func (r *trial) unpacksTheVectors() {
	if _, err := exec.LookPath("python3"); err != nil {
		r.Skip("needs Python")
	}
	const harness = `import base64, json, math, sys
vectors = json.load(open("../internal/net/wire/testdata/poses.json"))
for vector in vectors:
    first = vector["run"].setdefault("first", 0)
    update = {"poses": [vector["run"]], "entities": [{} for _ in range(first + vector["run"]["count"])]}
    exec(sys.argv[1])
    for got, want in zip(update["entities"][first:], vector["poses"]):
        print(all(math.dist(got[part], want[part]) < 1e-9 for part in want), end=" ")`
	r.printed = r.output(".", os.Environ(), "", "python3", "-c", harness, r.text)
	prints(`^(True ){7,}$`)(r)
}

func (r *trial) madeItsImports() {
	r.shell(r.onLoopback("for file in game.baize spells.json; do curl -F file=@$file http://localhost:8080/api/imports; done"))
	prints(`(?s)"pieces":1.*"cards":5`)(r)
}
