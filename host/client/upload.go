package client

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/baize/baize/internal/net/routes"
)

// Upload is what to import: saves, archives, spreadsheets, decklists, images and models.
type Upload struct {
	// Paths name files and folders on the disk. A folder goes with all in it that is not hidden.
	Paths []string
	// Files are sent as well.
	Files []File
	// As says what images or models become, such as "map". By default they are cards and pieces.
	As string
	// Columns is how many cells a map has across, and Grid is "square" or "hex".
	Columns int
	Grid    string
	// Fog says whether a map comes under fog. By default only a Universal VTT map does.
	Fog *bool
	// X and Z are where the pieces go, on a table that is already there.
	X, Z float64
	// Update has, for each spreadsheet that such a table knows by name, the id of the deck to update or "new".
	Update []string
}

// File is a file that need not be on the disk.
type File struct {
	// Name has the file's extension, and any folders by which other files refer to it.
	Name    string
	Content io.Reader
}

// Imported is what an import added to a table.
type Imported struct {
	IDs      []string `json:"ids"`
	Warnings []string `json:"warnings"`
	Report   Report   `json:"report"`
}

// Import makes a room of files. A refusal is an *HTTPError.
func (s Server) Import(ctx context.Context, upload Upload) (Room, error) {
	var room Room
	err := upload.send(ctx, s.routes(), "/api/imports", s.CreateKey, &room)
	return room, err
}

// Import adds files to the table, as this player. When it returns, the replica has the new pieces. A
// refusal is an *HTTPError. Unlike an intent, it is not sent again if the connection drops.
func (c *Client) Import(ctx context.Context, upload Upload) (Imported, error) {
	var imported Imported
	if err := upload.send(ctx, c.routes, "/imports", c.Token(), &imported); err != nil {
		return Imported{}, err
	}
	return imported, c.Sync(ctx)
}

// send streams the files as a form, so that a large one is never in memory.
func (u Upload) send(ctx context.Context, to routes.Under, route, token string, answer any) error {
	onDisk, err := listFiles(u.Paths)
	if err != nil {
		return err
	}
	if len(onDisk)+len(u.Files) == 0 {
		return errors.New("the upload has no files")
	}
	for _, file := range u.Files {
		if file.Name == "" || file.Content == nil {
			return errors.New("each file of an upload needs a name and a content")
		}
	}
	body, pipe := io.Pipe()
	defer body.Close()
	form := multipart.NewWriter(pipe)
	go func() { pipe.CloseWithError(writeForm(form, onDisk, u.Files)) }()
	return to.Call(ctx, http.MethodPost, route+"?"+u.query().Encode(), token, form.FormDataContentType(), body, answer)
}

func (u Upload) query() url.Values {
	query := url.Values{"update": u.Update}
	for name, value := range map[string]any{"as": u.As, "grid": u.Grid, "columns": u.Columns, "x": u.X, "z": u.Z} {
		if text := fmt.Sprint(value); text != "" && text != "0" {
			query.Set(name, text)
		}
	}
	if u.Fog != nil {
		query.Set("fog", fmt.Sprint(*u.Fog))
	}
	return query
}

// diskFile has a file's name in the upload, which tells nothing of the folders above what was asked for.
type diskFile struct{ name, path string }

func listFiles(paths []string) ([]diskFile, error) {
	var files []diskFile
	for _, root := range paths {
		info, err := os.Stat(root)
		if err != nil {
			return nil, err
		}
		absolute, err := filepath.Abs(root)
		if err != nil {
			return nil, err
		}
		if !info.IsDir() {
			files = append(files, diskFile{filepath.Base(absolute), root})
			continue
		}
		err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
			switch hidden := name != "." && strings.HasPrefix(path.Base(name), "."); {
			case err != nil:
				return fmt.Errorf("in %s: %w", root, err)
			case hidden && entry.IsDir():
				return fs.SkipDir
			case !hidden && entry.Type().IsRegular():
				files = append(files, diskFile{path.Join(filepath.Base(absolute), name), filepath.Join(root, name)})
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

func writeForm(form *multipart.Writer, onDisk []diskFile, others []File) error {
	write := func(file File) error {
		part, err := form.CreateFormFile("file", file.Name)
		if err == nil {
			_, err = io.Copy(part, file.Content)
		}
		if err != nil {
			return fmt.Errorf("sending %s: %w", file.Name, err)
		}
		return nil
	}
	for _, file := range onDisk {
		content, err := os.Open(file.path)
		if err != nil {
			return err
		}
		if err := errors.Join(write(File{file.name, content}), content.Close()); err != nil {
			return err
		}
	}
	for _, file := range others {
		if err := write(file); err != nil {
			return err
		}
	}
	return form.Close()
}
