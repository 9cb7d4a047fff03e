// Package portal serves a small HTTPS API with which a web portal hands out ServerInstances. It keeps no
// state and has no rights: each request goes to the cluster with its caller's own token.
package portal

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/certwatcher"
	"sigs.k8s.io/controller-runtime/pkg/manager"
)

// CertDir is where tls.crt and tls.key may be mounted.
const CertDir = "/etc/minecraft-operator/portal"

const (
	readTimeout = 10 * time.Second
	// clusterTimeout bounds all that one request asks of the cluster.
	clusterTimeout = 20 * time.Second
	maxHeaderBytes = 32 << 10
)

// Setup serves the API on every replica, at an address, unless that is "0". Without a certificate in
// certDir it makes one of its own.
func Setup(mgr manager.Manager, address, certDir string) error {
	if address == "0" {
		return nil
	}
	handler, err := NewHandler(mgr.GetConfig())
	if err != nil {
		return err
	}
	secure, err := tlsConfig(mgr, certDir)
	if err != nil {
		return fmt.Errorf("the portal API's certificate: %w", err)
	}
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", address)
	if err != nil {
		return fmt.Errorf("serving the portal API: %w", err)
	}
	return mgr.Add(&manager.Server{
		Name: "portal", Listener: tls.NewListener(listener, secure), ShutdownTimeout: new(clusterTimeout),
		Server: &http.Server{
			Handler: handler, MaxHeaderBytes: maxHeaderBytes,
			ReadHeaderTimeout: readTimeout, ReadTimeout: readTimeout, WriteTimeout: readTimeout + clusterTimeout, IdleTimeout: time.Minute,
		},
	})
}

func tlsConfig(mgr manager.Manager, certDir string) (*tls.Config, error) {
	config := &tls.Config{MinVersion: tls.VersionTLS12, NextProtos: []string{"http/1.1"}}
	certFile := filepath.Join(certDir, "tls.crt")
	if _, err := os.Stat(certFile); !errors.Is(err, fs.ErrNotExist) {
		watcher, err := certwatcher.New(certFile, filepath.Join(certDir, "tls.key"))
		if err != nil {
			return nil, err
		}
		config.GetCertificate = watcher.GetCertificate
		return config, mgr.Add(watcher)
	}
	mgr.GetLogger().Info("The portal API uses a self-signed certificate: none is mounted", "folder", certDir)
	certificate, key, err := cert.GenerateSelfSignedCertKey("localhost", []net.IP{net.IPv4(127, 0, 0, 1)}, nil)
	if err != nil {
		return nil, err
	}
	pair, err := tls.X509KeyPair(certificate, key)
	config.Certificates = []tls.Certificate{pair}
	return config, err
}
