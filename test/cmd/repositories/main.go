// Command repositories serves the stand-in repositories in a cluster, with jars that run, and a control
// API through which scenarios publish releases and set faults.
package main

import (
	"crypto/tls"
	"encoding/pem"
	"flag"
	"log"
	"net/http"
	"os"
	"time"

	"mc.k8s.lex.la/minecraft-operator/test/standin/repositories"
)

func main() {
	address := flag.String("listen", ":8080", "address to listen on")
	secureAddress := flag.String("listen-tls", ":8443", "address to listen on with TLS, whose certificate is served at /files/ca.pem")
	folder := flag.String("classes", "bin/standin/classes", "folder with the compiled Paper stand-in")
	baseURL := flag.String("url", "http://localhost:8080", "address at which servers reach this program")
	flag.Parse()

	compiled, err := readClasses(os.DirFS(*folder))
	if err != nil {
		log.Fatal(err)
	}
	p := &publisher{repositories: repositories.New(), classes: compiled, baseURL: *baseURL, lastBuild: map[string]int{}}
	if err := p.publishCatalogue(); err != nil {
		log.Fatal(err)
	}
	server := http.Server{Addr: *address, Handler: p.routes(), ReadHeaderTimeout: time.Minute}
	certificate, err := selfSigned(*baseURL)
	if err != nil {
		log.Fatal(err)
	}
	p.repositories.Host("ca.pem", pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Certificate[0]}), "")
	secure := http.Server{
		Addr: *secureAddress, Handler: p.repositories, ReadHeaderTimeout: time.Minute,
		TLSConfig: &tls.Config{Certificates: []tls.Certificate{certificate}},
	}
	go func() { log.Fatal(secure.ListenAndServeTLS("", "")) }()
	log.Fatal(server.ListenAndServe())
}
