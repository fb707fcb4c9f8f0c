//go:build acceptance && linux

package acceptance

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/baize/baize/host/client"
	"github.com/baize/baize/internal/net/link"
	"github.com/baize/baize/internal/net/wire"
)

const (
	refusalTime = 2 * time.Second
	// memoryCap is a hard limit, in KiB, on all that the server maps for writing.
	memoryCap = 1 << 20
)

// list writes count items between head and tail. Each # in item becomes its number.
func list(head, item string, count int, tail string) []byte {
	text := bytes.NewBufferString(head)
	before, after, numbered := strings.Cut(item, "#")
	for n := range count {
		text.WriteString(before)
		if numbered {
			fmt.Fprint(text, n, after)
		}
		text.WriteByte(',')
	}
	return append(text.Bytes()[:text.Len()-1], tail...)
}

// answerTo sends messages as a raw peer, and returns the first that comes back with a refusal.
func (p *process) answerTo(r madeRoom, messages ...string) string {
	l, err := link.Dial(p.soon(), visits{p, r}.socketURL(), wire.Hello{Name: "Raw"}, link.DialOptions{})
	if err != nil {
		return err.Error()
	}
	defer l.Close()
	for _, message := range append([]string{`{"type": "ready"}`}, messages...) {
		p.check(l.Send([]byte(message)))
	}
	for ctx := p.soon(); ; {
		message, err := l.Receive(ctx)
		p.check(err)
		if bytes.Contains(message.Data, []byte(`"reason"`)) {
			return string(message.Data)
		}
	}
}

func intentLine(seq int, intent client.Intent) string {
	data, _ := json.Marshal(map[string]any{"type": "intent", "seq": seq, "intent": intent})
	return string(data)
}

func setMetadata(size int) client.Intent {
	return client.Intent{"type": "set", "id": "board", "metadata": map[string]string{"a": strings.Repeat("a", size)}}
}

// refusesInTime checks that act's answer comes quickly and matches a pattern, whatever its commas.
func (p *process) refusesInTime(name, pattern string, act func() string) {
	p.Helper()
	start := time.Now()
	answer := act()
	took := time.Since(start).Round(time.Millisecond)
	if !regexp.MustCompile(pattern).MatchString(strings.ReplaceAll(answer, ",", "")) || took > refusalTime {
		p.Errorf("%s: after %v got %.300s, want %s", name, took, answer, pattern)
	}
	p.Logf("%s: %v: %.160s", name, took, strings.TrimSpace(answer))
}

func TestInputPastEachLimitIsRefusedQuicklyWhileARoomPlaysOn(t *testing.T) {
	p := newProcess(t, "--connections-per-address", "200", "--max-spectators", "60")
	p.prefix = []string{"sh", "-c", fmt.Sprintf(`ulimit -d %d && exec "$@"`, memoryCap), "sh"}
	beside := p.start().build(p.join(p.create().URL, "webrtc"), 20*time.Millisecond)

	const (
		entities = `{"entities": [`
		block    = `{"id": "b", "prefab": "block", `
		bag      = entities + `{"id": "b", "prefab": "bag", "contents": [`
		most     = 64<<20 - 100
	)
	for _, test := range []struct {
		name, pattern string
		body          func() []byte
	}{
		{"a scene's size", "^413.*64 MiB", func() []byte { return make([]byte, 65<<20) }},
		{"its nesting", "^4.*64", func() []byte {
			return []byte(entities + block + `"metadata": {"a": ` + strings.Repeat("[", 70) + strings.Repeat("]", 70) + "}}]}")
		}},
		{"nesting without end", "^4.*64", func() []byte { return append([]byte(entities), bytes.Repeat([]byte("["), most)...) }},
		{"entities", "^4.*10000", func() []byte { return list(entities, `{"id": "b#", "prefab": "block"}`, 10_001, "]}") }},
		{"millions of entities", "^4", func() []byte { return list(entities, `{}`, most/3, "]}") }},
		{"contents", "^4.*50000", func() []byte { return list(bag, `{"prefab": "chip"}`, 50_001, "]}]}") }},
		{"millions of contents", "^4", func() []byte { return list(bag, `{}`, most/3, "]}]}") }},
		{"millions of zones", "^4", func() []byte { return list(`{"entities": [], "zones": [`, `{}`, most/3, "]}") }},
		{"millions of metadata keys", "^4", func() []byte { return list(entities+block+`"metadata": {`, `"#":0`, most/12, "}}]}") }},
		{"metadata in a scene", "^4.*(4096|4 KiB)", func() []byte { return list(entities+block+`"metadata": {`, `"#":0`, 1000, "}}]}") }},
	} {
		body := test.body()
		p.refusesInTime(test.name, test.pattern, func() string { return fmt.Sprint(p.post(body)) })
	}
	p.refusesInTime("an upload without end", "^413.*64 MiB", func() string {
		zeros, err := os.Open("/dev/zero")
		p.check(err)
		defer zeros.Close()
		return fmt.Sprint(p.request(http.MethodPost, p.address+"/api/rooms", io.MultiReader(zeros), ""))
	})

	r := p.create()
	var flood []string
	for seq := range 1000 {
		flood = append(flood, intentLine(seq+1, setMetadata(seq)))
	}
	p.refusesInTime("an intent", `"limit".*(16384|16 KiB)`, func() string { return p.answerTo(r, intentLine(1, setMetadata(17<<10))) })
	p.refusesInTime("metadata", `"limit".*(4096|4 KiB)`, func() string { return p.answerTo(r, intentLine(1, setMetadata(5<<10))) })
	p.refusesInTime("a message that inflates", `"malformed".*65536`, func() string { return p.answerTo(r, strings.Repeat(" ", 50<<20)) })
	p.refusesInTime("intents a second", `"limit".*120`, func() string { return p.answerTo(r, flood...) })

	crowded := p.create()
	for watchers := 0; watchers < 60; {
		if p.join(crowded.URL, "websocket").Me().Seat == "" {
			watchers++
		}
	}
	p.refusesInTime("spectators", "60 spectators", func() string { return p.answerTo(crowded) })

	p.progress(4, beside)
	beside.finish()
	if beside.slowest > time.Second {
		t.Errorf("the room beside waited %v for a result", beside.slowest)
	}
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid))
	t.Logf("the room beside made %d changes, the slowest in %v; %s", beside.changes.Load(), beside.slowest, regexp.MustCompile(`VmHWM.*`).Find(status))
}

func TestTheCapsOfAServerAreNamed(t *testing.T) {
	p := newProcess(t, "--max-rooms", "2", "--max-stored-bytes", "64KiB", "--max-room-bytes", "64KiB", "--max-address-bytes", "64KiB", "--max-entities", "40", "--max-connections", "2").start()
	r := p.create()
	c := p.join(r.URL, "webrtc")
	spawnUntilRefused := func(c *client.Client, metadata int) string {
		for n := 0; ; n++ {
			intent := spawnBlock(n)
			intent["metadata"] = setMetadata(metadata)["metadata"]
			if result, err := c.Do(p.soon(), intent); err != nil {
				return string(result.JSON)
			}
		}
	}
	p.refusesInTime("entities", `"limit".*40`, func() string { return spawnUntilRefused(c, 0) })
	second := p.join(p.create().URL, "websocket")
	p.refusesInTime("rooms", `^4.*\b2\b`, func() string { return fmt.Sprint(p.post([]byte(`{"entities": []}`))) })
	p.refusesInTime("connections", "2 connections", func() string { return p.answerTo(r) })
	p.refusesInTime("stored bytes", "65536|64 KiB", func() string { return spawnUntilRefused(second, 4000) })

	// A full server still lets its players make room.
	for _, e := range c.Table().Entities {
		if e.Prefab == "block" {
			_, err := c.Do(p.soon(), client.Intent{"type": "delete", "id": e.ID})
			p.check(err)
		}
	}
}
