// Package features lists what every room of a server has beside the core.
package features

import (
	"github.com/baize/baize/intents"
	"github.com/baize/baize/internal/feature/clocks"
	"github.com/baize/baize/internal/feature/formulas"
	"github.com/baize/baize/internal/feature/notebook"
	"github.com/baize/baize/internal/feature/scripts"
	"github.com/baize/baize/internal/feature/turns"
	"github.com/baize/baize/internal/feature/voice"
)

// All returns the features as they are by default.
func All() []intents.Feature { return With(scripts.DefaultOptions()) }

// With returns the features, in the order in which their hooks run.
func With(options scripts.Options) []intents.Feature {
	return []intents.Feature{
		turns.Feature(),
		notebook.Feature(),
		clocks.Feature(),
		formulas.Feature(),
		voice.Feature(),
		scripts.Feature(options),
	}
}
