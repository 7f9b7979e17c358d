# Both designs as a real process, killed with SIGKILL.
apiVersion: heddle/v1
kind: CrashTest
name: naive program
finding: a crash just after the charge repeats it
seeds: 20
depth: 2
command: sh checkout.sh naive
---
apiVersion: heddle/v1
kind: CrashTest
name: at-most-once program
seeds: 20
depth: 2
command: sh checkout.sh at-most-once
