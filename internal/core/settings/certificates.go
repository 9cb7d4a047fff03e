package settings

import (
	"crypto/x509"
	"encoding/pem"
	"errors"
	"io/fs"
	"os"
	"strings"
)

// maxBundleSize leaves room for a lock beside the bundle in a Secret.
const maxBundleSize = 512 << 10

// certificates reads PEM from a variable, or from the file that it names. Only certificates are kept, since
// the result goes to every server's namespace and a file made for a server may hold its private key too.
func (p *parser) certificates(name string) string {
	text := []byte(p.values[name])
	if len(text) == 0 {
		return ""
	}
	if !strings.Contains(p.values[name], "-----BEGIN") {
		var err error
		if text, err = os.ReadFile(p.values[name]); err != nil {
			// The value is left out: it could be a key in another encoding.
			if failed, ok := errors.AsType[*fs.PathError](err); ok {
				err = failed.Err
			}
			p.fail(name, "is neither PEM text nor a file that can be read (%v); give the certificates, or the path of a file that holds them", err)
			return ""
		}
	}
	var bundle []byte
	count := 0
	for block, rest := pem.Decode(text); block != nil; block, rest = pem.Decode(rest) {
		if block.Type != "CERTIFICATE" {
			continue
		}
		count++
		if _, err := x509.ParseCertificate(block.Bytes); err != nil {
			p.fail(name, "certificate %d cannot be used (%v); remove it, or export it again", count, err)
		}
		bundle = append(bundle, pem.EncodeToMemory(&pem.Block{Type: block.Type, Bytes: block.Bytes})...)
	}
	switch {
	case count == 0:
		p.fail(name, "holds no certificate; it needs PEM blocks that start with a line -----BEGIN CERTIFICATE-----, with their line breaks")
	case len(bundle) > maxBundleSize:
		p.fail(name, "is larger than %d KiB; leave out the public authorities, which are trusted already", maxBundleSize>>10)
	}
	return string(bundle)
}
