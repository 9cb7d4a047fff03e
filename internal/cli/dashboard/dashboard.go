// Package dashboard is a read-only web page about a cluster's servers and Plugins, for one person on loopback.
//
// Pages are rendered here, so that html/template escapes all that repositories, jars and logs have written.
// The script only fetches the same page again.
package dashboard

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"mc.k8s.lex.la/minecraft-operator/api/v1alpha1"
)

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

//go:embed assets
var assets embed.FS

// Options say what to show.
type Options struct {
	Client client.WithWatch
	// Context names the cluster on the page.
	Context string
	// Namespace is empty for all.
	Namespace string
	// Explain rewords a failed request for the person who reads the page.
	Explain func(error) error
}

type dashboard struct {
	Options
	servers *mirror[v1alpha1.PaperMCServer]
	plugins *mirror[v1alpha1.Plugin]
}

// Serve follows the cluster and answers on the listener, until the context ends.
func Serve(ctx context.Context, listener net.Listener, options Options) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	d := &dashboard{
		Options: options,
		servers: startMirror[v1alpha1.PaperMCServer](ctx, options, func() client.ObjectList { return &v1alpha1.PaperMCServerList{} }),
		plugins: startMirror[v1alpha1.Plugin](ctx, options, func() client.ObjectList { return &v1alpha1.PluginList{} }),
	}
	routes := http.NewServeMux()
	routes.Handle("GET /assets/{file}", http.FileServerFS(assets))
	routes.Handle("GET /{$}", d.page(fleetPage))
	routes.Handle("GET /servers/{namespace}/{name}", d.page(serverPage))
	routes.Handle("GET /compatibility", d.page(compatibilityPage))
	routes.Handle("GET /", d.page(missingPage))

	server := &http.Server{Handler: guard(routes), ReadHeaderTimeout: 10 * time.Second}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return fmt.Errorf("serving the dashboard: %w", err)
	}
	return nil
}

// guard refuses other host names, by which a foreign site could point its own name at loopback and read the
// page. Any port will do, so that an SSH tunnel works.
func guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("Cache-Control", "no-store")
		host, _, err := net.SplitHostPort(r.Host)
		if err != nil {
			host = strings.Trim(r.Host, "[]")
		}
		if !strings.EqualFold(host, "localhost") && !net.ParseIP(host).IsLoopback() {
			http.Error(w, "The dashboard answers only as localhost or 127.0.0.1.", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}
