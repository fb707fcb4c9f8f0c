// Package features lists what every room of a server has beside the core.
package features

import "github.com/baize/baize/intents"

// All returns the features, in the order in which their hooks run.
func All() []intents.Feature {
	return []intents.Feature{}
}
