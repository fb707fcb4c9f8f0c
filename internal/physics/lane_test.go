package physics

import (
	"runtime/debug"
	"testing"
)

func TestTheCollectorIsOffForACrowdedStepAlone(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(73))
	inLane(func() {
		if percent := debug.SetGCPercent(-1); percent != -1 {
			t.Errorf("GOGC is %d during the step", percent)
		}
	})
	if percent := debug.SetGCPercent(73); percent != 73 {
		t.Errorf("GOGC is %d after the step", percent)
	}
}
