# Stores a marker before it charges. On finding
# it with no result it halts: a person decides.
apiVersion: heddle/v1
kind: CrashTest
name: at-most-once checkout
depth: 2
workflow:
  - write: accepted
  - effect: charge
    guard: marker
  - write: receipt
  - write: completion
