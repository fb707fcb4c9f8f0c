//go:build acceptance

package acceptance

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/baize/baize/internal/files/asset"
	"github.com/baize/baize/internal/testing/arttest"
)

// largest returns a PNG with as many pixels as the default limit allows.
func largest(p *process, picture image.Image) []byte {
	var file bytes.Buffer
	p.check((&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture))
	return file.Bytes()
}

// distinct packs copies of a PNG that the server cannot take for one another, each with some bytes that it must keep.
func distinct(picture []byte, count, ballast int) []byte {
	var files []string
	for i := range count {
		noise := make([]byte, ballast+1)
		_, _ = rand.NewChaCha8([32]byte{byte(i), byte(count)}).Read(noise)
		files = append(files, fmt.Sprintf("%d.png", i), string(arttest.WithChunk(picture, "iCCP", string(noise))))
	}
	return arttest.Zip(files...)
}

func TestEightOfTheLargestImportsAtOnceFitInAGigabyte(t *testing.T) {
	p := newProcess(t)
	p.prefix = []string{"sh", "-c", fmt.Sprintf(`ulimit -d %d && exec "$@"`, memoryCap), "sh"}
	side := image.Rect(0, 0, 8192, 8192)
	shallow, deep := largest(p, image.NewNRGBA(side)), largest(p, image.NewNRGBA64(side))
	var grey bytes.Buffer
	p.check(jpeg.Encode(&grey, image.NewYCbCr(side, image.YCbCrSubsampleRatio420), nil))
	var terrain strings.Builder
	const across = 650
	for i := range across * across {
		fmt.Fprintf(&terrain, "v %d %d %d\n", i%across, i*i%7, i/across)
	}
	for i := 1; i < across*(across-1); i++ {
		fmt.Fprintf(&terrain, "f %d %d %d %d\n", i, i+1, i+across+1, i+across)
	}
	type upload struct {
		name string
		body []byte
	}
	var (
		six    = upload{"six.zip", distinct(shallow, 6, 0)}
		bits   = upload{"sixteen-bits.png", deep}
		full   = upload{"full.zip", distinct(shallow, 8, 30<<20)}
		tooBig = upload{"too-much.zip", distinct(arttest.WithChunk(arttest.Sheet(1, 1), "sRGB", strings.Repeat("0", 30<<20)), 30, 1<<20)}
		photo  = upload{"photo.jpg", grey.Bytes()}
		model  = upload{"terrain.obj", []byte(terrain.String())}
		cards  = upload{"cards.json", list(`{"entities": [{"id": "d", "prefab": "bag", "contents": [`, `{"prefab": "card", "text": "#`+strings.Repeat("x", 1200)+`"}`, 50_000, "]}]}")}
		sheet  = upload{"sheet.zip", arttest.Zip(asset.Name(deep)+".png", string(deep), "scene.json",
			`{"entities": [{"id": "a", "prefab": "card", "image": {"asset": "`+asset.Name(deep)+`", "columns": 10, "rows": 7}}]}`)}
	)
	beside := p.start().build(p.join(p.create().URL, "webrtc"), 20*time.Millisecond)
	for _, round := range [][]upload{
		{six, six, six, six, six, six, six, six},
		{bits, bits, bits, bits, bits, bits, bits, bits},
		{full, full, full, full, full, full, full, full},
		{sheet, photo, photo, full, tooBig, model, cards, cards},
	} {
		var uploads sync.WaitGroup
		statuses := make([]int, len(round))
		for i, u := range round {
			uploads.Go(func() {
				start := time.Now()
				response, err := http.Post("http://"+p.address+"/api/imports?name="+u.name, "", bytes.NewReader(u.body))
				if err != nil {
					t.Errorf("%s: %v", u.name, err)
					return
				}
				defer response.Body.Close()
				answer, _ := io.ReadAll(response.Body)
				statuses[i] = response.StatusCode
				if statuses[i] == http.StatusCreated {
					answer = nil
				} else if !regexp.MustCompile(`^(413.*limit of 640 MiB|503.*busy)`).MatchString(fmt.Sprint(statuses[i], string(answer))) {
					t.Errorf("%s was not clearly refused", u.name)
				}
				t.Logf("%s of %d MiB: %d after %.0f s %s", u.name, len(u.body)>>20, statuses[i], time.Since(start).Seconds(), bytes.TrimSpace(answer))
			})
		}
		uploads.Wait()
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid))
		t.Logf("so far %s", regexp.MustCompile(`Vm(HWM|Data).*`).FindAll(status, -1))
		if !strings.Contains(fmt.Sprint(statuses), strconv.Itoa(http.StatusCreated)) {
			t.Fatal("no import was done")
		}
	}
	p.progress(4, beside)
	beside.finish()
	t.Logf("the room beside made %d changes, the slowest in %v", beside.changes.Load(), beside.slowest)
	if beside.slowest > 3*time.Second {
		t.Error("the room beside did not play on")
	}
}
