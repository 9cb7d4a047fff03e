package release

import "path"

// Asset is one file of a release. A client fills in what its repository lists, and reading the file adds the rest.
// A zip that has been read becomes one Asset for each plugin that it holds.
type Asset struct {
	// FileName is empty where the repository does not give it, as with a link to another site.
	FileName string
	// Primary is true if the repository marks the file as the main one, or has only one to a release.
	Primary bool
	// File lacks its hash and size until it has been read, where the repository gives none.
	File File
	// WeakHash is sha1:<hex> or md5:<hex>, from a repository that gives nothing better. It is checked when the
	// file is read, and the lock gets the SHA-256 of those bytes.
	WeakHash string
	// Mirror is another address, whose copy may be of another release. It is tried only if File fails.
	Mirror string

	// Entry is the jar within File, if that is a zip.
	Entry Entry
	// Jar is nil until the file has been read, and if it has a Problem.
	Jar *Jar
	// Problem says why the file is no usable plugin: a web page, a wrong checksum, a jar for a proxy.
	Problem string
	// OtherArchive means that the file came whole and is something other than a plugin. The plugin may then be
	// another file of the release, which a broken download is no reason to think.
	OtherArchive bool
}

// Unread reports whether the file has yet to be read.
func (a *Asset) Unread() bool { return a.Jar == nil && a.Problem == "" }

// JarName is the name of the file that would be installed, as far as that is known.
func (a *Asset) JarName() string {
	if a.Entry.Path != "" {
		return path.Base(a.Entry.Path)
	}
	return a.FileName
}

// JarHash is the hash of the file that would be installed, or empty if that is not known.
func (a *Asset) JarHash() string { return a.Entry.HashOr(a.File) }

// Holding returns the file with what was found in another copy of the same bytes.
func (a *Asset) Holding(read *Asset) Asset {
	holding := *a
	holding.File.Size, holding.Entry, holding.Jar = read.File.Size, read.Entry, read.Jar
	return holding
}

// File is something to download.
type File struct {
	URL string `json:"url"`
	// Hash is sha256:<hex> or sha512:<hex>.
	Hash string `json:"hash"`
	Size int64  `json:"size,omitempty"`
	// Accept is the media type to ask for, where the address also serves something else.
	Accept string `json:"accept,omitempty"`
}

// Entry is a jar within a zip. The zero value stands for a download that is the jar itself.
type Entry struct {
	Path string `json:"path"`
	// Hash and Size are those of the jar, unpacked.
	Hash string `json:"hash"`
	Size int64  `json:"size"`
}

// HashOr returns the hash of the jar that comes of a download.
func (e Entry) HashOr(download File) string {
	if e.Path == "" {
		return download.Hash
	}
	return e.Hash
}
