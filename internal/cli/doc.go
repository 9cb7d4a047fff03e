// Package cli is `kubectl mc`. It runs on an administrator's machine, with that person's rights.
//
//   - verbs has the commands, and is the entry point.
//   - view turns resources into what the verbs and the dashboard show.
//   - dashboard is the read-only web page.
//   - manifest reads resources from files.
//   - cluster connects to clusters.
//   - output prints text, JSON and YAML.
package cli
