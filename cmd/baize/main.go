// Baize is a self-hosted 3D tabletop that friends join by a link.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
	"github.com/mattn/go-isatty"
	"github.com/rs/zerolog"
)

// version is set by the linker in a release.
var version string

// The exit codes.
const (
	exitFailure = 1
	exitUsage   = 2
)

type commands struct {
	LogLevel  string `default:"info" enum:"debug,info,warn,error" help:"The least that is logged: debug, info, warn or error."`
	LogFormat string `default:"text" enum:"text,json" help:"The form of the log on standard error: text or json."`

	PrintVersion kong.VersionFlag `name:"version" env:"-" help:"Print the version."`

	Serve   serveCommand   `cmd:"" help:"Run the server."`
	Bot     botCommand     `cmd:"" help:"Join a room as a headless player, driven by JSON lines."`
	Import  importCommand  `cmd:"" help:"Convert a Tabletop Simulator save, a spreadsheet, an image or a model to a scene."`
	Check   checkCommand   `cmd:"" help:"List what a server would refuse in a scene or a save, its warnings, and its scripts' errors."`
	Backup  backupCommand  `cmd:"" help:"Copy every room to one file, even while the server runs."`
	Restore restoreCommand `cmd:"" help:"Fill an empty data folder from a backup."`
	Copy    copyCommand    `cmd:"" help:"Copy every room of a data folder into an empty PostgreSQL database."`
	Admin   adminCommand   `cmd:"" help:"List and manage the rooms and the members of a running server."`
	Doctor  doctorCommand  `cmd:"" help:"Check the data folder, the ports and the certificate, given the flags of serve."`
	Health  healthCommand  `cmd:"" help:"Exit with 0 if the server on this machine is serving and can store changes."`
	Version versionCommand `cmd:"" help:"Print the version."`
}

// console is what a command may use of its process.
type console struct {
	in  io.Reader
	out io.Writer
	err io.Writer
	log zerolog.Logger
}

func main() {
	args := conceal(os.Args[1:])
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)
	os.Exit(run(ctx, args, os.Stdin, os.Stdout, os.Stderr))
}

func newParser(cli *commands, stdout, stderr io.Writer) *kong.Kong {
	return kong.Must(cli,
		kong.Name("baize"),
		kong.Description("A self-hosted 3D tabletop that friends join by a link. Start with: baize serve"),
		kong.DefaultEnvars("BAIZE"),
		kong.Writers(stdout, stderr),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Vars{"version": versionLine()},
		defaults(),
	)
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	if len(args) == 0 {
		args = []string{"--help"}
	}
	var cli commands
	command, err := newParser(&cli, stdout, stderr).Parse(args)
	if err == nil {
		err = checkVariables(command.Model)
	}
	if err != nil {
		fmt.Fprintf(stderr, "baize: %v\nSee baize --help.\n", err)
		return exitUsage
	}
	command.BindTo(ctx, (*context.Context)(nil))
	if err := command.Run(&console{in: stdin, out: stdout, err: stderr, log: cli.logger(stderr)}); err != nil {
		fmt.Fprintf(stderr, "baize: %v\n", err)
		return exitFailure
	}
	return 0
}

func (c *commands) logger(out io.Writer) zerolog.Logger {
	file, isFile := out.(*os.File)
	out = zerolog.SyncWriter(out)
	if c.LogFormat == "text" {
		out = zerolog.ConsoleWriter{Out: out, TimeFormat: time.DateTime, NoColor: !isFile || !isatty.IsTerminal(file.Fd())}
	}
	level, _ := zerolog.ParseLevel(c.LogLevel) // kong has checked it
	return zerolog.New(out).Level(level).With().Timestamp().Logger()
}

type versionCommand struct{}

func (versionCommand) Run(c *console) error {
	_, err := fmt.Fprintln(c.out, versionLine())
	return err
}

func versionLine() string { return "baize " + currentVersion() }

func currentVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "dev"
}
