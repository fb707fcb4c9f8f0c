package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/baize/baize/host"
	"github.com/baize/baize/internal/app/download"
	"github.com/baize/baize/internal/app/features"
	"github.com/baize/baize/internal/files/importers"
	"github.com/baize/baize/internal/files/intake"
)

type importCommand struct {
	File     string `arg:"" help:"A save, .ttsmod, spreadsheet, image, model, scene or ZIP, or a folder of them."`
	Out      string `short:"o" placeholder:"OUT" help:"Where to write: an archive with the art if it ends in .baize or .zip, and else JSON. JSON on standard output if left out."`
	Mods     string `type:"existingdir" placeholder:"DIR" help:"Tabletop Simulator's Mods folder, where a save's art is cached."`
	Download bool   `help:"Fetch the art that a save names and that is not at hand, from the public internet only."`
	As       string `placeholder:"KIND" help:"What images become: card, tile, hex, token, standee, board, map, book or die. For models: piece or terrain."`
	Columns  int    `placeholder:"N" help:"A map's cells across."`
	Grid     string `placeholder:"KIND" help:"A map's cells: square or hex."`
	Fog      *bool  `negatable:"" help:"Cover a map in fog. A Universal VTT map is unless you say otherwise."`

	fileLimitFlags `group:"Limits, as on the server"`
}

// open imports a file as a server with these limits would, and returns the warnings that its room would have.
func (f *fileLimitFlags) open(ctx context.Context, name string, options intake.Options) (*intake.FromDisk, []string, error) {
	limits, web := f.limits()
	rehearsal := host.NewRehearsal(limits, features.All())
	options.Limits, options.Vet = web.Files, rehearsal.Vet
	result, err := intake.ImportPath(name, options)
	if err != nil {
		return nil, nil, err
	}
	warnings, err := rehearsal.Import(ctx, result.Result)
	return result, warnings, err
}

func (i *importCommand) Run(ctx context.Context, c *console) (err error) {
	options := intake.Options{As: i.As, Columns: i.Columns, Grid: i.Grid, Fog: i.Fog}
	if i.Mods != "" {
		options.Mods, err = importers.OpenFolder(i.Mods)
		if err != nil {
			return err
		}
	}
	if i.Download {
		downloader := download.Downloader{FileBytes: int64(max(i.MaxAssetBytes, i.MaxPDFBytes)), TotalBytes: int64(i.MaxPackageBytes), Progress: c.err}
		options.Fetch = func(urls []string, done func(string, []byte, error)) { downloader.All(ctx, urls, done) }
	}
	result, warnings, err := i.open(ctx, i.File, options)
	if err == nil {
		err = result.CheckWritten()
	}
	if err == nil && result.Report.Missing > 0 {
		warnings = append(warnings, "Bring the missing art in a .ttsmod, or with --mods or --download.")
	}
	switch {
	case err != nil:
	case ctx.Err() != nil:
		err = context.Cause(ctx)
	case i.Out == "" || i.Out == "-":
		err = result.WriteScene(c.out)
	default:
		err = result.WritePath(i.Out)
	}
	if err == nil {
		_, err = fmt.Fprintln(c.err, strings.Join(append(result.Report.Lines(), warnings...), "\n"))
	}
	return err
}
