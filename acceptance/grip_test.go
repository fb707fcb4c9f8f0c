//go:build acceptance

package acceptance

import (
	"encoding/json"
	"testing"
)

func TestClusterKeepsABrowsersGrip(t *testing.T) {
	c := startCluster(t)
	var nodes []map[string]any
	for _, node := range c.nodes {
		nodes = append(nodes, map[string]any{"pid": node.cmd.Process.Pid, "metrics": node.metrics})
	}
	described, err := json.Marshal(map[string]any{"url": "http://" + c.address, "nodes": nodes})
	c.check(err)
	t.Log(c.output("../web", []string{"BAIZE_TEST_CLUSTER=" + string(described)}, "", "npm", "run", "acceptance", "--", "cluster.spec.ts"))
}
