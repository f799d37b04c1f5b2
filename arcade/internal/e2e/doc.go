// Package e2e holds the tests that drive the whole program, and their harness.
package e2e
