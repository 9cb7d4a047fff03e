// Package view is how servers and Plugins look to an administrator: what runs, what changes next, and what
// holds a server back. It is pure, and shared by `kubectl mc` and the dashboard so that they use the same words.
//
// Its JSON is the output of `kubectl mc status -o json`: fields may be added, and never change. Its strings
// come from repositories, jars and logs, so whoever shows them must escape them.
package view
