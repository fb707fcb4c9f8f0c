package main

import (
	"strings"
	"testing"
)

func TestAMisspeltVariableIsRefused(t *testing.T) {
	for name, meant := range map[string]string{
		"BAIZE_CREAT_KEY": "BAIZE_CREATE_KEY", "BAIZE_CREATEKEY": "BAIZE_CREATE_KEY", "BAIZE_DOMIAN": "BAIZE_DOMAIN",
		"BAIZE_Admin_Key": "BAIZE_ADMIN_KEY", "BAIZE_MAX_ROOM": "BAIZE_MAX_ROOMS",
		"BAIZE_PORT": "", "BAIZE_SERVICE_HOST": "", "BAIZE_PATH": "", "BAIZE_LINK": "", "CREATE_KEY": "",
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv(name, "a-secret")
			code, output := command(t, "", "version")
			if (code == exitUsage) != (meant != "") || !strings.Contains(output, meant) || strings.Contains(output, "a-secret") {
				t.Errorf("exit %d with %q", code, output)
			}
		})
	}
}
