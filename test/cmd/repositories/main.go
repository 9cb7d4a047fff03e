// Command repositories serves the stand-in repositories in a cluster, with jars that run, and a control
// API through which scenarios publish releases and set faults.
package main

import (
	"flag"
	"log"
	"net/http"
	"os"
	"time"

	"mc.k8s.lex.la/minecraft-operator/test/standin/repositories"
)

func main() {
	address := flag.String("listen", ":8080", "address to listen on")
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
	log.Fatal(server.ListenAndServe())
}
