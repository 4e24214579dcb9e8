package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// ogreNextModes are the flags with which OGRE-Next's engine is timed. The fastest counts.
var ogreNextModes = []string{"-null", "-null -threads 0", "-null -unsorted", "-null -unsorted -threads 0"}

func ogreNextAlone(mode string) program { return ogreNext + program(" "+mode) }

// buildPeers returns the folder of the peers' programs, or "" if there is no source. They are kept in
// the user's cache folder, where scripts/need.sh puts OGRE-Next, and built again when the source is newer.
func buildPeers(source string) (string, error) {
	script := filepath.Join(source, "build.sh")
	if source == "" || !exists(script) {
		return "", nil
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	folder := filepath.Join(cache, "plateau", "peers")
	// The script makes this one last. If it is left out, the others are built every time.
	built, err := os.Stat(filepath.Join(folder, "ogrenext"))
	stale := err != nil
	files, err := os.ReadDir(source)
	if err != nil {
		return "", err
	}
	for _, file := range files {
		info, err := file.Info()
		stale = stale || err != nil || info.ModTime().After(built.ModTime())
	}
	if stale {
		_, err = output(exec.Command(script, folder))
	}
	return folder, err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// addPeers adds a trial for each program in folder that draws the case.
func (r results) addPeers(folder string, c benchCase, limit int) (trials []*trial) {
	add := func(p program, before, name string, args ...string) {
		if binary := filepath.Join(folder, name); folder != "" && exists(binary) {
			trials = append(trials, r.add(p, c, append(append(strings.Fields(before), binary), args...)))
		}
	}
	actors, frames := strconv.Itoa(c.actors), c.frameCount(limit)
	if c.scene == "moving" {
		add(floor, "", "floor", actors, frames)
	}
	if c.scene == "moving" || c == still100k {
		add(ogre, "xvfb-run -a", "ogre", c.scene, actors, frames)
		add(ogreAlone, "env GALLIUM_NOOP=1 xvfb-run -a", "ogre", c.scene, actors, frames)
	}
	if c.scene == "town" {
		add(ogreNext, "xvfb-run -a", "ogrenext", c.scene, actors, frames)
		for _, mode := range ogreNextModes {
			add(ogreNextAlone(mode), "", "ogrenext", append([]string{c.scene, actors, frames}, strings.Fields(mode)...)...)
		}
	}
	return trials
}

// addCounts adds the trials that count a town's calls to the driver. The newer driver needs micromamba.
func (r results) addCounts(ours string, c benchCase) (trials []*trial) {
	if c.scene != "town" {
		return nil
	}
	command := append(c.command(ours, 1), "-calls")
	trials = append(trials, r.add(counted, c, command))
	if _, err := exec.LookPath("micromamba"); err == nil {
		trials = append(trials, r.add(countedNewer, c, append([]string{"scripts/drivers.sh", "lavapipe"}, command...)))
	}
	return trials
}
