package settings

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func encode(kind string, content []byte) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: content}))
}

func TestCABundle(t *testing.T) {
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	der, err := x509.CreateCertificate(rand.Reader, &x509.Certificate{}, &x509.Certificate{}, key.Public(), key)
	if err != nil {
		t.Fatal(err)
	}
	certificate, privateKey := encode("CERTIFICATE", der), encode("PRIVATE KEY", key)
	file := filepath.Join(t.TempDir(), "ca.pem")
	if err := os.WriteFile(file, []byte("# Our root\n"+certificate), 0o600); err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct{ value, bundle, problem string }{
		"text":                {value: certificate + certificate, bundle: certificate + certificate},
		"a file":              {value: file, bundle: certificate},
		"with a private key":  {value: privateKey + certificate, bundle: certificate},
		"only a private key":  {value: privateKey, problem: "holds no certificate"},
		"no line breaks":      {value: strings.ReplaceAll(certificate, "\n", " "), problem: "with their line breaks"},
		"a missing file":      {value: file + ".old", problem: "no such file"},
		"a broken one":        {value: certificate + encode("CERTIFICATE", der[1:]), problem: "certificate 2 cannot be used"},
		"too big for Secrets": {value: strings.Repeat(certificate, maxBundleSize/len(certificate)+1), problem: "larger than 512 KiB"},
	} {
		s, err := Parse([]string{"MC_CA_BUNDLE=" + c.value})
		if c.problem == "" && (err != nil || s.Access().CABundle != c.bundle) {
			t.Errorf("%s: got %q, %v", name, s.Access().CABundle, err)
		}
		if c.problem != "" && (err == nil || !strings.HasPrefix(err.Error(), "MC_CA_BUNDLE: ") || !strings.Contains(err.Error(), c.problem)) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
