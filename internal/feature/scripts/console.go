package scripts

import (
	"cmp"
	"errors"
	"maps"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/time/rate"

	"github.com/baize/baize/internal/feature/scripts/controls"
	"github.com/baize/baize/internal/lua"
	"github.com/baize/baize/internal/words"
	"github.com/baize/baize/room"
	"github.com/baize/baize/room/scene"
)

const (
	// longestLine is in characters.
	longestLine = 4000
	// So many messages may come at once from one script and from all, and so many errors. A tenth more may each second.
	scriptLines, roomLines, errorLines = 100, 500, 200
	// repeatPause is the milliseconds for which an error that nobody's press has caused is not told again.
	repeatPause = 60_000
	// mostRemembered bounds the notes, and the errors that are remembered.
	mostRemembered = 500
)

var owners = room.Readers{Private: true, Owners: true}

// allowance lets lines through at a rate.
type allowance struct{ limiter *rate.Limiter }

func newAllowance(lines int) allowance {
	return allowance{rate.NewLimiter(rate.Limit(lines/10), lines)}
}

func (a allowance) allows(now int64) bool { return a.limiter.AllowN(time.UnixMilli(now), 1) }

// console has the lines for the log. They wait here, since the act in which they are made may be refused.
type console struct {
	lines            []room.Line
	messages, faults allowance
	noted            map[string]bool
	// told has the room's time at which each error was last logged.
	told map[string]int64
	// pressing is whether a player has asked for what runs now.
	pressing bool
}

func newConsole() console {
	return console{messages: newAllowance(roomLines), faults: newAllowance(errorLines), noted: map[string]bool{}, told: map[string]int64{}}
}

func (rt *runtime) flushLines() {
	for _, line := range rt.lines {
		rt.room.AddLine(nil, line)
	}
	rt.lines = nil
}

func lineOf(readers room.Readers, s words.Sentence) room.Line {
	return room.Line{LogLine: scene.LogLine{Text: s.Text, Key: s.Key, Values: s.Values, Phrases: s.Phrases}, Readers: readers}
}

func errorLine(s words.Sentence) room.Line {
	line := lineOf(owners, s)
	line.Error = true
	return line
}

func logError(r *room.Room, s words.Sentence) { r.AddLine(nil, errorLine(s)) }

// clean makes a script's text fit to leave the program.
func clean(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }

// shortened returns clean text of at most so many characters.
func shortened(text string, most int) string {
	if len(text) <= most {
		return clean(text)
	}
	text = clean(text[:min(len(text), utf8.UTFMax*most)])
	if letters := []rune(text); len(letters) > most {
		return string(letters[:most-1]) + "…"
	}
	return text
}

// say logs a script's own message.
func (rt *runtime) say(readers room.Readers, text string, color *controls.Color, broadcast bool) {
	s := rt.caller()
	if !s.allows(rt.room.Now) || !rt.messages.allows(rt.room.Now) {
		rt.note(tooTalkative(s.title()))
		return
	}
	rt.lines = append(rt.lines, lineOf(readers, controls.Message(shortened(text, longestLine), color, broadcast)))
}

// note tells owners, once, of something that is no error.
func (rt *runtime) note(s words.Sentence) {
	if !rt.noted[s.Text] && len(rt.noted) < mostRemembered {
		rt.noted[s.Text] = true
		rt.lines = append(rt.lines, lineOf(owners, s))
	}
}

// report logs an error with the script and the line that it names, or else with the script that ran.
func (rt *runtime) report(s *script, err error) {
	problem, line, language := err.Error(), 0, "script"
	if fault, ok := errors.AsType[*lua.Error](err); ok {
		problem, line = fault.Message, fault.Line
		if fault.Env != nil {
			s = fault.Env.Host.(*script)
		}
	} else if fault, ok := errors.AsType[*controls.XMLError](err); ok {
		problem, line, language = fault.Problem, fault.Line, "ui"
	}
	problem = shortened(problem, longestLine)
	sentence := failed(s.title(), problem)
	if line > 0 && language == "ui" {
		sentence = xmlFailedAt(s.title(), line, problem)
	} else if line > 0 {
		sentence = failedAt(s.title(), line, problem)
	}
	sentence.Values["language"] = language
	rt.fail(s, sentence)
}

// fail logs an error of a script's.
func (rt *runtime) fail(s *script, sentence words.Sentence) {
	now := rt.room.Now
	if last, told := rt.told[sentence.Text]; told && now-last < repeatPause && !rt.pressing {
		return
	}
	if !rt.faults.allows(now) {
		rt.note(tooManyErrors)
		return
	}
	if len(rt.told) >= mostRemembered {
		clear(rt.told)
	}
	rt.told[sentence.Text] = now
	if s.object != rt.global {
		sentence.Values = maps.Collect(maps.All(sentence.Values))
		sentence.Values["guid"] = s.guid
	}
	rt.lines = append(rt.lines, errorLine(sentence))
}

// title names an object's script for owners. A piece that anyone may not know goes by its GUID (rule L4).
func (o *object) title() string {
	label := ""
	switch e := o.piece; {
	case o == o.rt.global:
		return "Global"
	case o.zone != nil:
		label = o.zone.Label
	case e != nil && o.alive() && e.SeenBy() == room.Everyone && (!e.TwoSided() || e.FaceKnownTo("")):
		label = cmp.Or(e.Label, e.Prefab)
	}
	if label == "" {
		return o.guid
	}
	return label + " (" + o.guid + ")"
}

var (
	book = words.NewBook("scripts.")
	// luaBook has what is said to a script's author, among names and errors that are English.
	luaBook = words.NewEnglishBook("scripts.")

	failed        = words.With2[string, string](luaBook, "failed", "Error in {script}: {problem}")
	failedAt      = words.With3[string, int, string](luaBook, "failed-at", "Error in {script}, line {line}: {problem}")
	xmlFailedAt   = words.With3[string, int, string](luaBook, "xml-failed-at", "Error in the XML of {script}, line {line}: {problem}")
	notSaved      = words.With2[string, string](luaBook, "not-saved", "The state of {script} could not be saved. {problem}")
	stopped       = words.With2[string, int](luaBook, "stopped", "{script} has overrun its budget {count} times, and is stopped until the scripts are loaded again.")
	startTooLong  = words.With1[float64](book, "start-too-long", "The scripts took more than {seconds} s to start, so some have not started.")
	tooManyEvents = words.With1[int](book, "too-many-events", "More than {limit} events are waiting for the scripts, so some are lost.")
	rolledBack    = words.With1[string](luaBook, "rolled-back", "The scripts' last changes were taken back, and they start again. {problem}")
	allStopped    = words.Plain(book, "all-stopped", "The scripts keep failing in that way, and are stopped until they are loaded again.")

	noEffect      = words.With1[string](luaBook, "no-effect", "{name} has no effect in Baize.")
	neverCalled   = words.With1[string](luaBook, "never-called", "{name} is never called in Baize.")
	noFunction    = words.With2[string, string](luaBook, "no-function", "{script} has no function {name:%.100q}, so nothing was called.")
	noSuchControl = words.With3[string, string, string](luaBook, "no-such-control", "{script} has called {name} for {control} that is not there, so nothing changed.")
	tooTalkative  = words.With1[string](luaBook, "too-talkative", "{script} prints too fast, so some of its messages are left out.")
	tooManyErrors = words.Plain(book, "too-many-errors", "The scripts fail too often, so some errors are left out.")

	allOff       = words.Plain(book, "off", "This server runs no scripts, so this game's buttons and automatic moves are missing.")
	notAnswering = words.Plain(book, "not-answering", "That control's script has been stopped. An owner can load the scripts again.")
	turnedAway   = words.Plain(book, "turned-away", "The game's script does not allow that.")
	notToTouch   = words.Plain(book, "not-to-touch", "The game's script keeps that piece out of play.")
	busy         = words.Plain(book, "busy", "The game's scripts are busy. Try again in a moment.")
	noControl    = words.Plain(book, "not-running", "There is no such control, since no script is running.")
)
