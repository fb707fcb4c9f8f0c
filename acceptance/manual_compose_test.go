//go:build acceptance

package acceptance

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// composes runs a script in which `docker compose` is the Compose of besideCompose.
func (r *trial) composes(clone, script string) string {
	r.Helper()
	return r.output(clone, nil, "", "timeout", "900", "bash", "-eo", "pipefail", "-c", `docker() { docker-$1 "${@:2}"; }`+"\n"+script)
}

func (r *trial) composesUp() {
	r.besideCompose(func(clone string) {
		r.composes(clone, "docker compose down -v\n"+r.text)
		r.awaitContainer(clone)
		r.hostsAGame()
	})
}

func (r *trial) composesABackup() {
	r.besideCompose(func(clone string) {
		room := r.create()
		backUp, restore, _ := strings.Cut(r.text, "\n")
		r.composes(clone, backUp+"\ndocker compose down -v\n"+restore+"\ndocker compose up -d")
		r.awaitContainer(clone)
		r.saved(room)
	})
}

func (r *trial) composesAnUpgrade() {
	r.besideCompose(func(clone string) {
		room := r.create()
		r.composes(clone, "(cd ../origin && sed -i s/VERSION=dev/VERSION=next/ Dockerfile && "+commit+")\n"+r.text)
		r.awaitContainer(clone)
		if version := r.composes(clone, "docker compose exec -T baize baize --version"); !strings.Contains(version, "next") {
			r.Errorf("the container runs %s", version)
		}
		r.saved(room)
	})
}

// standIns has the cluster run this machine's nginx and PostgreSQL, since a test reaches no registry.
const standIns = `
x-host: &host
  image: localhost/stand-in
  pull_policy: never
  volumes: ["/usr:/usr:ro", "/usr/lib:/lib:ro", "/usr/lib64:/lib64:ro", "/etc/passwd:/etc/passwd:ro", "/etc/group:/etc/group:ro"]
services:
  proxy:
    <<: *host
    entrypoint: [sh, -ec, "mkdir -p /var/lib/nginx; echo 'user root; daemon off; events {} http { include /etc/nginx/conf.d/*; }' >/nginx.conf; exec %s -e stderr -c /nginx.conf -g 'pid /pid;'"]
  postgres:
    <<: *host
    user: nobody
    environment: { PATH: "%s:/bin" }
    entrypoint: [sh, -ec, "cd /tmp; echo $$POSTGRES_PASSWORD >secret; initdb -D data -U baize -A scram-sha-256 --pwfile secret --no-locale -E UTF8 -N;
      echo host all all all scram-sha-256 >>data/pg_hba.conf; echo create database baize | postgres --single -D data postgres; exec postgres -D data -h '*' -k /tmp"]
`

func (r *trial) composesACluster() {
	nginx, err := exec.LookPath("nginx")
	if err != nil {
		r.Skip("needs nginx")
	}
	initdb, err := filepath.EvalSymlinks(filepath.Join(os.Getenv("POSTGRES_BIN"), "initdb"))
	r.check(err)
	r.besideCompose(func(clone string) {
		r.write(filepath.Join(clone, "examples/cluster/docker-compose.override.yml"), fmt.Sprintf(standIns, nginx, filepath.Dir(initdb)))
		defer r.composes(clone, "cd examples/cluster; docker compose logs --tail 20 >&2; docker compose down -v -t 5")
		// Podman leaves health checks to systemd, which is not there.
		checks := exec.CommandContext(r.Context(), "sh", "-c", `while sleep 1; do podman --url "$DOCKER_HOST" healthcheck run baize-cluster-postgres-1; done`)
		r.check(checks.Start())
		r.composes(clone, "docker compose down -v\n"+strings.ReplaceAll(r.text, "table.example.com", "192.0.2.1"))
		r.until(2*time.Minute, func() error {
			return exec.CommandContext(r.soon(), "curl", "-f", r.address+"/healthz").Run()
		})
		r.hostsAGame()
	})
}
