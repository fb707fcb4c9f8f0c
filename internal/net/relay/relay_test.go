package relay

import (
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/baize/baize/internal/net/link"
	"github.com/baize/baize/internal/net/wire"
)

// ear is a call that keeps the frames that it is sent, by lane.
type ear struct {
	redundant bool
	lanes     [link.Lanes][]frame
	sources   map[uint32]int
}

func (e *ear) Lanes() int                { return link.Lanes }
func (e *ear) Redundancy() (uint8, bool) { return 111, e.redundant }

func (e *ear) Send(lane int, s link.Sound) {
	e.sources[s.Source]++
	if packet := (frame{s.Seq, s.Time, slices.Clone(s.Payload)}); s.Redundant {
		e.lanes[lane] = unpack(e.lanes[lane], packet)
	} else {
		e.lanes[lane] = append(e.lanes[lane], packet)
	}
}

func (e *ear) words() (text string) {
	for _, f := range slices.Concat(e.lanes[:]...) {
		text += string(f.data)
	}
	return text
}

// party is a relay whose players are named by their numbers, from 0.
type party struct {
	Relay
	lines []*Line
	ears  []*ear
	now   time.Time
}

func newParty(permits ...wire.Permit) *party {
	p := &party{now: time.Unix(1e9, 0)}
	p.allow(permits...)
	for n := range permits {
		p.lines, p.ears = append(p.lines, NewLine(fmt.Sprint(n))), append(p.ears, &ear{sources: map[uint32]int{}})
		p.Connect(p.lines[n], p.ears[n])
	}
	return p
}

func (p *party) allow(permits ...wire.Permit) {
	all := map[string]wire.Permit{}
	for n, permit := range permits {
		permit.Source = uint32(n)
		all[fmt.Sprint(n)] = permit
	}
	p.Allow(all)
}

// says sends a packet whose frames are the letters of a text, and whose last has the number seq.
func (p *party) says(player int, seq uint16, text string, level uint8) {
	var frames []frame
	for n := range text {
		number := seq - uint16(len(text)-1-n)
		frames = append(frames, frame{number, 960 * uint32(number+100), []byte{text[n]}})
	}
	p.lines[player].Speak(link.Sound{Seq: seq, Time: frames[len(frames)-1].time, Level: level, Redundant: true, Payload: pack(nil, 111, frames)}, p.now)
}

var (
	speaks = wire.Permit{Speaks: true}
	inTeam = wire.Permit{Speaks: true, Team: "Sun"}
	toTeam = wire.Permit{Speaks: true, Team: "Sun", ToTeam: true}
)

func TestWhoHears(t *testing.T) {
	for name, test := range map[string]struct {
		permits []wire.Permit
		want    []string
	}{
		"everyone but the speaker":                   {[]wire.Permit{speaks, speaks, {}}, []string{"", "a", "a"}},
		"nobody, if the speaker may not speak":       {[]wire.Permit{{}, speaks}, []string{"", ""}},
		"only the team":                              {[]wire.Permit{toTeam, inTeam, speaks, {Team: "Moon"}}, []string{"", "a", "", ""}},
		"nobody, if the speaker has lost their team": {[]wire.Permit{{Speaks: true, ToTeam: true}, speaks}, []string{"", ""}},
	} {
		t.Run(name, func(t *testing.T) {
			p := newParty(test.permits...)
			p.says(0, 1, "a", 30)
			for n, want := range test.want {
				if got := p.ears[n].words(); got != want {
					t.Errorf("player %d heard %q, want %q", n, got, want)
				}
			}
		})
	}
}

func TestRedundancy(t *testing.T) {
	for name, test := range map[string]struct {
		redundant bool
		want      string
	}{
		"a plain listener gets each frame once, a lost one too": {false, "abcd"},
		"a redundant listener gets two earlier frames again":    {true, "a" + "abc" + "bcd"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newParty(speaks, speaks)
			p.ears[1].redundant = test.redundant
			p.says(0, 65535, "a", 30)
			p.says(0, 1, "bc", 30)
			p.says(0, 0, "ab", 30)
			p.says(0, 2, "cd", 30)
			if got := p.ears[1].words(); got != test.want {
				t.Errorf("heard %q, want %q", got, test.want)
			}
		})
	}
}

func TestWhatWasSaidToATeamIsNotRepeatedToAll(t *testing.T) {
	p := newParty(toTeam, inTeam, speaks)
	p.ears[2].redundant = true
	p.says(0, 1, "a", 30)
	p.allow(inTeam, inTeam, speaks)
	p.says(0, 3, "bC", 30)
	p.says(0, 4, "CD", 30)
	if got := p.ears[2].words(); got != "C"+"CD" {
		t.Errorf("an opponent heard %q", got)
	}
}

func TestTheLoudestAreForwarded(t *testing.T) {
	p := newParty(slices.Repeat([]wire.Permit{speaks}, link.Lanes+3)...)
	listener := p.ears[0]
	talk := func(from uint16, level func(player int) int) []uint32 {
		for seq := from; seq < from+300; seq++ {
			clear(listener.sources)
			p.now = p.now.Add(20 * time.Millisecond)
			for n := 1; n < len(p.lines); n++ {
				p.says(n, seq+uint16(1000*n), "a", uint8(level(n)))
			}
		}
		return slices.Sorted(maps.Keys(listener.sources))
	}
	if got := talk(0, func(n int) int { return 110 - 10*n }); !slices.Equal(got, []uint32{3, 4, 5, 6, 7, 8, 9, 10}) {
		t.Errorf("heard %v, want the last eight", got)
	}
	if got := talk(300, func(n int) int { return 10 * n }); !slices.Equal(got, []uint32{1, 2, 3, 4, 5, 6, 7, 8}) {
		t.Errorf("heard %v, want the first eight", got)
	}
	for n, frames := range listener.lanes {
		for i := 1; i < len(frames); i++ {
			if frames[i].seq != frames[i-1].seq+1 || int32(frames[i].time-frames[i-1].time) <= 0 {
				t.Fatalf("lane %d goes from %v to %v", n, frames[i-1], frames[i])
			}
		}
	}
}

func TestALineIsDropped(t *testing.T) {
	for name, end := range map[string]func(*party){
		"when its player leaves voice": func(p *party) { p.allow(speaks) },
		"when its player calls again":  func(p *party) { p.Connect(NewLine("1"), &ear{sources: map[uint32]int{}}) },
		"once, however often it is asked": func(p *party) {
			p.Drop(p.lines[1])
			p.Drop(p.lines[1])
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newParty(speaks, speaks)
			end(p)
			<-p.lines[1].Dropped()
			p.says(0, 1, "a", 30)
			p.says(1, 1, "b", 30)
			if got := p.ears[0].words() + p.ears[1].words(); got != "" {
				t.Errorf("%q was heard", got)
			}
		})
	}
}

func FuzzUnpack(f *testing.F) {
	f.Add(pack(nil, 111, []frame{{1, 0, []byte("one")}, {2, 960, []byte("two")}}))
	f.Add([]byte{0xff, 0xff, 0xff, 0xff, 111})
	f.Fuzz(func(t *testing.T, payload []byte) {
		frames := unpack(nil, frame{7, 9600, payload})
		if len(frames) == 0 {
			return
		}
		again := unpack(nil, frame{7, 9600, pack(nil, 111, frames)})
		for n, got := range again {
			if want := frames[len(frames)-len(again)+n]; fmt.Sprint(got) != fmt.Sprint(want) {
				t.Fatalf("packed again, %v became %v", want, got)
			}
		}
	})
}
